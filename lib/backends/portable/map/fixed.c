#include "backends/portable/map/fixed.h"

#include "core/element.h"

KARAT_NOINLINE static int32_t scale_out_of_line(int32_t x, karat_multiplier by,
                                                karat_requantize rule) {
    return karat_scale(x, by, rule);
}

/* Beside the DSP kernels, add and mul are only a rare fallback, and had better be small. */
KARAT_INLINE int32_t scale(int32_t x, karat_multiplier by, karat_requantize rule) {
    return KARAT_HAVE_ARMV7EM ? scale_out_of_line(x, by, rule) : karat_scale(x, by, rule);
}

KARAT_INLINE int32_t finish(const karat_fixed_output *y, int32_t x) {
    return karat_fixed_place(y, scale(x, y->by, y->rule));
}

KARAT_INLINE int32_t to_common_scale(const karat_fixed_binary_params *params,
                                     const karat_fixed_input *input, int32_t stored) {
    const int32_t raised = (stored - input->zero_point) * (1 << params->left_shift);
    /* The input with the larger scale is just halved, and has no bit to lose. */
    return karat_is_half(input->by) && params->left_shift > 0
               ? raised >> 1
               : scale(raised, input->by, params->y.rule);
}

KARAT_INLINE void add_as(karat_dtype dtype, const karat_fixed_binary_params *params,
                         karat_strip strip) {
    for (size_t i = 0; i < strip.n; i++) {
        const int32_t a =
            to_common_scale(params, &params->a, karat_load_fixed(dtype, strip.in[0], i));
        const int32_t b =
            to_common_scale(params, &params->b, karat_load_fixed(dtype, strip.in[1], i));
        karat_store_fixed(dtype, strip.out, i,
                          finish(&params->y, params->subtract ? a - b : a + b));
    }
}

void karat_fixed_add_s8(const void *params, const karat_strip *strip) {
    add_as(KARAT_INT8, params, *strip);
}

void karat_fixed_add_s16(const void *params, const karat_strip *strip) {
    add_as(KARAT_INT16, params, *strip);
}

KARAT_INLINE void mul_as(karat_dtype dtype, const karat_fixed_binary_params *params,
                         karat_strip strip) {
    for (size_t i = 0; i < strip.n; i++) {
        const int32_t a = karat_load_fixed(dtype, strip.in[0], i) - params->a.zero_point;
        const int32_t b = karat_load_fixed(dtype, strip.in[1], i) - params->b.zero_point;
        karat_store_fixed(dtype, strip.out, i,
                          finish(&params->y, (int32_t)((uint32_t)a * (uint32_t)b)));
    }
}

void karat_fixed_mul_s8(const void *params, const karat_strip *strip) {
    mul_as(KARAT_INT8, params, *strip);
}

void karat_fixed_mul_s16(const void *params, const karat_strip *strip) {
    mul_as(KARAT_INT16, params, *strip);
}

KARAT_INLINE void rescale_as(karat_dtype dtype, const karat_fixed_rescale_params *params,
                             karat_strip strip) {
    for (size_t i = 0; i < strip.n; i++) {
        const int32_t x = karat_load_fixed(dtype, strip.in[0], i) - params->zero_point;
        int32_t scaled = karat_scale(x, x < 0 ? params->below_zero : params->y.by, params->y.rule);
        if (x < 0 && params->negate_below_zero) {
            scaled = -KARAT_MAX(scaled, -INT32_MAX);
        }
        karat_store_fixed(dtype, strip.out, i, karat_fixed_place(&params->y, scaled));
    }
}

void karat_fixed_rescale_s8(const void *params, const karat_strip *strip) {
    rescale_as(KARAT_INT8, params, *strip);
}

void karat_fixed_rescale_s16(const void *params, const karat_strip *strip) {
    rescale_as(KARAT_INT16, params, *strip);
}

KARAT_MAP_KERNEL(karat_add_s8_portable, KARAT_MAP_VECTOR_OR(fixed_add_s8, karat_fixed_add_s8),
                 KARAT_ON_STORED)
KARAT_MAP_KERNEL(karat_add_s16_portable, KARAT_MAP_VECTOR_OR(fixed_add_s16, karat_fixed_add_s16),
                 KARAT_ON_S16)
KARAT_MAP_KERNEL(karat_mul_s8_portable, KARAT_MAP_VECTOR_OR(fixed_mul_s8, karat_fixed_mul_s8),
                 KARAT_ON_STORED)
KARAT_MAP_KERNEL(karat_mul_s16_portable, KARAT_MAP_VECTOR_OR(fixed_mul_s16, karat_fixed_mul_s16),
                 KARAT_ON_S16)
KARAT_MAP_KERNEL(karat_rescale_s8_portable,
                 KARAT_MAP_VECTOR_OR(fixed_rescale_s8, karat_fixed_rescale_s8), KARAT_ON_STORED)
KARAT_MAP_KERNEL(karat_rescale_s16_portable,
                 KARAT_MAP_VECTOR_OR(fixed_rescale_s16, karat_fixed_rescale_s16), KARAT_ON_S16)
