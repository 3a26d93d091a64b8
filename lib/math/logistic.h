/* tanh and sigmoid. tools/math-coefficients prints the constants. */
#ifndef KARAT_MATH_LOGISTIC_H
#define KARAT_MATH_LOGISTIC_H

#include "math/exp.h"

/* (tanh(x) - x) / x^3 in x^2: minimax for the relative error of tanh, on |x| <= 1. */
static const float tanh_terms[] = {-0.33333328F,  0.13333175F,   -0.053950716F, 0.021774355F,
                                   -0.008571074F, 0.0030481236F, -0.000821204F, 0.00011620864F};

KARAT_INLINE vf32 tanh_near(vf32 x) {
    const vf32 square = x * x;
    return vf32_fma(x, square * vf32_polynomial(square, tanh_terms, KARAT_COUNT_OF(tanh_terms)), x);
}

/* 1 - 2 / (exp(2 x) + 1), with the 1 added before exp is rounded. From 10 on that is 1. */
KARAT_INLINE vf32 tanh_far(vf32 x) {
    const exp_parts parts = exp_split(vf32_lower_to(x + x, vf32_splat(20.0F)));
    const vf32 power = vf32_power_of_two(shifted_integer(parts.shifted));
    return 1.0F - 2.0F / vf32_fma(parts.r * power, parts.slope, power + 1.0F);
}

/* Over all floats: at most 0.886 ULP, at 0x1.c548aap-1. */
static inline vf32 vf32_tanh(vf32 x) {
    const vf32 size = vf32_abs(x);
    const vs32 near = size < 1.0F;
    vf32 y = size;
    if (vs32_maybe_any(near == 0)) {
        y = tanh_far(size);
    }
    if (vs32_maybe_any(near)) {
        y = vf32_select(near, tanh_near(size), y);
    }
    return vf32_flip_by(y, x);
}

/* Past this, sigmoid is 1 or exp(x) to far better than a float can tell. */
#define SIGMOID_LIMIT 64.0F

KARAT_INLINE vf32 sigmoid_within_limit(vf32 x) {
    const scaled_pair decay = pair_exp((pair){-x, vf32_splat(0.0F)});
    const pair fraction = pair_tidy(decay.fraction);
    const vf32 power = vf32_power_of_two(decay.exponent);
    pair divisor = pair_sum(fraction.hi * power, vf32_splat(1.0F));
    divisor.lo = vf32_fma(fraction.lo, power, divisor.lo);
    const vf32 y = 1.0F / divisor.hi;
    return vf32_fma(y, vf32_fma(-y, divisor.lo, vf32_fma(-y, divisor.hi, vf32_splat(1.0F))), y);
}

/* Over all floats: at most 0.870 ULP, at -0x1.196b3ep+6. */
static inline vf32 vf32_sigmoid(vf32 x) {
    const vf32 y = sigmoid_within_limit(x);
    const vs32 far = vf32_beyond(x, SIGMOID_LIMIT);
    if (RARELY(vs32_any(far))) {
        return vf32_select(far, vf32_lower_to(vf32_exp(x), vf32_splat(1.0F)), y);
    }
    return y;
}

#endif
