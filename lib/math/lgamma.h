/* lgamma. tools/math-coefficients prints the constants. */
#ifndef KARAT_MATH_LGAMMA_H
#define KARAT_MATH_LGAMMA_H

#include "math/log.h"
#include "math/reflection.h"

#define LGAMMA_FAR 2.5F
#define LGAMMA_LAST_FINITE 0x1.895f1ap121F

/* Closer to 0 than this, the sign of x makes no difference. */
#define LGAMMA_SYMMETRIC 0x1p-40F

/* lgamma(2 + t) / t: minimax on |t| <= 1/2. */
static const float lgamma_near_terms[] = {
    0.42278433F,    0.32246703F,   -0.0673523F,     0.02058079F,    -0.0073855245F, 0.002890943F,
    -0.0011931526F, 0.0005057307F, -0.00022042308F, 0.00011487231F, -5.3502063e-05F};
static const float lgamma_near_lows[] = {6.640506e-09F, 4.582252e-09F, 6.562758e-10F};

/* x times what Stirling's formula leaves, in 1 / x^2: minimax for lgamma, on x >= 2.5. */
static const float lgamma_far_terms[] = {0.083333336F, -0.0027776875F, 0.00079022907F,
                                         -0.00053991715F, 0.00040106356F};
static const float lgamma_far_lows[] = {-3.160865e-09F};

/* (log(2 pi) - 1) / 2 */
static const float stirling_parts[] = {0.41893855F, -1.4168145e-08F};

/* (x - 1/2) (log(x) - 1) + (log(2 pi) - 1) / 2 + 1 / 12x - ... */
KARAT_INLINE pair lgamma_far(vf32 x, pair log) {
    const pair inverse = pair_inverse(x);
    const pair series = pair_polynomial(inverse.hi * inverse.hi, NULL,
                                        PAIR_TERMS(lgamma_far_terms, lgamma_far_lows));
    const pair rest = pair_ordered_add(pair_splat(stirling_parts), pair_multiply(series, inverse));
    const pair lead =
        pair_multiply(pair_ordered_sum(x, vf32_splat(-0.5F)), (pair){log.hi - 1.0F, log.lo});
    return pair_add(lead, rest);
}

/* lgamma(2 + t), where t is x less the nearest integer. It keeps its precision at t = 0. */
KARAT_INLINE pair lgamma_beside_two(vf32 x) {
    const vf32 t = x - vf32_put(x < 0.5F, 0.0F, vf32_put(x < 1.5F, 1.0F, vf32_splat(2.0F)));
    return pair_times(pair_polynomial(t, NULL, PAIR_TERMS(lgamma_near_terms, lgamma_near_lows)), t);
}

/* For x > 0. Stepping up to 2 + t takes a factor of x (1 + x), x or 1, which shares the log. */
KARAT_INLINE pair lgamma_positive(vf32 x) {
    const vs32 near = x < LGAMMA_FAR;
    vf32 factor = x;
    vf32 log_correction = vf32_splat(0.0F);
    if (vs32_any(near)) {
        const pair two_steps = pair_fma(x, x, x);
        factor = vf32_select(x < 0.5F, two_steps.hi, vf32_put(near & (x >= 1.5F), 1.0F, x));
        log_correction = vf32_select(x < 0.5F, two_steps.lo / two_steps.hi, log_correction);
    }
    const pair log = pair_log(factor);
    pair y = log;
    if (vs32_any(near == 0)) {
        y = lgamma_far(x, log);
    }
    if (vs32_any(near)) {
        const pair steps = {log.hi, log.lo + log_correction};
        y = pair_select(near, pair_subtract(lgamma_beside_two(x), steps), y);
    }
    return y;
}

/* lgamma(-size) = -lgamma(size) - log(size |sin(pi size)| / pi) */
static KARAT_NOINLINE vf32 lgamma_unusual(vf32 x) {
    const vf32 size = vf32_abs(x);
    const vf32 offset = vf32_abs(vf32_past_integer(size));
    /* In this order, neighbouring steps are independent and a CPU overlaps them. */
    const pair product = pair_times(sine_over_pi((pair){offset, vf32_splat(0.0F)}), size);
    const pair positive = lgamma_positive(size);
    pair log = pair_log(product.hi);
    log.lo += product.lo / product.hi;
    const vs32 reflected = (x < -LGAMMA_SYMMETRIC) & (offset != 0.0F);
    vf32 y = vf32_select(reflected, -pair_round(pair_add(positive, log)), pair_round(positive));
    y = settle_hard_lanes(reflected & (vf32_abs(y) < CANCELLED), KARAT_LGAMMA_ORDER, x, y);
    const vs32 infinite = ((x <= 0.0F) & (offset == 0.0F)) | (x > LGAMMA_LAST_FINITE);
    return vf32_put(infinite, KARAT_INFINITY, y);
}

/* Over all floats: at most 0.694 ULP, at -0x1.3aac6ep+1. */
static inline vf32 vf32_lgamma(vf32 x) {
    if (RARELY(vs32_any(vf32_outside(x, FLOAT_MIN_NORMAL, LGAMMA_LAST_FINITE)))) {
        return lgamma_unusual(x);
    }
    return pair_round(lgamma_positive(x));
}

#endif
