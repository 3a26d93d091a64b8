#include "compile/c_text.h"
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_STRING = 200, LONGEST_NAME = 64 };

static void print_real(double value, int digits, uint64_t fraction, uint64_t quiet_bit,
                       const char *suffix, char text[C_NUMBER_BYTES]) {
    const char *sign = signbit(value) ? "-" : "";
    const char *builtin = *suffix ? "f" : "";
    if (isinf(value)) {
        snprintf(text, C_NUMBER_BYTES, "%s__builtin_inf%s()", sign, builtin);
    } else if (isnan(value)) {
        snprintf(text, C_NUMBER_BYTES, "%s__builtin_nan%s%s(\"0x%" PRIx64 "\")", sign,
                 fraction & quiet_bit ? "" : "s", builtin, fraction & ~quiet_bit);
    } else {
        const size_t length = (size_t)snprintf(text, C_NUMBER_BYTES, "%.*g", digits, value);
        snprintf(text + length, C_NUMBER_BYTES - length, "%s%s", strpbrk(text, ".e") ? "" : ".0",
                 suffix);
    }
}

void c_float(float value, char text[C_NUMBER_BYTES]) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    print_real(value, 9, bits % (1U << 23), 1U << 22, "F", text);
}

void c_double(double value, char text[C_NUMBER_BYTES]) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    print_real(value, 17, bits % (UINT64_C(1) << 52), UINT64_C(1) << 51, "", text);
}

/* A star could open or close a comment, and a question mark start a trigraph. */
const char *c_string(const char *text, pool *memory) {
    const size_t length = strnlen(text, LONGEST_STRING);
    char *literal = pool_alloc(memory, 4 * length + sizeof "\"...\"", 1);
    char *end = stpcpy(literal, "\"");
    for (size_t i = 0; i < length; i++) {
        const unsigned char c = (unsigned char)text[i];
        const bool plain = c >= ' ' && c <= '~' && !strchr("\"\\*?", c);
        end += snprintf(end, 5, plain ? "%c" : "\\%03o", c);
    }
    stpcpy(end, text[length] ? "...\"" : "\"");
    return literal;
}

const char *c_upper(const char *name, pool *memory) {
    char *upper = pool_string(memory, name);
    for (char *c = upper; *c; c++) {
        *c = (char)toupper((unsigned char)*c);
    }
    return upper;
}

static bool is_name_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

const char *c_name_from(const char *text, pool *memory) {
    char *name = pool_format(memory, "%.*s", LONGEST_NAME - (int)strlen("model_"), text);
    for (char *c = name; *c; c++) {
        *c = is_name_character(*c) ? *c : '_';
    }
    problem why;
    return c_name_check(name, &why) ? name : pool_format(memory, "model_%s", name);
}

bool c_name_check(const char *name, problem *why) {
    static const char *const taken[] = {
        "karat",  "arm_acle", "assert",   "complex", "ctype",  "errno", "features",
        "fenv",   "float",    "inttypes", "limits",  "locale", "math",  "setjmp",
        "signal", "stdarg",   "stdbool",  "stddef",  "stdint", "stdio", "stdlib",
        "string", "strings",  "threads",  "time",    "unistd", "wchar"};
    bool valid = isalpha((unsigned char)name[0]) && strlen(name) <= LONGEST_NAME;
    for (const char *c = name; *c; c++) {
        valid = valid && is_name_character(*c);
    }
    if (!valid) {
        return FAIL(why,
                    "--name takes a letter and then letters, digits or _, %d at most; not \"%s\"",
                    LONGEST_NAME, name);
    }
    for (size_t i = 0; i < COUNT_OF(taken); i++) {
        if (strcasecmp(name, taken[i]) == 0) {
            return FAIL(why, "--name %s would hide a library's %s.h", name, taken[i]);
        }
    }
    return true;
}

static void need_memory(bool had) {
    if (!had) {
        complain("out of memory");
        exit(EXIT_BAD_INPUT);
    }
}

FILE *text_open(text_buffer *buffer) {
    buffer->stream = open_memstream(&buffer->data, &buffer->bytes);
    need_memory(buffer->stream != NULL);
    return buffer->stream;
}

const char *text_close(text_buffer *buffer, pool *memory) {
    const bool whole = !ferror(buffer->stream);
    need_memory(fclose(buffer->stream) == 0 && whole);
    const char *text = pool_copy(memory, buffer->data, buffer->bytes);
    free(buffer->data);
    return text;
}
