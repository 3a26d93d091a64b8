/* exp, as a float and as a pair. tools/math-coefficients prints the constants. */
#ifndef KARAT_MATH_EXP_H
#define KARAT_MATH_EXP_H

#include "math/pair.h"

#define LOG2_E 1.44269504F

/* Within the first, exp is a normal number. Past the others it is infinite or 0. */
#define EXP_NORMAL_LIMIT 87.0F
#define EXP_OVERFLOWS 89.0F
#define EXP_VANISHES (-104.0F)

static const float ln2_parts[] = {0.6931472F, -1.9046542e-09F};

/* (exp(r) - 1 - r) / r^2: minimax for the relative error of exp, on |r| <= log(2) / 2. */
static const float exp_terms[] = {0.49999994F, 0.16666521F, 0.041668262F, 0.008368672F,
                                  0.0013820967F};

/* exp(x) = 2^n * (1 + r * slope), where shifted is n + INTEGER_SHIFT. */
typedef struct exp_parts {
    vf32 shifted, r, slope;
} exp_parts;

/* The integer that adding INTEGER_SHIFT left in the low bits. */
KARAT_INLINE vs32 shifted_integer(vf32 shifted) {
    return (vs32)(vf32_bits(shifted) - karat_float_bits(INTEGER_SHIFT));
}

KARAT_INLINE exp_parts exp_split(vf32 x) {
    const vf32 shifted = vf32_fma_by(x, LOG2_E, vf32_splat(INTEGER_SHIFT));
    const vf32 n = shifted - INTEGER_SHIFT;
    const vf32 r = vf32_fma_by(n, -ln2_parts[1], vf32_fma_by(n, -ln2_parts[0], x));
    const vf32 curve = vf32_polynomial(r, exp_terms, KARAT_COUNT_OF(exp_terms));
    return (exp_parts){shifted, r, vf32_fma(curve, r, vf32_splat(1.0F))};
}

/* exp(x) from its fraction and exponent, which mean nothing if x is far out. */
KARAT_INLINE vf32 exp_assemble(vf32 x, vf32 fraction, vs32 exponent) {
    const vf32 y = vf32_scale(fraction, exponent);
    return vf32_put(x > EXP_OVERFLOWS, KARAT_INFINITY, vf32_put(x < EXP_VANISHES, 0.0F, y));
}

/* Over all floats: at most 0.892 ULP, at -0x1.765026p+2. */
static inline vf32 vf32_exp(vf32 x) {
    const exp_parts parts = exp_split(x);
    const vf32 fraction = vf32_fma(parts.slope, parts.r, vf32_splat(1.0F));
    if (RARELY(vs32_any(vf32_beyond(x, EXP_NORMAL_LIMIT)))) {
        return exp_assemble(x, fraction, shifted_integer(parts.shifted));
    }
    /* Only the low nine bits count, and those are n's. */
    return vf32_scale_normal(fraction, (vs32)vf32_bits(parts.shifted));
}

/* 2^(j / 8) */
static const float exp_eighths_highs[] = {1.0F,       1.0905077F, 1.1892071F, 1.2968396F,
                                          1.4142135F, 1.5422108F, 1.6817929F, 1.8340081F};
static const float exp_eighths_lows[] = {
    0.0F,           -1.307754e-08F, 3.7976353e-08F,  -4.0189995e-08F,
    2.4203235e-08F, 8.070905e-09F,  -2.4755327e-08F, -1.1239278e-08F};

/* As exp_terms, on |r| <= log(2) / 16. */
static const float exp_pair_terms[] = {0.5F, 0.1666803F, 0.041669127F};

/* fraction * 2^exponent */
typedef struct scaled_pair {
    pair fraction;
    vs32 exponent;
} scaled_pair;

/* exp(x) to 27 bits. The fraction is far from tidy: its low part is up to 5% of it. */
KARAT_INLINE scaled_pair pair_exp(pair x) {
    const vf32 shifted = vf32_fma_by(x.hi, 8 * LOG2_E, vf32_splat(INTEGER_SHIFT));
    const vf32 n = shifted - INTEGER_SHIFT;
    const vf32 r =
        vf32_fma_by(n, -ln2_parts[0] / 8, x.hi) + vf32_fma_by(n, -ln2_parts[1] / 8, x.lo);
    const vf32 curve = vf32_polynomial(r, exp_pair_terms, KARAT_COUNT_OF(exp_pair_terms));
    const vf32 hi = vf32_lookup8(exp_eighths_highs, vf32_bits(shifted));
    const vf32 lo = vf32_lookup8(exp_eighths_lows, vf32_bits(shifted));
    return (scaled_pair){{hi, vf32_fma(hi, vf32_fma(r * r, curve, r), lo)},
                         shifted_integer(shifted) >> 3};
}

#endif
