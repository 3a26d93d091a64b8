/* `const int8_t name[2][3] = {...};` and `#define NAME {...}`, with literals between the braces. */
#include "format/text_values.h"
#include <ctype.h>
#include <inttypes.h>
#include <karat/base.h>
#include <stdlib.h>
#include <string.h>

static const char word_letters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

typedef struct declaration {
    const char *start;
    const char *name;
    const char *brace;
} declaration;

/* Leaves of a directive only its #, which is an error among values; or all of one with a brace. */
static void blank_directives(char *text) {
    for (char *at = text; (at = strstr(at, "\\\n")) != NULL;) {
        at[0] = ' ';
        at[1] = '\r'; /* the line goes on */
    }
    for (char *at = text; (at = strchr(at, '#')) != NULL; at++) {
        const size_t length = strcspn(at, "\n");
        if (memchr(at, '{', length)) {
            at += length - 1;
            continue;
        }
        for (size_t i = 1; i < length; i++) {
            at[i] = at[i] == '\r' ? '\r' : ' ';
        }
    }
    for (char *at = text; (at = strchr(at, '\r')) != NULL;) {
        *at = '\n';
    }
}

static const char *word_before(const char *text, const char *at) {
    while (at > text && isspace((unsigned char)at[-1])) {
        at--;
    }
    while (at > text && strchr(word_letters, at[-1])) {
        at--;
    }
    return at;
}

/* Whether this brace opens an array's values. */
static bool declares_array(const char *text, const char *brace, declaration *found) {
    const char *start = brace;
    while (start > text && !strchr(";{}#", start[-1])) {
        start--;
    }
    const size_t length = (size_t)(brace - start);
    const char *bracket = memchr(start, '[', length);
    const bool macro = start > text && start[-1] == '#' && !isspace((unsigned char)*start);
    *found = (declaration){start, word_before(start, macro || !bracket ? brace : bracket), brace};
    return macro || (bracket && memchr(start, '=', length));
}

static bool has_word(const declaration *array, const char *word) {
    const size_t length = strlen(word);
    for (const char *at = array->start; at < array->name;
         at += KARAT_MAX(strspn(at, word_letters), (size_t)1)) {
        if (strspn(at, word_letters) == length && strncmp(at, word, length) == 0) {
            return true;
        }
    }
    return false;
}

/* Plain char and long are left out: what they are depends on the machine. */
static bool declared_dtype(const declaration *array, karat_dtype *dtype) {
    static const struct {
        const char *words[2];
        karat_dtype dtype;
    } types[] = {
        {{"int8_t"}, KARAT_INT8},
        {{"q7_t"}, KARAT_INT8},
        {{"signed", "char"}, KARAT_INT8},
        {{"uint8_t"}, KARAT_UINT8},
        {{"unsigned", "char"}, KARAT_UINT8},
        {{"int16_t"}, KARAT_INT16},
        {{"q15_t"}, KARAT_INT16},
        {{"short"}, KARAT_INT16},
        {{"int64_t"}, KARAT_INT64},
        {{"q63_t"}, KARAT_INT64},
        {{"int32_t"}, KARAT_INT32},
        {{"q31_t"}, KARAT_INT32},
        {{"int"}, KARAT_INT32},
        {{"float"}, KARAT_FLOAT32},
        {{"float32_t"}, KARAT_FLOAT32},
        {{"double"}, KARAT_FLOAT32},
        {{"float16_t"}, KARAT_FLOAT16},
        {{"_Float16"}, KARAT_FLOAT16},
        {{"__fp16"}, KARAT_FLOAT16},
        {{"bool"}, KARAT_BOOL},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (has_word(array, types[i].words[0]) &&
            (!types[i].words[1] || has_word(array, types[i].words[1]))) {
            *dtype = types[i].dtype;
            return *dtype == KARAT_UINT8 || !has_word(array, "unsigned");
        }
    }
    return false;
}

/* False unless every size is written as a number. */
static bool declared_shape(const declaration *array, karat_shape *shape) {
    *shape = (karat_shape){0};
    for (const char *at = array->name; (at = memchr(at, '[', (size_t)(array->brace - at)));) {
        char *end = NULL;
        const unsigned long size = strtoul(++at, &end, 0);
        if (end == at || end[strspn(end, " uUlL")] != ']' || shape->rank == KARAT_MAX_RANK) {
            return false;
        }
        shape->sizes[shape->rank++] = size;
    }
    problem ignored;
    return shape->rank > 0 && shape_within_limit(shape, &ignored);
}

/* Without its suffix. In a signed array 0xff is -1, as the compiler takes it. */
static char *copy_literal(char *to, const char *word, size_t length, const text_values *values) {
    const bool hex = length > 2 && word[0] == '0' && tolower((unsigned char)word[1]) == 'x';
    const char *digit = word + strspn(word, "+-.");
    while (isdigit((unsigned char)*digit) && strchr(hex ? "uUlL" : "uUlLfF", word[length - 1])) {
        length--;
    }
    if (hex && values->has_dtype && karat_dtype_is_integer(values->dtype)) {
        char *end = NULL;
        const uint64_t bits = strtoull(word, &end, 16);
        const uint64_t half = 0 - (uint64_t)karat_dtype_lowest(values->dtype);
        if (end == word + length && length <= 18 && bits >= half && bits - half < half) {
            return to + sprintf(to, "%" PRId64, (int64_t)(bits - 2 * half));
        }
    }
    return mempcpy(to, word, length);
}

static const char *copy_values(const declaration *array, const text_values *values, pool *memory) {
    char *list = pool_alloc(memory, strlen(values->text) + 1, 2);
    char *to = list;
    for (const char *at = values->text; at < array->brace; at++) {
        to = *at == '\n' ? stpcpy(to, "\n") : to;
    }
    size_t depth = 0;
    for (const char *at = array->brace; *at != '\0' && (depth > 0 || at == array->brace);) {
        const size_t cast = *at == '(' ? strspn(at + 1, word_letters) : 0;
        const size_t length = strcspn(at, " \t\n,{}()");
        if (cast > 0 && !isdigit((unsigned char)at[1]) && at[cast + 1] == ')') {
            at += cast + 2;
        } else if (length > 0) {
            to = copy_literal(to, at, length, values);
            at += length;
        } else {
            depth = depth + (*at == '{') - (*at == '}');
            *to++ = *at == '{' ? '[' : *at == '}' ? ']' : *at == '\n' ? '\n' : ' ';
            at++;
        }
    }
    return list;
}

bool c_array_parse(text_values *values, pool *memory, problem *why) {
    blank_directives(values->text);
    declaration chosen = {0};
    const char *names = "";
    size_t arrays = 0;
    size_t matches = 0;
    for (const char *at = values->text; (at = strchr(at, '{')) != NULL; at++) {
        declaration next;
        if (declares_array(values->text, at, &next)) {
            const char *name = pool_copy(memory, next.name, strspn(next.name, word_letters));
            names = arrays++ < 16 ? pool_format(memory, "%s, %s", names, name) : names;
            if (!values->array || strcmp(name, values->array) == 0) {
                chosen = next;
                matches++;
            }
        }
    }
    if (arrays == 0) {
        return true;
    }
    if (matches != 1) {
        return FAIL(why, "%s has the arrays %s: name one with `array` beside `file`",
                    values->origin->name, names + 2);
    }
    values->has_dtype = values->has_dtype || declared_dtype(&chosen, &values->dtype);
    values->has_shape = declared_shape(&chosen, &values->shape);
    values->list = copy_values(&chosen, values, memory);
    return true;
}
