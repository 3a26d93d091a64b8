#include "compile/c_text.h"
#include "format/number.h"
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_STRING = 200, LONGEST_NAME = 64 };

void c_print_real(FILE *out, const void *data, size_t bytes) {
    union {
        uint64_t bits;
        float single;
        double twice;
    } read = {0};
    memcpy(&read, data, bytes);
    const bool is_single = bytes == sizeof(float);
    const double value = is_single ? read.single : read.twice;
    const uint64_t quiet_bit = UINT64_C(1) << (is_single ? 22 : 51);
    const char *sign = signbit(value) ? "-" : "";
    if (isinf(value)) {
        fprintf(out, "%s__builtin_inf%s()", sign, is_single ? "f" : "");
    } else if (isnan(value)) {
        fprintf(out, "%s__builtin_nan%s%s(\"0x%" PRIx64 "\")", sign,
                read.bits & quiet_bit ? "" : "s", is_single ? "f" : "", read.bits % quiet_bit);
    } else if (is_single) {
        fprintf(out, "%sF", float_text(read.single).text);
    } else {
        fputs(double_text(value).text, out);
    }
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
