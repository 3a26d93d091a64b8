/* polygamma of order n from 1 up: (-1)^(n + 1) n! times the sum of (x + k)^-(n + 1) over k >= 0. */
#ifndef KARAT_MATH_POLYGAMMA_H
#define KARAT_MATH_POLYGAMMA_H

#include "math/reflection.h"

/* B(2j) / (2j)! for j from 1, from tools/math-coefficients. */
static const float bernoulli_ratios[] = {0.083333336F,   -0.0013888889F, 3.3068784e-05F,
                                         -8.267196e-07F, 2.0876756e-08F, -5.2841903e-10F};

/*
 * So many terms are added one by one, and Euler-Maclaurin gives the rest. That leaves an error
 * below 2^-35 at any order and argument: where the series is poor, its share of the sum is small.
 */
enum { ZETA_TERMS = 5, ZETA_SERIES = KARAT_COUNT_OF(bernoulli_ratios) };

/* What depends on the order alone. */
typedef struct polygamma_order {
    int32_t n;
    float parity; /* (-1)^(n + 1) */
    pair inverse; /* 1 / n */
    vf32 reach;   /* in units: terms farther out are below 2^-60 of the first */
    pair factorial;
    int32_t factorial_exponent;
    float series[ZETA_SERIES];
} polygamma_order;

static inline void polygamma_prepare(polygamma_order *order, int32_t n) {
    order->n = n;
    order->parity = n % 2 == 1 ? 1.0F : -1.0F;
    order->inverse = pair_inverse(vf32_splat((float)n));
    /* Leaving those out keeps subnormals, on which some CPUs stall, out of the sum. */
    order->reach = vf32_power_of_two(vs32_splat(2 + 60 / (n + 1)));
    float parts[2];
    order->factorial_exponent = karat_precise_factorial(n, parts);
    order->factorial = pair_splat(parts);
    float rising = (float)(n + 1);
    for (int32_t j = 0; j < ZETA_SERIES; j++) {
        order->series[j] = bernoulli_ratios[j] * rising;
        rising *= (float)((n + 2 * j + 2) * (n + 2 * j + 3));
    }
}

/* Raises each base to the power n >= 1. Together, because their steps can then overlap. */
KARAT_INLINE void raise_all(const pair bases[ZETA_TERMS + 1], int32_t n,
                            pair powers[ZETA_TERMS + 1]) {
#pragma GCC unroll 8
    for (int k = 0; k <= ZETA_TERMS; k++) {
        powers[k] = bases[k];
    }
    for (int bit = 30 - __builtin_clz((uint32_t)n); bit >= 0; bit--) {
#pragma GCC unroll 8
        for (int k = 0; k <= ZETA_TERMS; k++) {
            powers[k] = pair_square(powers[k]);
            powers[k] = (n >> bit & 1) != 0 ? pair_multiply(powers[k], bases[k]) : powers[k];
        }
    }
}

/* unit / (x + k), given 1 / unit; or 0 if that is out of reach. */
KARAT_INLINE pair zeta_base(vf32 x, vf32 k, vf32 per_unit, vf32 reach) {
    const pair z = pair_sum(x, k);
    const vf32 units = z.hi * per_unit;
    const vf32 base = vf32_put(units > reach, 0.0F, 1.0F / units);
    const vf32 left = vf32_fma(-base, z.lo * per_unit, vf32_fma(-base, units, vf32_splat(1.0F)));
    return (pair){base, base * left};
}

/* The sum of (2^exponent / (x + k))^(n + 1) over k >= first, for x + first >= 2^exponent. */
static KARAT_NOINLINE pair scaled_zeta(const polygamma_order *order, vf32 x, vf32 first,
                                       vs32 exponent) {
    const vf32 per_unit = vf32_power_of_two(-exponent);
    pair bases[ZETA_TERMS + 1];
    pair powers[ZETA_TERMS + 1];
#pragma GCC unroll 8
    for (int k = 0; k <= ZETA_TERMS; k++) {
        bases[k] = zeta_base(x, first + (float)k, per_unit, order->reach);
    }
    raise_all(bases, order->n, powers);

    /* From z on, the terms add up to z^-n (1 / n + 1 / 2z + a series in 1 / z^2). */
    const pair inverse = {bases[ZETA_TERMS].hi * per_unit, bases[ZETA_TERMS].lo * per_unit};
    const vf32 square = inverse.hi * inverse.hi;
    pair tail = pair_add(order->inverse, (pair){inverse.hi * 0.5F, inverse.lo * 0.5F});
    tail.lo = vf32_fma(square, vf32_polynomial(square, order->series, ZETA_SERIES), tail.lo);
    pair sum = pair_multiply(pair_tidy(tail), powers[ZETA_TERMS]);
    const vf32 unit = vf32_power_of_two(exponent);
    sum = (pair){sum.hi * unit, sum.lo * unit};
#pragma GCC unroll 8
    for (int k = ZETA_TERMS - 1; k >= 0; k--) {
        sum = pair_add(sum, pair_multiply(powers[k], bases[k]));
    }
    return sum;
}

/* Sums are taken in units of 2^(-exponent (n + 1)), which brings their first term near 1. */
KARAT_INLINE vs32 zeta_exponent(vf32 x) {
    return vs32_min((vs32)(vf32_bits(x) >> 23) - 127, vs32_splat(100));
}

KARAT_INLINE vf32 polygamma_from_zeta(const polygamma_order *order, pair zeta, vs32 exponent) {
    const vs32 scale = order->factorial_exponent - exponent * (order->n + 1);
    const vf32 fraction = pair_round(pair_multiply(zeta, order->factorial)) * order->parity;
    return vf32_scale(fraction, vs32_max(vs32_min(scale, vs32_splat(254)), vs32_splat(-252)));
}

/* Closer to 0 than this, every order overflows. */
#define POLYGAMMA_LEAST 0x1p-70F

/*
 * Below 0, the sum over every integer k has period 1, and the terms with k < 0 come off it. For an
 * even order that periodic part is 0 halfway between poles, which leaves the value at 1 - x.
 */
static KARAT_NOINLINE vf32 polygamma_unusual(const polygamma_order *order, vf32 x) {
    const bool even = order->parity < 0.0F;
    const vf32 size = vf32_abs(x);
    const vf32 offset = vf32_past_integer(size);
    const vs32 halfway = (x < 0.0F) & (vf32_abs(offset) == (even ? 0.5F : KARAT_INFINITY));
    const vs32 reflected = (x < 0.0F) & (offset != 0.0F) & (halfway == 0);
    const vf32 one = vf32_splat(1.0F);
    const vf32 start =
        vf32_raise_to(vf32_select(reflected, vf32_abs(offset), size), vf32_splat(POLYGAMMA_LEAST));
    const vf32 first = vf32_select(halfway, one, vf32_splat(0.0F));
    const vs32 exponent = zeta_exponent(start + first);
    pair zeta = scaled_zeta(order, start, first, exponent);
    vs32 hard = vs32_splat(0);
    if (vs32_any(reflected)) {
        const vf32 parity = vf32_splat(order->parity);
        const pair across = pair_flip_by(scaled_zeta(order, -start, one, exponent), parity);
        const pair surplus = pair_flip_by(scaled_zeta(order, size, one, exponent), parity);
        const pair periodic = pair_flip_by(pair_add(zeta, across), even ? -offset : parity);
        const pair whole = pair_subtract(periodic, surplus);
        hard = reflected & (vf32_abs(pair_round(whole)) < zeta.hi * CANCELLED);
        zeta = pair_select(reflected, whole, zeta);
    }
    vf32 y = settle_hard_lanes(hard, order->n, x, polygamma_from_zeta(order, zeta, exponent));
    y = vf32_put(x == KARAT_INFINITY, 0.0F * order->parity, y);
    const vs32 pole = (x <= 0.0F) & (offset == 0.0F);
    y = even ? put_odd_poles(pole, x, y) : vf32_put(pole, KARAT_INFINITY, y);
    return vf32_put(x == -KARAT_INFINITY, KARAT_NAN, y);
}

/*
 * Order 1, over all floats: at most 0.751 ULP, at 0x1.847b86p+126. Higher orders, on 10^5 samples
 * each: 0.751, for order 37 at 0x1.1d9c44p+7. These results are subnormal, so rounded twice.
 */
static inline vf32 vf32_polygamma(const polygamma_order *order, vf32 x) {
    if (vs32_any(vf32_outside(x, POLYGAMMA_LEAST, FLOAT_MAX))) {
        return polygamma_unusual(order, x);
    }
    const vs32 exponent = zeta_exponent(x);
    return polygamma_from_zeta(order, scaled_zeta(order, x, vf32_splat(0.0F), exponent), exponent);
}

#endif
