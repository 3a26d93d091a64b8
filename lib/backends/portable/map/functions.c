/* Float32 elu, hard_swish, rsqrt, round, squared_difference, prelu, floor_div and floor_mod. */
#define KARAT_ONE_LANE
#include "backends/portable/map/lanes.h"
#include "core/float_parts.h"

KARAT_INLINE float magnitude(float x) {
    return karat_float_from_bits(karat_float_bits(x) & 0x7FFFFFFFU);
}

/* For a `size` without a sign. */
KARAT_INLINE float signed_like(float size, float sign) {
    return karat_float_from_bits(karat_float_bits(size) | (karat_float_bits(sign) & 0x80000000U));
}

/* From 2^23 on floats are whole, so a sum that reaches it is rounded, ties to even. */
KARAT_INLINE float nearest_whole(float x) {
    const float size = magnitude(x);
    return size < 0x1p23F ? signed_like(size + 0x1p23F - 0x1p23F, x) : x;
}

const karat_unary_op karat_last_unary_op = KARAT_ROUND;

static void algebraic(const void *params, const karat_strip *strip) {
    const bool rounds = ((const karat_real_params *)params)->op == KARAT_ROUND;
    const float *const x = strip->in[0];
    float *const y = strip->out;
    for (size_t i = 0, n = strip->n; rounds && i < n; i++) {
        y[i] = nearest_whole(x[i]);
    }
    for (size_t i = 0, n = strip->n; !rounds && i < n; i++) {
        y[i] = 1.0F / karat_sqrtf(x[i]);
    }
}

/* A quotient may round up to a whole number, which the sign of the exact remainder shows. */
static float floor_div(float a, float b) {
    const float quotient = a / b;
    if (!(magnitude(quotient) < 0x1p24F)) {
        return quotient;
    }
    const float whole = nearest_whole(quotient);
    const float left = karat_fmaf(-whole, b, a);
    return (b > 0 ? left < 0 : left > 0) ? whole - 1 : whole;
}

/* C's fmodf, which is exact: long division, a byte at a time. */
static float truncated_mod(float a, float b) {
    if (magnitude(a) < magnitude(b)) {
        return a;
    }
    if (!karat_is_finite_nonzero(a) || !karat_is_finite_nonzero(b)) {
        return KARAT_NAN;
    }
    const karat_float_parts dividend = karat_float_split(a);
    const karat_float_parts divisor = karat_float_split(b);
    uint32_t left = dividend.significand % divisor.significand;
    for (int32_t bits = dividend.exponent - divisor.exponent; bits > 0; bits -= 8) {
        left = (left << (bits < 8 ? bits : 8)) % divisor.significand;
    }
    /* In two steps, since 2^exponent may be below every float. */
    const int32_t half = divisor.exponent / 2;
    return signed_like((float)left * karat_float_from_bits((uint32_t)(127 + half) << 23) *
                           karat_float_from_bits((uint32_t)(127 + divisor.exponent - half) << 23),
                       a);
}

static float floor_mod(float a, float b) {
    const float left = truncated_mod(a, b);
    return left != 0 && (left < 0) != (b < 0) ? left + b : left;
}

const karat_binary_op karat_last_binary_op = KARAT_FLOOR_MOD;

static void floored(const void *params, const karat_strip *strip) {
    const bool divides = ((const karat_real_params *)params)->op == KARAT_FLOOR_DIV;
    const float *const a = strip->in[0];
    const float *const b = strip->in[1];
    float *const y = strip->out;
    for (size_t i = 0; i < strip->n; i++) {
        y[i] = divides ? floor_div(a[i], b[i]) : floor_mod(a[i], b[i]);
    }
}

KARAT_MAP_KERNEL(karat_activation_f32_portable,
                 KARAT_MAP_VECTOR_OR(real_activation, real_activation), KARAT_ON_REAL)
KARAT_MAP_KERNEL(karat_pair_f32_portable, KARAT_MAP_VECTOR_OR(real_pair, real_pair), KARAT_ON_REAL)
KARAT_MAP_KERNEL(karat_algebraic_f32_portable, algebraic, KARAT_ON_REAL)
KARAT_MAP_KERNEL(karat_floored_f32_portable, floored, KARAT_ON_REAL)
