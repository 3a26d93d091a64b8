/* A correctly rounded fused multiply-add and square root, for CPUs that have none. */
#include "core/float_parts.h"

enum { SIGN_BIT = 31 };

/* The float nearest to magnitude * 2^exponent, ties to even, for a magnitude in [1, 2^63). */
static float round_to_float(uint32_t sign, uint64_t magnitude, int32_t exponent) {
    const int lift = __builtin_clzll(magnitude) - 1;
    magnitude <<= lift;
    int32_t field = exponent - lift + 62 + 127;
    int32_t drop = 39;
    if (field < 1) {
        drop += 1 - field;
        field = 1;
    }
    uint32_t bits = 0;
    if (field > 254) {
        bits = karat_float_bits(KARAT_INFINITY);
    } else if (drop < 64) {
        const uint64_t bias = ((uint64_t)1 << (drop - 1)) - 1 + (magnitude >> drop & 1);
        /* The leading bit, and any carry out of it, add to the exponent field. */
        bits = ((uint32_t)(field - 1) << 23) + (uint32_t)((magnitude + bias) >> drop);
    }
    return karat_float_from_bits(sign << SIGN_BIT | bits);
}

typedef struct term {
    uint32_t sign;
    uint64_t magnitude;
    int32_t exponent;
} term;

/* Keeps what falls off as a last bit of 1, which is all that rounding needs of it. */
static uint64_t shift_right_sticky(uint64_t value, int32_t bits) {
    if (bits >= 63) {
        return 1;
    }
    return value >> bits | ((value & (((uint64_t)1 << bits) - 1)) != 0);
}

static float add_terms(term large, term small) {
    const uint64_t aligned = shift_right_sticky(small.magnitude, large.exponent - small.exponent);
    if (large.sign == small.sign) {
        return round_to_float(large.sign, large.magnitude + aligned, large.exponent);
    }
    if (large.magnitude == aligned) {
        return 0.0F;
    }
    return large.magnitude > aligned
               ? round_to_float(large.sign, large.magnitude - aligned, large.exponent)
               : round_to_float(small.sign, aligned - large.magnitude, large.exponent);
}

static float fma_in_integers(float a, float b, float c) {
    if (!karat_is_finite_nonzero(a) || !karat_is_finite_nonzero(b)) {
        return a * b + c; /* the product is exact */
    }
    if (!karat_is_finite_nonzero(c)) {
        return karat_float_bits(c) << 1 == 0 ? a * b : c + c;
    }
    const karat_float_parts of_a = karat_float_split(a);
    const karat_float_parts of_b = karat_float_split(b);
    const karat_float_parts of_c = karat_float_split(c);
    const term product = {(karat_float_bits(a) ^ karat_float_bits(b)) >> SIGN_BIT,
                          (uint64_t)of_a.significand * of_b.significand << 14,
                          of_a.exponent + of_b.exponent - 14};
    const term addend = {karat_float_bits(c) >> SIGN_BIT, (uint64_t)of_c.significand << 38,
                         of_c.exponent - 38};
    return product.exponent >= addend.exponent ? add_terms(product, addend)
                                               : add_terms(addend, product);
}

#if defined(__SSE2__)

/* In float64 the product is exact, and rounding twice matters only on a float32 tie. */
float karat_soft_fmaf(float a, float b, float c) {
    const union {
        double value;
        uint64_t bits;
    } sum = {.value = (double)a * (double)b + (double)c};
    const bool on_tie = (sum.bits & 0x1fffffffU) == 0x10000000U;
    const bool subnormal = __builtin_fabs(sum.value) < 0x1p-126 && sum.value != 0;
    return on_tie || subnormal ? fma_in_integers(a, b, c) : (float)sum.value;
}

#else

float karat_soft_fmaf(float a, float b, float c) {
    return fma_in_integers(a, b, c);
}

#endif

float karat_soft_sqrtf(float x) {
    if (x < 0) {
        return KARAT_NAN;
    }
    if (!karat_is_finite_nonzero(x)) {
        return x + x;
    }
    const karat_float_parts parts = karat_float_split(x);
    const int32_t lift = 28 + (parts.exponent & 1); /* an even exponent, and 26 bits of root */
    uint64_t remainder = (uint64_t)parts.significand << lift;
    uint64_t root = 0;
    for (uint64_t bit = (uint64_t)1 << 52; bit != 0; bit >>= 2) {
        const uint64_t trial = root + bit;
        root >>= 1;
        if (remainder >= trial) {
            remainder -= trial;
            root += bit;
        }
    }
    return round_to_float(0, root << 1 | (remainder != 0), (parts.exponent - lift) / 2 - 1);
}
