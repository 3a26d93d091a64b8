#include "compile/constants.h"
#include "compile/c_text.h"
#include <inttypes.h>
#include <string.h>

enum { FULL_LINE = 80, TARGET_WORD = 4, ARRAY_ALIGNMENT = 8 };

typedef struct layout {
    size_t bytes;
    size_t alignment;
} layout;

static layout target_layout(const c_type *type) {
    if (type->kind == TYPE_ARRAY) {
        const layout one = target_layout(type->element);
        return (layout){type->bytes / type->element->bytes * one.bytes, one.alignment};
    }
    if (type->kind != TYPE_STRUCT) {
        const size_t bytes = type->is_word ? TARGET_WORD : type->bytes;
        return (layout){bytes, bytes};
    }
    layout all = {0, 1};
    for (size_t i = 0; i < type->field_count; i++) {
        const layout one = target_layout(type->fields[i].type);
        all.bytes += -all.bytes % one.alignment + one.bytes;
        all.alignment = KARAT_MAX(all.alignment, one.alignment);
    }
    all.bytes += -all.bytes % all.alignment;
    return all;
}

/* One initializer on its way to a stream. */
typedef struct initializer {
    constant_printer *printer;
    karat_span *spans; /* all that it may point into */
    size_t span_count;
    FILE *out;
    long line_start;
    int depth; /* in braces */
} initializer;

static void print_scalar(FILE *out, const c_type *type, const char *value) {
    uint64_t bits = 0;
    memcpy(&bits, value, type->bytes);
    const uint64_t sign = UINT64_C(1) << (8 * type->bytes - 1);
    const int64_t whole = (int64_t)((bits ^ sign) - sign);
    if (type->kind == TYPE_FLOAT) {
        c_print_real(out, value, type->bytes);
    } else if (type->kind == TYPE_BOOL) {
        fputs(bits ? "true" : "false", out);
    } else if (type->kind == TYPE_SIGNED) {
        fprintf(out, whole == INT64_MIN ? "INT64_MIN" : "%" PRId64, whole);
    } else if (type->is_word && whole < 0) {
        /* It wraps at the target's width. */
        fprintf(out, "(%s)%" PRId64, type->name, whole);
    } else {
        /* A large one is a pattern of bits, such as four packed weights. */
        fprintf(out, bits > 999999 ? "0x%08" PRIx64 : "%" PRIu64, bits);
    }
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

static const char *define_array(initializer text, const char *name, const c_type *element,
                                karat_span span);

static void print_pointer(const initializer *text, const char *name, const c_type *element,
                          const char *value) {
    const char *address = NULL;
    memcpy((void *)&address, value, sizeof address);
    const karat_span *span = address ? span_of(text, address) : NULL;
    const size_t offset = span ? (size_t)(address - (const char *)span->data) : 0;
    if (!address || (span && span->bytes == 0)) {
        fputs("NULL", text->out);
    } else if (!span || span->bytes < element->bytes || offset % element->bytes != 0) {
        text->printer->stray = name;
    } else {
        fprintf(text->out, offset ? "%s + %zu" : "%s", define_array(*text, name, element, *span),
                offset / element->bytes);
    }
}

/* Such a value is easier to read with each member on a line of its own. */
static bool holds_structs(const c_type *type) {
    bool holds = type->kind == TYPE_ARRAY && type->element->kind > TYPE_POINTER;
    for (size_t i = 0; i < type->field_count; i++) {
        holds = holds || type->fields[i].type->kind == TYPE_STRUCT;
    }
    return holds;
}

/* An array that a field points to is named after the way to that field. */
static void print_value(initializer *text, const char *name, const c_type *type,
                        const char *value) {
    if (type->kind == TYPE_POINTER) {
        print_pointer(text, name, type->element, value);
        return;
    }
    if (type->kind < TYPE_POINTER) {
        print_scalar(text->out, type, value);
        return;
    }
    const bool is_array = type->kind == TYPE_ARRAY;
    const size_t count = is_array ? type->bytes / type->element->bytes : type->field_count;
    const bool is_outermost = text->depth++ == 0;
    const bool one_a_line = holds_structs(type) || (is_outermost && !is_array);
    fputc('{', text->out);
    for (size_t i = 0; i < count; i++) {
        fputs(i > 0 ? "," : "", text->out);
        if (one_a_line || (is_outermost && i == 0) ||
            ftell(text->out) - text->line_start > FULL_LINE) {
            text->line_start = ftell(text->out);
            fprintf(text->out, "\n%*s", 4 * text->depth, "");
        } else if (i > 0) {
            fputc(' ', text->out);
        }
        if (is_array) {
            print_value(text, name, type->element, value + i * type->element->bytes);
        } else {
            const c_field *field = &type->fields[i];
            const char *inner = pool_format(text->printer->memory, "%s_%s", name, field->name);
            fprintf(text->out, ".%s = ", field->name);
            print_value(text, inner, field->type, value + field->offset);
        }
    }
    fputs(is_outermost ? ",\n}" : "}", text->out);
    text->depth--;
}

/*
 * Returns the initializer of a value, and makes `*name` one that is not yet taken. If an equal
 * value has been defined, it returns NULL and gives that one's name.
 */
static const char *print_new(initializer text, const char **name, const c_type *type,
                             const char *value) {
    constant_printer *printer = text.printer;
    const char *type_name = type->name ? type->name : type->element->name;
    const char *wanted = *name;
    text_stream printed;
    text.out = text_begin(&printed);
    text.depth = 0;
    fputs(type_name, text.out);
    print_value(&text, wanted, type, value);
    const char *key = text_end(&printed, printer->memory);
    const char *equal = name_map_get(&printer->names, key);
    if (equal) {
        *name = equal;
        return NULL;
    }
    /* A layer may have several parts, and the elements of an array have the same fields. */
    for (size_t n = 2; name_map_put(&printer->taken, *name, printer, printer->memory); n++) {
        *name = pool_format(printer->memory, "%s_%zu", wanted, n);
    }
    name_map_put(&printer->names, key, *name, printer->memory);
    return key + strlen(type_name);
}

static const char *define_array(initializer text, const char *name, const c_type *element,
                                karat_span span) {
    const c_type type = {TYPE_ARRAY, .bytes = span.bytes, .element = element};
    const char *values = print_new(text, &name, &type, span.data);
    if (values) {
        fprintf(text.printer->arrays,
                "\nstatic const %s %s[%zu] __attribute__((aligned(%d))) = %s;\n", element->name,
                name, span.bytes / element->bytes, ARRAY_ALIGNMENT, values);
        const size_t bytes = target_layout(&type).bytes;
        text.printer->flash_bytes += bytes + -bytes % ARRAY_ALIGNMENT;
    }
    return name;
}

static void add_span(initializer *text, const void *data, size_t bytes) {
    if (data) {
        POOL_APPEND(text->printer->memory, text->spans, text->span_count,
                    ((karat_span){data, bytes}));
    }
}

const char *constants_print(constant_printer *printer, const char *name, const char *comment,
                            const karat_plan_parts *plan, const op_call *call) {
    initializer text = {.printer = printer};
    for (size_t i = 0; i < plan->array_count; i++) {
        add_span(&text, plan->arrays[i].data, plan->arrays[i].bytes);
    }
    for (size_t k = 0; k < call->input_count + call_output_count(call); k++) {
        const karat_tensor *tensor =
            k < call->input_count ? &call->inputs[k] : &call->outputs[k - call->input_count];
        const size_t channels = tensor_channel_count(tensor);
        add_span(&text, tensor->data, karat_tensor_bytes(tensor));
        add_span(&text, tensor->quantization.scales, channels * sizeof(float));
        add_span(&text, tensor->quantization.zero_points, channels * sizeof(int32_t));
    }
    const c_type *type = catalog_find(plan->constants_type)->type;
    const char *fields = print_new(text, &name, type, plan->constants);
    if (fields) {
        fprintf(printer->structs, "\n/* %s */\nstatic const %s %s = %s;\n", comment, type->name,
                name, fields);
        printer->flash_bytes += target_layout(type).bytes;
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
    const initializer text = {.printer = printer};
    const karat_span span = {tensor->data, karat_tensor_bytes(tensor)};
    return span.bytes == 0 ? "NULL" : define_array(text, name, dtype_c_type(tensor->dtype), span);
}
