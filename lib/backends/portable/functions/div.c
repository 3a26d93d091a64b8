#include "backends/portable/functions/fixed.h"
#include "math/fixed_point.h"

/* a times the reciprocal of a positive b, with all the bits that a has room for. */
KARAT_INLINE int32_t quotient(const karat_fixed_output *y, int32_t a, karat_multiplier reciprocal) {
    const int32_t room = __builtin_clrsb(a);
    const int32_t unscaled = karat_multiply_q31((int32_t)((uint32_t)a << room), reciprocal.m);
    return karat_scale_far(
        unscaled, (karat_multiplier){y->by.m, y->by.shift + reciprocal.shift - room}, y->rule);
}

/* Neighbours mostly share a divisor, as it is broadcast, so its reciprocal is kept. */
static void divide(const void *params, const karat_strip *strip) {
    const karat_fixed_binary_params *const fixed = params;
    int32_t divisor = 0;
    karat_multiplier reciprocal = {0, 0};
    for (size_t i = 0; i < strip->n; i++) {
        const int32_t a = ((const int8_t *)strip->in[0])[i] - fixed->a.zero_point;
        const int32_t b = ((const int8_t *)strip->in[1])[i] - fixed->b.zero_point;
        if (b != divisor && b != 0) {
            divisor = b;
            reciprocal = karat_fixed_reciprocal((uint32_t)KARAT_ABS(b));
        }
        const int32_t scaled = b == 0 ? a * 256 : quotient(&fixed->y, b < 0 ? -a : a, reciprocal);
        ((int8_t *)strip->out)[i] = (int8_t)karat_fixed_place(&fixed->y, scaled);
    }
}

KARAT_MAP_KERNEL(karat_div_s8_portable, divide, KARAT_ON_STORED)
