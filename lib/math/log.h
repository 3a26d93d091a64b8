/* log, as a float and as a pair. tools/math-coefficients prints the constants. */
#ifndef KARAT_MATH_LOG_H
#define KARAT_MATH_LOG_H

#include "math/pair.h"

/* The high part is so short that its product with an exponent is exact. */
static const float log_ln2_parts[] = {0.69314575F, 1.4286068e-06F};

/* x = 2^exponent * fraction. `place` grows by 2^23 over the fraction's range. */
typedef struct log_parts {
    vf32 exponent, fraction;
    vu32 place;
} log_parts;

/* For a positive normal x. The fraction is from `least` up to twice that. */
KARAT_INLINE log_parts log_split_normal(vf32 x, float least) {
    const vu32 place = vf32_bits(x) - karat_float_bits(least);
    const vf32 fraction = vf32_from_bits(vf32_bits(x) - (place & 0xFF800000U));
    return (log_parts){vf32_from_s32((vs32)place >> 23), fraction, place};
}

/* For any positive x. */
KARAT_INLINE log_parts log_split(vf32 x, float least) {
    const vs32 subnormal = x < FLOAT_MIN_NORMAL;
    log_parts parts = log_split_normal(vf32_select(subnormal, x * 0x1p23F, x), least);
    parts.exponent = vf32_select(subnormal, parts.exponent - 23.0F, parts.exponent);
    return parts;
}

#define LOG_LEAST 0.70710677F

/* (log(1 + f) - f) / f^2: minimax for the relative error of log, on 1 + f in [0.707, 1.414]. */
static const float log_terms[] = {-0.49999988F, 0.33333325F, -0.2500161F, 0.20002013F, -0.1660843F,
                                  0.14180596F,  -0.132475F,  0.12914729F, -0.0762317F};

KARAT_INLINE vf32 log_of_parts(log_parts parts) {
    const vf32 f = parts.fraction - 1.0F;
    const vf32 curve = vf32_polynomial(f, log_terms, KARAT_COUNT_OF(log_terms));
    return vf32_fma_by(parts.exponent, log_ln2_parts[0] + log_ln2_parts[1],
                       vf32_fma(f * f, curve, f));
}

/* Over all floats: at most 0.920 ULP, at 0x1.91059cp+0. */
static inline vf32 vf32_log(vf32 x) {
    if (RARELY(vs32_any(vf32_outside(x, FLOAT_MIN_NORMAL, FLOAT_MAX)))) {
        vf32 y = log_of_parts(log_split(x, LOG_LEAST));
        y = vf32_select(x <= FLOAT_MAX, y, x);
        return vf32_put(x < 0.0F, KARAT_NAN, vf32_put(x == 0.0F, -KARAT_INFINITY, y));
    }
    return log_of_parts(log_split_normal(x, LOG_LEAST));
}

/* Eight intervals start here. For each: a scale that takes it close to 1, and -log of that. */
#define LOG_PAIR_LEAST 0.71875F
static const float log_scales[] = {1.3125F, 1.25F,  1.125F,  1.0625F,
                                   1.0F,    0.875F, 0.8125F, 0.71875F};
static const float log_offset_highs[] = {-0.27192688F, -0.22314453F, -0.11778259F, -0.06062317F,
                                         0.0F,         0.13352966F,  0.2076416F,   0.33024597F};
static const float log_offset_lows[] = {-6.8356007e-06F, 9.799357e-07F, -4.4288294e-07F,
                                        -1.4528712e-06F, 0.0F,          1.7295386e-06F,
                                        -2.2367842e-06F, -4.284809e-06F};

/* (log(1 + r) - r + r^2 / 2) / r^3: minimax for the relative error of log, on |r| <= 0.07. */
static const float log_pair_terms[] = {0.33333334F,  -0.25F,      0.19999161F,
                                       -0.16666904F, 0.14475766F, -0.12457906F};

/* log(x) to 33 bits and within 2^-36, tidy, for a positive finite x. */
KARAT_INLINE pair pair_log(vf32 x) {
    const bool subnormal = vs32_any((vs32)vf32_bits(x) < 0x00800000);
    const log_parts parts =
        RARELY(subnormal) ? log_split(x, LOG_PAIR_LEAST) : log_split_normal(x, LOG_PAIR_LEAST);
    const vu32 interval = parts.place >> 20;
    const vf32 r = vf32_fma(parts.fraction, vf32_lookup8(log_scales, interval), vf32_splat(-1.0F));
    const pair offset = {
        vf32_fma_by(parts.exponent, log_ln2_parts[0], vf32_lookup8(log_offset_highs, interval)),
        vf32_fma_by(parts.exponent, log_ln2_parts[1], vf32_lookup8(log_offset_lows, interval)),
    };
    const vf32 cubic = vf32_polynomial(r, log_pair_terms, KARAT_COUNT_OF(log_pair_terms));
    const pair curve = pair_fma(r, cubic, vf32_splat(-0.5F));
    pair slope = pair_fma(r, curve.hi, vf32_splat(1.0F));
    slope.lo = vf32_fma(r, curve.lo, slope.lo);
    return pair_tidy(pair_ordered_add(offset, pair_times(slope, r)));
}

#endif
