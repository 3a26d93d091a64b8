/* The exponential of the real softmax, over math/lanes.h's vectors or its single floats. */
#ifndef KARAT_PORTABLE_SOFTMAX_EXPONENTIAL_H
#define KARAT_PORTABLE_SOFTMAX_EXPONENTIAL_H

#include "math/lanes.h"

/*
 * e^d * 2^64, for d <= 0 or NaN. The factor cancels against that of the sum, and keeps every term
 * normal, so there is no rare case to test for. Below -110 a probability rounds to 0 anyway.
 *
 * With d = k ln 2 + r, e^r is 1 + r p(r). The terms of p minimise the largest relative error
 * (Lawson's iteration), which is 9.4e-8 before rounding. Taking ln 2 as one float adds
 * 2.7e-9 |d|, a twentieth of what rounding d itself does.
 */
KARAT_INLINE vf32 softmax_weight(vf32 d) {
    static const float terms[] = {0x1.fffff6p-1F, 0x1.fffdc2p-2F, 0x1.555a7p-3F, 0x1.573b4cp-5F,
                                  0x1.0fa77cp-7F};
    const float biased_shift = INTEGER_SHIFT + 127 + 64;
    const vf32 held = vf32_raise_to(d, vf32_splat(-110.0F));
    const vf32 shifted = vf32_fma_by(held, 0x1.715476p0F, vf32_splat(biased_shift));
    const vf32 power = vf32_from_bits(vf32_bits(shifted) << 23);
    const vf32 r = vf32_fma_by(shifted - biased_shift, -0x1.62e43p-1F, held);
    return vf32_fma(vf32_polynomial(r, terms, KARAT_COUNT_OF(terms)), r * power, power);
}

#endif
