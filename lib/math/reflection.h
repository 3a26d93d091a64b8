/* What the gamma family needs for negative arguments. tools/math-coefficients prints the terms. */
#ifndef KARAT_MATH_REFLECTION_H
#define KARAT_MATH_REFLECTION_H

#include "math/pair.h"
#include "math/precise.h"

/* sin(pi a) / (pi a) in a^2: minimax on |a| <= 1/2. */
static const float sine_terms[] = {1.0F,       -1.644934F,    0.8117424F,    -0.19075179F,
                                   0.0261475F, -0.002344029F, 0.00014242406F};
static const float sine_lows[] = {-5.0737192e-14F, -8.63909e-09F, -9.446339e-10F, -2.7808107e-09F};

/* sin(pi a) / pi to 35 bits, for |a| <= 1/2. */
KARAT_INLINE pair sine_over_pi(pair a) {
    const pair square = pair_square(a);
    const pair ratio = pair_polynomial(square.hi, &square.lo, PAIR_TERMS(sine_terms, sine_lows));
    return pair_multiply(ratio, a);
}

/*
 * A reflection is a difference of terms that are good to about 2^-34 of `scale`. Where it is below
 * this share of that, beside a root, too few bits are left.
 */
#define CANCELLED 0x1p-9F

static KARAT_NOINLINE vf32 redo_precisely(vs32 hard, int32_t order, vf32 x, vf32 y) {
    int32_t hards[LANES];
    float arguments[LANES];
    float results[LANES];
    vs32_store(hards, hard);
    vf32_store(arguments, x);
    vf32_store(results, y);
    for (size_t lane = 0; lane < LANES; lane++) {
        if (hards[lane] != 0) {
            results[lane] = karat_precise_gamma(order, arguments[lane]);
        }
    }
    return vf32_load(results);
}

/* y, with karat_precise_gamma's results in the lanes that are hard. */
KARAT_INLINE vf32 settle_hard_lanes(vs32 hard, int32_t order, vf32 x, vf32 y) {
    return RARELY(vs32_any(hard)) ? redo_precisely(hard, order, x, y) : y;
}

/* y, with NaN at the poles below 0 and the infinity of -1 / x at 0, as for every even order. */
KARAT_INLINE vf32 put_odd_poles(vs32 pole, vf32 x, vf32 y) {
    const vf32 at_zero = vf32_flip_by(vf32_splat(-KARAT_INFINITY), x);
    return vf32_select(x == 0.0F, at_zero, vf32_put(pole, KARAT_NAN, y));
}

#endif
