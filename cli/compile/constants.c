#include "compile/constants.h"
#include "compile/c_text.h"
#include <inttypes.h>
#include <karat/base.h>
#include <string.h>

enum { LINE_WIDTH = 100, TARGET_WORD = 4, ARRAY_ALIGNMENT = 8 };

typedef struct layout {
    size_t bytes;
    size_t alignment;
    bool as_on_host;
} layout;

static layout target_layout(const c_type *type) {
    if (type->kind == TYPE_ARRAY) {
        layout all = target_layout(type->element);
        all.bytes *= type->bytes / type->element->bytes;
        return all;
    }
    if (type->kind != TYPE_STRUCT && type->kind != TYPE_UNION) {
        const size_t bytes = type->is_word ? TARGET_WORD : type->bytes;
        return (layout){bytes, KARAT_MAX(bytes, (size_t)1), !type->is_word};
    }
    layout all = {0, 1, true};
    for (size_t i = 0; i < type->field_count; i++) {
        const layout one = target_layout(type->fields[i].type);
        const size_t start = type->kind == TYPE_UNION ? 0 : all.bytes + -all.bytes % one.alignment;
        all = (layout){KARAT_MAX(all.bytes, start + one.bytes),
                       KARAT_MAX(all.alignment, one.alignment), all.as_on_host && one.as_on_host};
    }
    all.bytes += -all.bytes % all.alignment;
    return all;
}

/* How many bytes of a value are not 0, leaving its padding out. */
static size_t set_bytes(const c_type *type, const char *value) {
    size_t count = 0;
    if (type->kind == TYPE_STRUCT || type->kind == TYPE_UNION) {
        for (size_t i = 0; i < type->field_count; i++) {
            const size_t own = set_bytes(type->fields[i].type, value + type->fields[i].offset);
            count = type->kind == TYPE_UNION ? KARAT_MAX(count, own) : count + own;
        }
    } else if (type->kind == TYPE_ARRAY) {
        for (size_t at = 0; at < type->bytes; at += type->element->bytes) {
            count += set_bytes(type->element, value + at);
        }
    } else {
        for (size_t at = 0; at < type->bytes; at++) {
            count += value[at] != 0;
        }
    }
    return count;
}

/* One initializer on its way to a stream. */
typedef struct initializer {
    constant_printer *printer;
    FILE *out;
    size_t column;
    size_t indent;
    const char *name; /* for an array that the current field points to */
    const karat_span *spans;
    size_t span_count;
    problem *why;
} initializer;

static void put(initializer *text, const char *piece) {
    fputs(piece, text->out);
    text->column += strlen(piece);
}

static void break_line(initializer *text) {
    fprintf(text->out, "\n%*s", (int)text->indent, "");
    text->column = text->indent;
}

/* What stands between two items, of which the next is about `width` wide. */
static void separate(initializer *text, size_t width) {
    put(text, ",");
    if (text->column + width + 2 > LINE_WIDTH) {
        break_line(text);
    } else {
        put(text, " ");
    }
}

static void print_scalar(initializer *text, const c_type *type, const char *value) {
    char number[C_NUMBER_BYTES];
    union {
        uint64_t bits;
        float single;
        double twice;
    } read = {0};
    memcpy(&read, value, type->bytes);
    const uint64_t sign = UINT64_C(1) << (8 * type->bytes - 1);
    const int64_t whole = (int64_t)((read.bits ^ sign) - sign);
    if (type->kind == TYPE_FLOAT && type->bytes == sizeof(float)) {
        c_float(read.single, number);
    } else if (type->kind == TYPE_FLOAT) {
        c_double(read.twice, number);
    } else if (type->kind == TYPE_BOOL) {
        snprintf(number, sizeof number, "%s", read.bits ? "true" : "false");
    } else if (type->kind == TYPE_SIGNED) {
        snprintf(number, sizeof number, whole == INT64_MIN ? "INT64_MIN" : "%" PRId64, whole);
    } else if (type->is_word && whole < 0) {
        /* It wraps at the target's width. */
        snprintf(number, sizeof number, "(%s)%" PRId64, type->name, whole);
    } else {
        /* A large one is a pattern of bits, such as four packed weights. */
        snprintf(number, sizeof number, read.bits > 999999 ? "0x%08" PRIx64 : "%" PRIu64,
                 read.bits);
    }
    put(text, number);
}

static bool print_value(initializer *text, const c_type *type, const char *value);

static bool print_elements(initializer *text, const c_type *element, const char *values,
                           size_t count) {
    const bool is_scalar = element->kind < TYPE_POINTER;
    const size_t width = !is_scalar                    ? LINE_WIDTH
                         : element->kind == TYPE_FLOAT ? 4 * element->bytes
                                                       : 3 * element->bytes + 1;
    bool printed = true;
    for (size_t i = 0; i < count && printed; i++) {
        if (i > 0) {
            separate(text, width);
        }
        printed = print_value(text, element, values + i * element->bytes);
    }
    return printed;
}

/* A layer may have several parts, and the elements of an array have the same fields. */
static const char *unused_name(constant_printer *printer, const char *wanted) {
    const char *name = wanted;
    for (size_t n = 2; name_map_put(&printer->taken, name, printer, printer->memory); n++) {
        name = pool_format(printer->memory, "%s_%zu", wanted, n);
    }
    return name;
}

static const char *define_array(const initializer *from, const c_type *element, karat_span span) {
    constant_printer *printer = from->printer;
    const size_t count = span.bytes / element->bytes;
    text_buffer buffer;
    initializer text = *from;
    text.out = text_open(&buffer);
    text.indent = 4;
    put(&text, element->name);
    break_line(&text);
    const bool printed = print_elements(&text, element, span.data, count);
    const char *key = text_close(&buffer, printer->memory);
    const char *name = printed ? name_map_get(&printer->names, key) : NULL;
    if (printed && !name) {
        name = unused_name(printer, from->name);
        name_map_put(&printer->names, key, name, printer->memory);
        fprintf(printer->arrays,
                "\nstatic const %s %s[%zu] __attribute__((aligned(%d))) = {%s,\n};\n",
                element->name, name, count, ARRAY_ALIGNMENT, key + strlen(element->name));
        const size_t bytes = count * target_layout(element).bytes;
        printer->flash_bytes += bytes + -bytes % ARRAY_ALIGNMENT;
    }
    pool_release(printer->memory, key);
    return name;
}

/* The span that an address lies in, or else one that it ends. */
static const karat_span *span_of(const initializer *text, const char *address) {
    const karat_span *found = NULL;
    for (size_t i = 0; i < text->span_count; i++) {
        const size_t offset = (uintptr_t)address - (uintptr_t)text->spans[i].data;
        if (offset < text->spans[i].bytes) {
            return &text->spans[i];
        }
        found = offset == text->spans[i].bytes ? &text->spans[i] : found;
    }
    return found;
}

static bool print_pointer(initializer *text, const c_type *element, const char *value) {
    const char *address = NULL;
    memcpy((void *)&address, value, sizeof address);
    const karat_span *span = address ? span_of(text, address) : NULL;
    if (!address || (span && span->bytes == 0)) {
        put(text, "NULL");
        return true;
    }
    const size_t offset = span ? (size_t)(address - (const char *)span->data) : 0;
    if (!span || element->kind == TYPE_UNKNOWN || !element->name || span->bytes < element->bytes ||
        offset % element->bytes != 0) {
        return FAIL(text->why, "%s points to none of the plan's arrays", text->name);
    }
    const char *name = define_array(text, element, *span);
    if (name) {
        put(text, name);
        put(text,
            offset ? pool_format(text->printer->memory, " + %zu", offset / element->bytes) : "");
    }
    return name != NULL;
}

/* A union does not tell which member is in use, so its bytes go through one that has them all. */
static const c_field *union_member(const c_type *type, const char *value) {
    const c_field *best = &type->fields[0];
    for (size_t i = 1; i < type->field_count; i++) {
        const c_field *field = &type->fields[i];
        best = set_bytes(field->type, value) > set_bytes(best->type, value) ? field : best;
    }
    return best;
}

/* Fields that are 0 are left out, but for the first of an initializer that has nothing else. */
static bool print_fields(initializer *text, const c_type *type, const char *value, bool one_a_line,
                         size_t *printed) {
    const bool is_empty = set_bytes(type, value) == 0;
    if (type->kind == TYPE_UNION && !is_empty && !target_layout(type).as_on_host) {
        return FAIL(text->why, "%s has a union whose layout depends on the machine", text->name);
    }
    const c_field *member = type->kind == TYPE_UNION ? union_member(type, value) : NULL;
    const char *outer = text->name;
    bool done = true;
    for (size_t i = 0; i < type->field_count && done; i++) {
        const c_field *field = &type->fields[i];
        const char *own = value + field->offset;
        if ((member && field != member) || (is_empty ? i > 0 : set_bytes(field->type, own) == 0)) {
            continue;
        }
        if (!field->name) {
            done = print_fields(text, field->type, own, one_a_line, printed);
            continue;
        }
        if ((*printed)++ > 0) {
            separate(text, one_a_line ? LINE_WIDTH : strlen(field->name) + 16);
        }
        put(text, ".");
        put(text, field->name);
        put(text, " = ");
        if (field->type->kind >= TYPE_POINTER) {
            text->name = pool_format(text->printer->memory, "%s_%s", outer, field->name);
        }
        done = print_value(text, field->type, own);
        text->name = outer;
    }
    return done;
}

static bool print_array(initializer *text, const c_type *type, const char *value) {
    const c_type *element = type->element;
    size_t count = type->bytes / element->bytes;
    while (count > 1 && set_bytes(element, value + (count - 1) * element->bytes) == 0) {
        count--;
    }
    return print_elements(text, element, value, count);
}

/* Such a value is easier to read with each member on a line of its own. */
static bool holds_structs(const c_type *type, const char *value) {
    bool holds = type->kind == TYPE_ARRAY && type->element->kind == TYPE_STRUCT;
    for (size_t i = 0; i < type->field_count; i++) {
        const c_field *field = &type->fields[i];
        const c_type *inner = field->type->kind == TYPE_ARRAY ? field->type->element : field->type;
        holds = holds ||
                (inner->kind == TYPE_STRUCT && set_bytes(field->type, value + field->offset) > 0);
    }
    return holds;
}

static bool print_value(initializer *text, const c_type *type, const char *value) {
    if (type->kind == TYPE_UNKNOWN) {
        return FAIL(text->why, "%s has the type %s, which is no plain data", text->name,
                    type->name);
    }
    if (type->kind == TYPE_POINTER) {
        return print_pointer(text, type->element, value);
    }
    if (type->kind < TYPE_POINTER) {
        print_scalar(text, type, value);
        return true;
    }
    const bool on_lines = text->indent == 0 || holds_structs(type, value);
    size_t fields = 0;
    put(text, "{");
    text->indent += 4;
    if (on_lines) {
        break_line(text);
    }
    const bool printed = type->kind == TYPE_ARRAY
                             ? print_array(text, type, value)
                             : print_fields(text, type, value, on_lines, &fields);
    text->indent -= 4;
    if (on_lines) {
        put(text, ",");
        break_line(text);
    }
    put(text, "}");
    return printed;
}

const char *constants_print(constant_printer *printer, const constant_struct *wanted,
                            problem *why) {
    text_buffer buffer;
    initializer text = {printer,       text_open(&buffer), 0,  0, wanted->name,
                        wanted->spans, wanted->span_count, why};
    fputs(wanted->type->name, text.out);
    const bool printed = print_value(&text, wanted->type, wanted->value);
    const char *key = text_close(&buffer, printer->memory);
    const char *name = printed ? name_map_get(&printer->names, key) : NULL;
    if (printed && !name) {
        name = unused_name(printer, wanted->name);
        name_map_put(&printer->names, key, name, printer->memory);
        fprintf(printer->structs, "\n/* %s */\nstatic const %s %s = %s;\n", wanted->comment,
                wanted->type->name, name, key + strlen(wanted->type->name));
        printer->flash_bytes += target_layout(wanted->type).bytes;
    }
    return name;
}

const c_type *dtype_c_type(karat_dtype dtype) {
    static const c_type floats = {TYPE_FLOAT, "float", .bytes = 4};
    static const c_type halves = {TYPE_UNSIGNED, "uint16_t", .bytes = 2};
    static const c_type bytes = {TYPE_UNSIGNED, "uint8_t", .bytes = 1};
    static const c_type integers[] = {{TYPE_SIGNED, "int8_t", .bytes = 1},
                                      {TYPE_SIGNED, "int16_t", .bytes = 2},
                                      {TYPE_SIGNED, "int32_t", .bytes = 4},
                                      {TYPE_SIGNED, "int64_t", .bytes = 8}};
    const size_t bits = karat_dtype_bits(dtype);
    if (karat_dtype_is_float(dtype)) {
        return bits == 32 ? &floats : &halves;
    }
    return bits < 8 || karat_dtype_lowest(dtype) == 0 ? &bytes
                                                      : &integers[__builtin_ctzll(bits / 8)];
}

const char *constants_print_tensor(constant_printer *printer, const char *name,
                                   const karat_tensor *tensor) {
    const initializer text = {.printer = printer, .name = name};
    const karat_span span = {tensor->data, karat_tensor_bytes(tensor)};
    return span.bytes == 0 ? "NULL" : define_array(&text, dtype_c_type(tensor->dtype), span);
}
