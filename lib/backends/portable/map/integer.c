#include "backends/portable/map/integer.h"

#include "backends/portable/map/real.h"
#include <karat/base.h>

KARAT_INLINE int64_t apply_binary(karat_binary_op op, int64_t a, int64_t b) {
    switch (op) {
    case KARAT_ADD:
        return (int64_t)((uint64_t)a + (uint64_t)b);
    case KARAT_SUB:
        return (int64_t)((uint64_t)a - (uint64_t)b);
    case KARAT_MUL:
        return (int64_t)((uint64_t)a * (uint64_t)b);
    case KARAT_MINIMUM:
        return KARAT_MIN(a, b);
    default:
        return KARAT_MAX(a, b);
    }
}

KARAT_INLINE void binary_as(karat_binary_op op, karat_integer_params params,
                            const karat_strip *strip) {
    const int64_t *const a = strip->in[0];
    const int64_t *const b = strip->in[1];
    int64_t *const y = strip->out;
    for (size_t i = 0, n = strip->n; i < n; i++) {
        const int64_t result = apply_binary(op, a[i], b[i]);
        y[i] = KARAT_CLAMP(params.narrow ? (int32_t)result : result, params.low, params.high);
    }
}

static void binary(const void *params, const karat_strip *strip) {
    const karat_integer_params *const integer = params;
    switch (integer->op) {
    case KARAT_ADD:
        binary_as(KARAT_ADD, *integer, strip);
        break;
    case KARAT_SUB:
        binary_as(KARAT_SUB, *integer, strip);
        break;
    case KARAT_MUL:
        binary_as(KARAT_MUL, *integer, strip);
        break;
    case KARAT_MINIMUM:
        binary_as(KARAT_MINIMUM, *integer, strip);
        break;
    default:
        binary_as(KARAT_MAXIMUM, *integer, strip);
    }
}

/* A divisor of 0 gives 0, and one of -1 wraps where C's division would trap. */
static int64_t apply_quotient(karat_binary_op op, int64_t a, int64_t b) {
    if (op == KARAT_SQUARED_DIFFERENCE) {
        const uint64_t gap = (uint64_t)a - (uint64_t)b;
        return (int64_t)(gap * gap);
    }
    if (b == 0 || b == -1) {
        return op == KARAT_FLOOR_MOD ? 0 : (int64_t)((uint64_t)a * (uint64_t)b);
    }
    const int64_t left = a % b;
    const bool steps_down = op != KARAT_DIV && left != 0 && (left < 0) != (b < 0);
    return op == KARAT_FLOOR_MOD ? left + (steps_down ? b : 0) : a / b - steps_down;
}

static void quotient(const void *params, const karat_strip *strip) {
    const karat_integer_params *const integer = params;
    const int64_t *const a = strip->in[0];
    const int64_t *const b = strip->in[1];
    int64_t *const y = strip->out;
    for (size_t i = 0; i < strip->n; i++) {
        const int64_t result = apply_quotient(integer->op, a[i], b[i]);
        y[i] = KARAT_CLAMP(integer->narrow ? (int32_t)result : result, integer->low, integer->high);
    }
}

static void compare(const void *params, const karat_strip *strip) {
    const karat_comparison test =
        karat_comparison_for(((const karat_integer_params *)params)->op, strip);
    const int64_t *const a = test.a;
    const int64_t *const b = test.b;
    const bool if_less = test.op != KARAT_EQUAL;
    const bool if_equal = test.op != KARAT_LESS;
    uint8_t *const y = strip->out;
    for (size_t i = 0, n = strip->n; i < n; i++) {
        y[i] = (((a[i] < b[i]) & if_less) | ((a[i] == b[i]) & if_equal)) ^ test.negated;
    }
}

static void unary(const void *params, const karat_strip *strip) {
    const bool always = ((const karat_integer_params *)params)->op == KARAT_NEG;
    const int64_t *const x = strip->in[0];
    int64_t *const y = strip->out;
    for (size_t i = 0, n = strip->n; i < n; i++) {
        y[i] = always || x[i] < 0 ? (int64_t)(0 - (uint64_t)x[i]) : x[i];
    }
}

static void clamp(const void *params, const karat_strip *strip) {
    const karat_integer_params bounds = *(const karat_integer_params *)params;
    const int64_t *const x = strip->in[0];
    int64_t *const y = strip->out;
    for (size_t i = 0, n = strip->n; i < n; i++) {
        y[i] = KARAT_CLAMP(x[i], bounds.low, bounds.high);
    }
}

KARAT_MAP_KERNEL(karat_binary_s32_portable, KARAT_MAP_VECTOR_OR(binary_s32, NULL), KARAT_ON_STORED)
KARAT_MAP_KERNEL(karat_binary_s64_portable, binary, KARAT_ON_S64)
KARAT_MAP_KERNEL(karat_quotient_s64_portable, quotient, KARAT_ON_S64)
KARAT_MAP_KERNEL(karat_compare_s64_portable, compare, karat_write_bits, KARAT_READS(karat_read_s64))
KARAT_MAP_KERNEL(karat_unary_s64_portable, unary, KARAT_ON_S64)
KARAT_MAP_KERNEL(karat_clamp_s64_portable, clamp, KARAT_ON_S64)
KARAT_MAP_KERNEL(karat_convert_s64_portable, NULL, karat_write_s64_saturating,
                 KARAT_READS(karat_read_s64))
