/* digamma. tools/math-coefficients prints the constants. */
#ifndef KARAT_MATH_DIGAMMA_H
#define KARAT_MATH_DIGAMMA_H

#include "math/log.h"
#include "math/reflection.h"

#define DIGAMMA_FAR 2.0F

/* Closer to 0 than this, digamma is -1 / x. */
#define DIGAMMA_POLAR 0x1p-40F

/* The one positive root. A float comes within 2^-26 of it. */
static const float digamma_root_parts[] = {1.4616321F, 1.243815e-08F, -1.2654464e-16F};

/* digamma(x) / (x - root) in x - 3/2: minimax on 1 <= x <= 2. */
static const float digamma_near_terms[] = {
    0.9510559F,    -0.42362744F,   0.24054247F,   -0.1484049F,   0.094989166F,
    -0.061923023F, 0.04075038F,    -0.026960647F, 0.018023876F,  -0.012040623F,
    0.0072694807F, -0.0046664863F, 0.005284506F,  -0.0037380678F};
static const float digamma_near_lows[] = {-8.311427e-09F, 1.4702066e-08F, 5.8346386e-09F,
                                          -3.5929606e-09F, 1.4499426e-09F};

/* x^2 (log(x) - 1 / 2x - digamma(x)) in 1 / x^2: minimax for digamma, on x >= 2. */
static const float digamma_far_terms[] = {0.08333333F,  -0.008333111F, 0.0039596315F, -0.004001157F,
                                          0.005724713F, -0.007448659F, 0.0052483184F};
static const float digamma_far_lows[] = {2.9932328e-09F};

static const float pi_parts[] = {3.1415927F, -8.742278e-08F};

KARAT_INLINE pair digamma_far(vf32 x, pair inverse) {
    const pair series = pair_polynomial(inverse.hi * inverse.hi, NULL,
                                        PAIR_TERMS(digamma_far_terms, digamma_far_lows));
    const pair half = {vf32_splat(0.5F), vf32_splat(0.0F)};
    const pair rest =
        pair_multiply(pair_ordered_add(half, pair_multiply(series, inverse)), inverse);
    return pair_ordered_add(pair_log(x), pair_negate(rest));
}

/* digamma(x + step), where that argument is from 1 to 2 and the step is 0 or 1. */
KARAT_INLINE pair digamma_beside_root(vf32 x, vf32 step) {
    const pair rough = pair_sum(x, step - digamma_root_parts[0]);
    pair distance = pair_ordered_sum(rough.hi, rough.lo - digamma_root_parts[1]);
    distance.lo -= digamma_root_parts[2];
    const pair slope =
        pair_polynomial(x + (step - 1.5F), NULL, PAIR_TERMS(digamma_near_terms, digamma_near_lows));
    return pair_multiply(slope, distance);
}

/* For x > 0. Below 1, digamma(x) = digamma(x + 1) - 1 / x. */
KARAT_INLINE pair digamma_positive(vf32 x, pair inverse) {
    const vs32 near = x < DIGAMMA_FAR;
    pair y = inverse;
    if (vs32_any(near == 0)) {
        y = digamma_far(x, inverse);
    }
    if (vs32_any(near)) {
        const vf32 step = vf32_put(x < 1.0F, 1.0F, vf32_splat(0.0F));
        const pair back = {-step * inverse.hi, -step * inverse.lo};
        y = pair_select(near, pair_ordered_add(back, digamma_beside_root(x, step)), y);
    }
    return y;
}

/* pi cot(pi offset), for 0 < |offset| <= 1/2. */
KARAT_INLINE pair pi_cotangent(vf32 offset) {
    const pair sine = sine_over_pi((pair){offset, vf32_splat(0.0F)});
    const pair cosine = sine_over_pi(pair_ordered_sum(vf32_splat(0.5F), -vf32_abs(offset)));
    return pair_divide(pair_multiply(cosine, pair_splat(pi_parts)), sine);
}

/* digamma(-size) = digamma(size) + 1 / size + pi cot(pi size) */
KARAT_INLINE vf32 digamma_unusual(vf32 x, pair positive, pair inverse) {
    const vf32 size = vf32_abs(x);
    const vf32 offset = vf32_past_integer(size);
    const vs32 reflected = (x < -DIGAMMA_POLAR) & (offset != 0.0F);
    vf32 y = pair_round(positive);
    if (vs32_any(reflected)) {
        const pair cotangent = pi_cotangent(offset);
        y = vf32_select(reflected, pair_round(pair_add(pair_add(positive, inverse), cotangent)), y);
        /* These terms have a bit to spare. */
        const vf32 scale = 0.5F * vf32_raise_to(vf32_abs(cotangent.hi), vf32_splat(1.0F));
        y = settle_hard_lanes(reflected & (vf32_abs(y) < scale * CANCELLED), 0, x, y);
    }
    y = vf32_select(size <= DIGAMMA_POLAR, vf32_flip_by(-inverse.hi, x), y);
    y = vf32_put(x == KARAT_INFINITY, KARAT_INFINITY, y);
    return put_odd_poles((x < 0.0F) & (offset == 0.0F), x, y);
}

/* Over all floats: at most 0.618 ULP, at -0x1.4e317cp+1. */
static inline vf32 vf32_digamma(vf32 x) {
    const vf32 size = vf32_abs(x);
    const pair inverse = pair_inverse(size);
    const pair y = digamma_positive(size, inverse);
    if (RARELY(vs32_any(vf32_outside(x, 2 * DIGAMMA_POLAR, FLOAT_MAX)))) {
        return digamma_unusual(x, y, inverse);
    }
    return pair_round(y);
}

#endif
