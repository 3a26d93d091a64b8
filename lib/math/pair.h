/* Numbers of about 44 bits, each the sum of two floats. */
#ifndef KARAT_MATH_PAIR_H
#define KARAT_MATH_PAIR_H

#include "math/lanes.h"

/* `lo` is small beside `hi`, but unless the pair is tidy it may be more than half an ULP of it. */
typedef struct pair {
    vf32 hi, lo;
} pair;

KARAT_INLINE pair pair_splat(const float parts[2]) {
    return (pair){vf32_splat(parts[0]), vf32_splat(parts[1])};
}

KARAT_INLINE vf32 pair_round(pair x) {
    return x.hi + x.lo;
}

KARAT_INLINE pair pair_select(vs32 mask, pair yes, pair no) {
    return (pair){vf32_select(mask, yes.hi, no.hi), vf32_select(mask, yes.lo, no.lo)};
}

KARAT_INLINE pair pair_negate(pair x) {
    return (pair){-x.hi, -x.lo};
}

KARAT_INLINE pair pair_flip_by(pair x, vf32 sign) {
    return (pair){vf32_flip_by(x.hi, sign), vf32_flip_by(x.lo, sign)};
}

/* a + b exactly (Knuth). */
KARAT_INLINE pair pair_sum(vf32 a, vf32 b) {
    const vf32 sum = a + b;
    const vf32 b_kept = sum - a;
    return (pair){sum, (a - (sum - b_kept)) + (b - b_kept)};
}

/* The same, quicker, where `large` is 0 or has at least the exponent of `small` (Dekker). */
KARAT_INLINE pair pair_ordered_sum(vf32 large, vf32 small) {
    const vf32 sum = large + small;
    return (pair){sum, (large - sum) + small};
}

KARAT_INLINE pair pair_tidy(pair x) {
    return pair_ordered_sum(x.hi, x.lo);
}

/* a * b exactly. */
KARAT_INLINE pair pair_product(vf32 a, vf32 b) {
    const vf32 product = a * b;
    return (pair){product, vf32_fma(a, b, -product)};
}

/* a * b + c, where that is between c / 2 and 2 c. */
KARAT_INLINE pair pair_fma(vf32 a, vf32 b, vf32 c) {
    const vf32 sum = vf32_fma(a, b, c);
    return (pair){sum, vf32_fma(a, b, c - sum)};
}

KARAT_INLINE pair pair_add(pair a, pair b) {
    const pair sum = pair_sum(a.hi, b.hi);
    return (pair){sum.hi, sum.lo + (a.lo + b.lo)};
}

KARAT_INLINE pair pair_subtract(pair a, pair b) {
    return pair_add(a, pair_negate(b));
}

KARAT_INLINE pair pair_ordered_add(pair large, pair small) {
    const pair sum = pair_ordered_sum(large.hi, small.hi);
    return (pair){sum.hi, sum.lo + (large.lo + small.lo)};
}

KARAT_INLINE pair pair_times(pair a, vf32 b) {
    const pair product = pair_product(a.hi, b);
    return (pair){product.hi, vf32_fma(a.lo, b, product.lo)};
}

KARAT_INLINE pair pair_multiply(pair a, pair b) {
    const pair product = pair_times(a, b.hi);
    return (pair){product.hi, vf32_fma(a.hi, b.lo, product.lo)};
}

KARAT_INLINE pair pair_square(pair x) {
    const pair square = pair_product(x.hi, x.hi);
    return (pair){square.hi, vf32_fma(x.hi + x.hi, x.lo, square.lo)};
}

/* 1 / x */
KARAT_INLINE pair pair_inverse(vf32 x) {
    const vf32 inverse = 1.0F / x;
    return (pair){inverse, inverse * vf32_fma(-inverse, x, vf32_splat(1.0F))};
}

/* a / b, with one division. */
KARAT_INLINE pair pair_divide(pair a, pair b) {
    const vf32 inverse = 1.0F / b.hi;
    const vf32 quotient = a.hi * inverse;
    const vf32 left = vf32_fma(-quotient, b.hi, a.hi) + vf32_fma(-quotient, b.lo, a.lo);
    return (pair){quotient, left * inverse};
}

/* Coefficients from the constant up. The first `pairs` have low parts and are added exactly. */
typedef struct pair_terms {
    const float *terms, *lows;
    size_t count, pairs;
} pair_terms;

#define PAIR_TERMS(terms, lows)                                                                    \
    ((pair_terms){terms, lows, KARAT_COUNT_OF(terms), KARAT_COUNT_OF(lows)})

/* `x_lo` is NULL where x is exact. Each step of Horner's rule must suit pair_fma. */
KARAT_INLINE pair pair_polynomial(vf32 x, const vf32 *x_lo, pair_terms of) {
    pair sum = {vf32_polynomial(x, of.terms + of.pairs, of.count - of.pairs), vf32_splat(0.0F)};
#pragma GCC unroll 8
    for (size_t k = of.pairs; k > 0; k--) {
        const pair next = pair_fma(sum.hi, x, vf32_splat(of.terms[k - 1]));
        vf32 lo = next.lo + of.lows[k - 1];
        lo = x_lo != NULL ? vf32_fma(sum.hi, *x_lo, lo) : lo;
        lo = k < of.pairs ? vf32_fma(sum.lo, x, lo) : lo;
        sum = (pair){next.hi, lo};
    }
    return sum;
}

#endif
