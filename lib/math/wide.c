#include "math/wide.h"
#include "core/float_parts.h"

/* From tools/math-coefficients. */
static const karat_wide wide_ln2 = {0xB17217F7D1CF79ACU, 0, false};

/* Below every other exponent, so that 0 is the smaller operand of any sum. */
enum { ZERO_EXPONENT = INT16_MIN };

KARAT_INLINE karat_wide normalize(uint64_t fraction, int32_t exponent, bool negative) {
    if (fraction == 0) {
        return (karat_wide){0, ZERO_EXPONENT, false};
    }
    const int shift = __builtin_clzll(fraction);
    return (karat_wide){fraction << shift, (int16_t)(exponent - shift), negative};
}

KARAT_INLINE uint64_t high_product(uint64_t a, uint64_t b) {
    const uint64_t outer = (a >> 32) * (uint32_t)b + (((uint64_t)(uint32_t)a * (uint32_t)b) >> 32);
    const uint64_t inner = (uint32_t)a * (b >> 32) + (uint32_t)outer;
    return (a >> 32) * (b >> 32) + (outer >> 32) + (inner >> 32);
}

karat_wide karat_wide_from_int(int32_t n) {
    return normalize(n < 0 ? 0U - (uint32_t)n : (uint32_t)n, 64, n < 0);
}

karat_wide karat_wide_from_float(float x) {
    if (!karat_is_finite_nonzero(x)) {
        return karat_wide_from_int(0);
    }
    const karat_float_parts parts = karat_float_split(x);
    return normalize(parts.significand, parts.exponent + 64, x < 0.0F);
}

float karat_wide_to_float(karat_wide x) {
    const int32_t exponent = x.exponent < -200 ? -200 : x.exponent > 200 ? 200 : x.exponent;
    const uint32_t top = (uint32_t)(x.fraction >> 32) | ((uint32_t)x.fraction != 0);
    const float first = karat_float_from_bits((uint32_t)(exponent / 2 - 16 + 127) << 23);
    const float second =
        karat_float_from_bits((uint32_t)(exponent - exponent / 2 - 16 + 127) << 23);
    const float size = (float)top * first * second;
    return x.negative ? -size : size;
}

karat_wide karat_wide_add(karat_wide a, karat_wide b) {
    const bool swap =
        b.exponent > a.exponent || (b.exponent == a.exponent && b.fraction > a.fraction);
    const karat_wide large = swap ? b : a;
    const karat_wide small = swap ? a : b;
    const int32_t gap = large.exponent - small.exponent;
    const uint64_t aligned = gap < 64 ? small.fraction >> gap : 0;
    if (a.negative != b.negative) {
        return normalize(large.fraction - aligned, large.exponent, large.negative);
    }
    const uint64_t sum = large.fraction + aligned;
    if (sum < aligned) {
        return (karat_wide){sum >> 1 | 1ULL << 63, (int16_t)(large.exponent + 1), large.negative};
    }
    return (karat_wide){sum, large.exponent, large.negative};
}

karat_wide karat_wide_subtract(karat_wide a, karat_wide b) {
    b.negative = !b.negative;
    return karat_wide_add(a, b);
}

karat_wide karat_wide_multiply(karat_wide a, karat_wide b) {
    return normalize(high_product(a.fraction, b.fraction), a.exponent + b.exponent,
                     a.negative != b.negative);
}

/* A float's guess g leaves e = 1 - x g, and 1 / x = g (1 + e + e^2 + ...). */
karat_wide karat_wide_inverse(karat_wide x) {
    karat_wide guess = karat_wide_from_float(0x1p32F / (float)(uint32_t)(x.fraction >> 32));
    guess.exponent = (int16_t)(guess.exponent - x.exponent);
    guess.negative = x.negative;
    const karat_wide e = karat_wide_subtract(karat_wide_from_int(1), karat_wide_multiply(x, guess));
    const karat_wide growth = karat_wide_add(e, karat_wide_multiply(e, e));
    return karat_wide_add(guess, karat_wide_multiply(guess, growth));
}

karat_wide karat_wide_power(karat_wide x, int32_t n) {
    karat_wide power = x;
    for (int bit = 30 - __builtin_clz((uint32_t)n); bit >= 0; bit--) {
        power = karat_wide_multiply(power, power);
        power = (n >> bit & 1) != 0 ? karat_wide_multiply(power, x) : power;
    }
    return power;
}

/* s^2 / 3 + s^4 / 5 + ..., in fixed point, for |s| < 0.172. */
static karat_wide atanh_excess(karat_wide s) {
    static const uint64_t inverses[] = {
        UINT64_MAX / 25, UINT64_MAX / 23, UINT64_MAX / 21, UINT64_MAX / 19,
        UINT64_MAX / 17, UINT64_MAX / 15, UINT64_MAX / 13, UINT64_MAX / 11,
        UINT64_MAX / 9,  UINT64_MAX / 7,  UINT64_MAX / 5,  UINT64_MAX / 3,
    };
    const uint64_t fixed = s.exponent > -64 ? s.fraction >> -s.exponent : 0;
    const uint64_t square = high_product(fixed, fixed);
    uint64_t sum = 0;
    for (size_t k = 0; k < KARAT_COUNT_OF(inverses); k++) {
        sum = high_product(sum + inverses[k], square);
    }
    return normalize(sum, 0, false);
}

/* With m between 1 / sqrt(2) and sqrt(2), log(m) = 2 atanh((m - 1) / (m + 1)). */
karat_wide karat_wide_log(karat_wide x) {
    const karat_wide one = karat_wide_from_int(1);
    const karat_wide m = {x.fraction, x.fraction >> 48 < 0xB505 ? 1 : 0, false};
    const karat_wide s = karat_wide_multiply(karat_wide_subtract(m, one),
                                             karat_wide_inverse(karat_wide_add(m, one)));
    const karat_wide half = karat_wide_add(s, karat_wide_multiply(s, atanh_excess(s)));
    const karat_wide octaves = karat_wide_from_int(x.exponent - m.exponent);
    return karat_wide_add(karat_wide_multiply(octaves, wide_ln2), karat_wide_add(half, half));
}
