/* sigmoid and tanh; prelu, squared_difference, div and the comparisons; in fixed point. */
#include "backends/portable/map/fixed.h"
#include "core/element.h"
#include "math/fixed_point.h"

static void sigmoid(const void *params, const karat_strip *strip) {
    const karat_sigmoid_input input = ((const karat_logistic_params *)params)->input;
    const int16_t *x = strip->in[0];
    for (int16_t *y = strip->out, *const end = y + strip->n; y != end;) {
        *y++ = (int16_t)karat_sigmoid_q15(karat_sigmoid_argument(input, *x++));
    }
}

static void hyperbolic_tangent(const void *params, const karat_strip *strip) {
    const karat_sigmoid_input input = ((const karat_logistic_params *)params)->input;
    const int16_t *x = strip->in[0];
    for (int16_t *y = strip->out, *const end = y + strip->n; y != end;) {
        *y++ = (int16_t)karat_tanh_q15(karat_sigmoid_argument(input, *x++));
    }
}

KARAT_INLINE void prelu_as(karat_dtype dtype, karat_fixed_binary_params params, karat_strip strip) {
    for (size_t i = 0; i < strip.n; i++) {
        const int32_t x = karat_load_fixed(dtype, strip.in[0], i) - params.a.zero_point;
        int32_t scaled = 0;
        if (x >= 0) {
            scaled = karat_scale(x, params.y.by, params.y.rule);
        } else {
            const int32_t alpha = karat_load_fixed(dtype, strip.in[1], i) - params.b.zero_point;
            scaled =
                karat_scale((int32_t)((uint32_t)x * (uint32_t)alpha), params.b.by, params.y.rule);
        }
        karat_store_fixed(dtype, strip.out, i, karat_fixed_place(&params.y, scaled));
    }
}

static void prelu_s8(const void *params, const karat_strip *strip) {
    prelu_as(KARAT_INT8, *(const karat_fixed_binary_params *)params, *strip);
}

static void prelu_s16(const void *params, const karat_strip *strip) {
    prelu_as(KARAT_INT16, *(const karat_fixed_binary_params *)params, *strip);
}

KARAT_INLINE void square_as(karat_dtype dtype, karat_fixed_binary_params params,
                            karat_strip strip) {
    const int32_t lift = 1 << params.left_shift;
    for (size_t i = 0; i < strip.n; i++) {
        const int32_t a = karat_load_fixed(dtype, strip.in[0], i) - params.a.zero_point;
        const int32_t b = karat_load_fixed(dtype, strip.in[1], i) - params.b.zero_point;
        const uint32_t gap = (uint32_t)(karat_scale(a * lift, params.a.by, params.y.rule) -
                                        karat_scale(b * lift, params.b.by, params.y.rule));
        karat_store_fixed(dtype, strip.out, i, karat_fixed_finish(&params.y, (int32_t)(gap * gap)));
    }
}

static void square_s8(const void *params, const karat_strip *strip) {
    square_as(KARAT_INT8, *(const karat_fixed_binary_params *)params, *strip);
}

static void square_s16(const void *params, const karat_strip *strip) {
    square_as(KARAT_INT16, *(const karat_fixed_binary_params *)params, *strip);
}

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

/* The real value, with 8 bits behind the point. */
static int32_t in_256ths(const karat_fixed_input *input, karat_requantize rule, int32_t stored) {
    return karat_scale((stored - input->zero_point) * 256, input->by, rule);
}

static void compare(const void *params, const karat_strip *strip) {
    const karat_fixed_binary_params *const test = params;
    for (size_t i = 0; i < strip->n; i++) {
        const int32_t a = in_256ths(&test->a, test->y.rule, ((const int8_t *)strip->in[0])[i]);
        const int32_t b = in_256ths(&test->b, test->y.rule, ((const int8_t *)strip->in[1])[i]);
        ((uint8_t *)strip->out)[i] = test->truths >> ((a >= b) + (a > b)) & 1;
    }
}

KARAT_MAP_KERNEL(karat_sigmoid_s16_portable, sigmoid, KARAT_ON_STORED)
KARAT_MAP_KERNEL(karat_tanh_s16_portable, hyperbolic_tangent, KARAT_ON_STORED)
KARAT_MAP_KERNEL(karat_prelu_s8_portable, prelu_s8, KARAT_ON_STORED)
KARAT_MAP_KERNEL(karat_prelu_s16_portable, prelu_s16, KARAT_ON_S16)
KARAT_MAP_KERNEL(karat_squared_difference_s8_portable, square_s8, KARAT_ON_STORED)
KARAT_MAP_KERNEL(karat_squared_difference_s16_portable, square_s16, KARAT_ON_S16)
KARAT_MAP_KERNEL(karat_div_s8_portable, divide, KARAT_ON_STORED)
KARAT_MAP_KERNEL(karat_compare_s8_portable, compare, karat_write_bits, KARAT_READS(NULL))
