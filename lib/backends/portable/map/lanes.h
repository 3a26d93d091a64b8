/* The loops of real.h that are written once, over math/lanes.h's vectors or its single floats. */
#ifndef KARAT_PORTABLE_MAP_LANES_H
#define KARAT_PORTABLE_MAP_LANES_H

#include "backends/portable/map/real.h"
#include "math/exp.h"

KARAT_INLINE vf32 held_between(vf32 x, float low, float high) {
    return vf32_lower_to(vf32_raise_to(x, vf32_splat(low)), vf32_splat(high));
}

/* e^x - 1 = 2^n (e^r - 1) + (2^n - 1), so nothing cancels beside 0. Below -20 it is -1. */
KARAT_INLINE vf32 elu_lanes(vf32 x) {
    const vs32 negative = x < 0.0F;
    if (!vs32_maybe_any(negative)) {
        return x;
    }
    const exp_parts parts = exp_split(held_between(x, -20.0F, 0.0F));
    const vf32 curve = vf32_polynomial(parts.r, exp_terms, KARAT_COUNT_OF(exp_terms));
    const vf32 power = vf32_power_of_two(shifted_integer(parts.shifted));
    const vf32 below = vf32_fma(vf32_fma(parts.r * parts.r, curve, parts.r), power, power - 1.0F);
    return vf32_select(negative, below, x);
}

KARAT_INLINE vf32 activation_lanes(karat_unary_op op, vf32 x) {
    return op == KARAT_ELU ? elu_lanes(x) : x * held_between(x + 3.0F, 0.0F, 6.0F) / 6.0F;
}

KARAT_INLINE void activate_as(karat_unary_op op, const float *x, float *y, size_t n) {
    const size_t whole = n - n % LANES;
    for (size_t i = 0; i < whole; i += LANES) {
        vf32_store(y + i, activation_lanes(op, vf32_load(x + i)));
    }
    if (whole < n) {
        vf32_store_some(y + whole, activation_lanes(op, vf32_load_some(x + whole, n - whole)),
                        n - whole);
    }
}

static inline void real_activation(const void *params, const karat_strip *strip) {
    if (((const karat_real_params *)params)->op == KARAT_ELU) {
        activate_as(KARAT_ELU, strip->in[0], strip->out, strip->n);
    } else {
        activate_as(KARAT_HARD_SWISH, strip->in[0], strip->out, strip->n);
    }
}

KARAT_INLINE vf32 pair_lanes(karat_binary_op op, karat_real_range range, vf32 a, vf32 b) {
    switch (op) {
    case KARAT_SQUARED_DIFFERENCE:
        return (a - b) * (a - b);
    case KARAT_PRELU:
        return vf32_select(a >= 0.0F, a, a * b);
    default:
        return held_between(a / b, range.low, range.high);
    }
}

KARAT_INLINE void pair_as(karat_binary_op op, karat_real_range range, karat_strip strip) {
    const float *const a = strip.in[0];
    const float *const b = strip.in[1];
    float *const y = strip.out;
    const size_t rest = strip.n % LANES;
    const size_t whole = strip.n - rest;
    for (size_t i = 0; i < whole; i += LANES) {
        vf32_store(y + i, pair_lanes(op, range, vf32_load(a + i), vf32_load(b + i)));
    }
    if (rest > 0) {
        const vf32 last =
            pair_lanes(op, range, vf32_load_some(a + whole, rest), vf32_load_some(b + whole, rest));
        vf32_store_some(y + whole, last, rest);
    }
}

static inline void real_pair(const void *params, const karat_strip *strip) {
    const karat_real_params *const real = params;
    if (real->op == KARAT_SQUARED_DIFFERENCE) {
        pair_as(KARAT_SQUARED_DIFFERENCE, real->range, *strip);
    } else if (real->op == KARAT_PRELU) {
        pair_as(KARAT_PRELU, real->range, *strip);
    } else {
        pair_as(KARAT_DIV, real->range, *strip);
    }
}

#endif
