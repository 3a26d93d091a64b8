#include "format/literal.h"
#include <ctype.h>
#include <fenv.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A number's text, taken apart. */
typedef struct numeral {
    bool negative;
    unsigned base;
    const char *digits; /* up to `end`, with at most one point among them */
    const char *end;
    int64_t whole_digits; /* how many stand before the point once the exponent has moved it */
} numeral;

static const char *skip_digits(const char *at, const char *end) {
    while (at < end && *at >= '0' && *at <= '9') {
        at++;
    }
    return at;
}

static unsigned digit_value(char digit) {
    const int code = (unsigned char)digit;
    return isdigit(code) ? code - '0' : isxdigit(code) ? tolower(code) - 'a' + 10 : 16;
}

static bool split_prefixed(const char *end, numeral *number) {
    number->base = tolower((unsigned char)number->digits[1]) == 'x' ? 16 : 8;
    number->digits += 2;
    number->end = end;
    number->whole_digits = end - number->digits;
    for (const char *at = number->digits; at < end; at++) {
        if (digit_value(*at) >= number->base) {
            return false;
        }
    }
    return true;
}

static bool split_exponent(const char *at, const char *end, numeral *number) {
    if (*at != 'e' && *at != 'E') {
        return false;
    }
    const char *digits = at + 1 + (at + 1 < end && (at[1] == '-' || at[1] == '+'));
    if (digits == end || skip_digits(digits, end) != end) {
        return false;
    }
    const long long exponent = strtoll(at + 1, NULL, 10);
    number->whole_digits += exponent > INT32_MAX   ? INT32_MAX
                            : exponent < INT32_MIN ? INT32_MIN
                                                   : exponent;
    return true;
}

static bool split_numeral(const node *scalar, numeral *number) {
    if (scalar->kind != NODE_WORD || scalar->length == 0) {
        return false;
    }
    const char *end = scalar->text + scalar->length;
    const char *start = scalar->text + (scalar->text[0] == '-' || scalar->text[0] == '+');
    *number = (numeral){.negative = scalar->text[0] == '-', .base = 10, .digits = start};
    if (end - start > 2 && start[0] == '0' && strchr("xXo", start[1])) {
        return split_prefixed(end, number);
    }
    const char *at = skip_digits(start, end);
    number->whole_digits = at - start;
    if (at == end && at - start > 2 && start[0] == '0') {
        return false; /* 010 is eight in YAML 1.1 and ten in YAML 1.2 */
    }
    const bool has_point = at < end && *at == '.';
    number->end = has_point ? skip_digits(at + 1, end) : at;
    return number->end - start > has_point &&
           (number->end == end || split_exponent(number->end, end, number));
}

typedef enum wholeness { WHOLE, FRACTIONAL, TOO_LARGE } wholeness;

static wholeness numeral_integer(const numeral *number, int64_t *value) {
    uint64_t sum = 0;
    int64_t left = number->whole_digits;
    for (const char *at = number->digits; at < number->end || (left > 0 && sum > 0);) {
        const char digit = at < number->end ? *at++ : '0';
        if (digit == '.') {
            continue;
        }
        if (left-- <= 0) {
            if (digit != '0') {
                return FRACTIONAL;
            }
        } else if (__builtin_mul_overflow(sum, number->base, &sum) ||
                   __builtin_add_overflow(sum, digit_value(digit), &sum)) {
            return TOO_LARGE;
        }
    }
    if (sum > (uint64_t)INT64_MAX + number->negative) {
        return TOO_LARGE;
    }
    *value = (int64_t)(number->negative ? 0 - sum : sum);
    return WHOLE;
}

bool literal_is_special(const node *scalar, double *value) {
    if (!node_is_scalar(scalar) || scalar->length < 3) {
        return false;
    }
    size_t skipped = scalar->text[0] == '-' || scalar->text[0] == '+';
    skipped += scalar->text[skipped] == '.';
    const node rest = {.text = scalar->text + skipped, .length = scalar->length - skipped};
    if (node_spells(&rest, "nan")) {
        *value = NAN;
        return true;
    }
    *value = scalar->text[0] == '-' ? -INFINITY : INFINITY;
    return node_spells(&rest, "inf") || node_spells(&rest, "infinity");
}

bool literal_is_truth(const node *scalar, bool *value) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    if (scalar->kind != NODE_WORD || !isalpha((unsigned char)scalar->text[0])) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (node_spells(scalar, words[i])) {
            *value = i % 2;
            return true;
        }
    }
    return false;
}

bool literal_is_number(const node *scalar) {
    numeral number;
    return split_numeral(scalar, &number);
}

bool literal_is_value(const node *scalar) {
    return literal_is_number(scalar) || literal_is_special(scalar, &(double){0}) ||
           literal_is_truth(scalar, &(bool){false});
}

bool literal_is_integer(const node *scalar, int64_t *value) {
    numeral number;
    return split_numeral(scalar, &number) && numeral_integer(&number, value) == WHOLE;
}

static bool not_a_number(const node *at, const char *wanted, problem *why) {
    if (at->kind == NODE_WORD && at->length > 0) {
        const char *start = at->text + (at->text[0] == '-');
        const char *end = at->text + at->length;
        if (*start == '0' && skip_digits(start, end) == end) {
            return FAIL_IN(at, why, "%.*s may be octal or decimal: drop the leading zero",
                           node_shown_length(at), at->text);
        }
    }
    return EXPECTED(at, wanted, why);
}

bool literal_integer(const node *at, int64_t lowest, int64_t highest, int64_t *value,
                     problem *why) {
    numeral number;
    const wholeness kind =
        split_numeral(at, &number) ? numeral_integer(&number, value) : FRACTIONAL;
    if (kind == FRACTIONAL) {
        return not_a_number(at, "a whole number", why);
    }
    if (kind == TOO_LARGE || *value < lowest || *value > highest) {
        return FAIL_IN(at, why, "%.*s is out of range (%" PRId64 " to %" PRId64 ")",
                       node_shown_length(at), at->text, lowest, highest);
    }
    return true;
}

/*
 * The literal if a double holds it, and otherwise the neighbour with an odd last bit. That is never
 * a tie between two narrower floats, so rounding it is the same as rounding the literal.
 */
static double read_to_odd(const char *text) {
    const double nearest = strtod(text, NULL);
    uint64_t bits = 0;
    memcpy(&bits, &nearest, sizeof bits);
    if ((bits & 0xfffffff) != 0) {
        return nearest; /* too many bits for a tie of float32 already */
    }
    fesetround(FE_DOWNWARD);
    const double below = strtod(text, NULL);
    fesetround(FE_UPWARD);
    const double above = strtod(text, NULL);
    fesetround(FE_TONEAREST);
    return below == nearest ? above : below;
}

/* `dtype` is a float dtype, or DTYPE_COUNT for a double. */
static bool read_real(const node *at, karat_dtype dtype, double *value, problem *why) {
    numeral number;
    int64_t integer = 0;
    if (!split_numeral(at, &number)) {
        return literal_is_special(at, value) || not_a_number(at, "a number", why);
    }
    if (number.base == 8) {
        if (!literal_integer(at, -INT32_MAX, INT32_MAX, &integer, why)) {
            return false;
        }
        *value = dtype == DTYPE_COUNT ? (double)integer : round_to_dtype((double)integer, dtype);
    } else if (dtype == DTYPE_COUNT) {
        *value = strtod(at->text, NULL);
    } else if (dtype == KARAT_FLOAT32) {
        *value = strtof(at->text, NULL);
    } else {
        *value = round_to_dtype(read_to_odd(at->text), dtype);
    }
    if (isinf(*value)) {
        return FAIL_IN(at, why, "%.*s is out of range for %s", node_shown_length(at), at->text,
                       dtype == DTYPE_COUNT ? "float64" : dtype_names[dtype]);
    }
    return true;
}

bool literal_double(const node *at, double *value, problem *why) {
    return read_real(at, DTYPE_COUNT, value, why);
}

bool literal_float(const node *at, karat_dtype dtype, float *value, problem *why) {
    double wide = 0;
    if (!read_real(at, dtype, &wide, why)) {
        return false;
    }
    *value = (float)wide;
    return true;
}

bool literal_bool(const node *at, bool *value, problem *why) {
    int64_t integer = 0;
    if (literal_is_integer(at, &integer) && (integer == 0 || integer == 1)) {
        *value = integer == 1;
        return true;
    }
    return literal_is_truth(at, value) || EXPECTED(at, "true, false, 1 or 0", why);
}
