/* What the math functions are written over: simd.h's vectors, or under KARAT_ONE_LANE a float. */
#ifndef KARAT_MATH_LANES_H
#define KARAT_MATH_LANES_H

/*
 * The same bits follow from two rules. Only IEEE operations on float32 are used, and no lane's
 * result depends on another's: a branch may skip only work that a select would then discard.
 * A mask is what a comparison gives, so it may be combined with & and |, but is negated by == 0.
 */

#include "core/float.h"

#ifdef KARAT_ONE_LANE
#include "math/one_lane.h"
#else
#include "simd/simd.h"
#endif

#define RARELY(condition) __builtin_expect(condition, false)

#define FLOAT_SIGN_BIT 0x80000000U
#define FLOAT_MIN_NORMAL 0x1p-126F
#define FLOAT_MAX 0x1.fffffep127F

/* Adding this to a number below 2^22 rounds it to an integer, and leaves that in the low bits. */
#define INTEGER_SHIFT 0x1.8p23F

/* a * b + c, for a constant b. */
KARAT_INLINE vf32 vf32_fma_by(vf32 a, float b, vf32 c) {
    return vf32_fma(a, vf32_splat(b), c);
}

/* `value` where the mask is set, else `otherwise`. */
KARAT_INLINE vf32 vf32_put(vs32 mask, float value, vf32 otherwise) {
    return vf32_select(mask, vf32_splat(value), otherwise);
}

/* x, negated where the sign bit of `sign` is set. */
KARAT_INLINE vf32 vf32_flip_by(vf32 x, vf32 sign) {
    return vf32_from_bits(vf32_bits(x) ^ (vf32_bits(sign) & FLOAT_SIGN_BIT));
}

/* Where x is NaN or outside low to high, two positive numbers. It takes one comparison. */
KARAT_INLINE vs32 vf32_outside(vf32 x, float low, float high) {
    const uint32_t shift = FLOAT_SIGN_BIT - karat_float_bits(low);
    return (vs32)(vf32_bits(x) + shift) > (int32_t)(karat_float_bits(high) + shift);
}

/* Where x is NaN or |x| > limit. */
KARAT_INLINE vs32 vf32_beyond(vf32 x, float limit) {
    return (vs32)(vf32_bits(x) & ~FLOAT_SIGN_BIT) > (int32_t)karat_float_bits(limit);
}

KARAT_INLINE vs32 vf32_is_nan(vf32 x) {
    return vf32_beyond(x, KARAT_INFINITY);
}

/* x less the nearest integer, for x >= 0. It is exact, and 0 for infinity. */
KARAT_INLINE vf32 vf32_past_integer(vf32 x) {
    return vf32_put(x >= 0x1p23F, 0.0F, x - ((x + 0x1p23F) - 0x1p23F));
}

/* 2^n, for n from -126 to 127. */
KARAT_INLINE vf32 vf32_power_of_two(vs32 n) {
    return vf32_from_bits(((vu32)n + 127U) << 23);
}

/* x * 2^n, for n from -252 to 254. */
KARAT_INLINE vf32 vf32_scale(vf32 x, vs32 n) {
    const vs32 half = n >> 1;
    return x * vf32_power_of_two(half) * vf32_power_of_two(n - half);
}

/* The same, quicker, where x and the result are both normal. */
KARAT_INLINE vf32 vf32_scale_normal(vf32 x, vs32 n) {
    return vf32_from_bits(vf32_bits(x) + ((vu32)n << 23));
}

/* terms[0] + terms[1] x + ... */
KARAT_INLINE vf32 vf32_polynomial(vf32 x, const float *terms, size_t count) {
    vf32 sum = vf32_splat(terms[count - 1]);
#pragma GCC unroll 16
    for (size_t k = count - 1; k > 0; k--) {
        sum = vf32_fma(sum, x, vf32_splat(terms[k - 1]));
    }
    return sum;
}

#endif
