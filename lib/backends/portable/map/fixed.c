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

KARAT_INLINE int32_t add(const karat_fixed_binary_params *params, int32_t a, int32_t b) {
    a = to_common_scale(params, &params->a, a);
    b = to_common_scale(params, &params->b, b);
    return finish(&params->y, params->subtract ? a - b : a + b);
}

KARAT_INLINE void add_as(karat_dtype dtype, const karat_fixed_binary_params *params,
                         karat_strip strip) {
    for (size_t i = 0; i < strip.n; i++) {
        karat_store_fixed(dtype, strip.out, i,
                          add(params, karat_load_fixed(dtype, strip.in[0], i),
                              karat_load_fixed(dtype, strip.in[1], i)));
    }
}

/*
 * The int8 add is nearly one linear sum, a * A + b * B + C, here in steps of 2^-19. A and B are
 * each rounded by half a step, for at most 255 values, and the exact form's own roundings come to
 * 10 steps. So only a sum within 266 steps of a tie needs the exact form and its long
 * multiplications.
 */
enum { STEP_BITS = 19, DOUBT = 512, FEWEST_ESTIMATED = 4 };

static int32_t steps_for(karat_multiplier input, karat_multiplier y) {
    const int32_t shift = 31 - 20 - STEP_BITS - input.shift - y.shift;
    return shift > 31 ? 0 : karat_shift_right_rounding(karat_multiply_q31(input.m, y.m), shift);
}

/* The sum could overflow if y's scale were under a quarter of an input's. */
static bool has_estimate(const karat_fixed_binary_params *params) {
    return params->left_shift == 20 && params->y.by.shift <= -17 &&
           (params->a.by.shift < 0 || karat_is_half(params->a.by)) &&
           (params->b.by.shift < 0 || karat_is_half(params->b.by));
}

KARAT_NOINLINE static int32_t add_exactly(const karat_fixed_binary_params *params, int32_t a,
                                          int32_t b) {
    return add(params, a, b);
}

static void add_by_estimate(const karat_fixed_binary_params *params, const int8_t *a,
                            const int8_t *b, int8_t *y, size_t n) {
    const int32_t of_a = steps_for(params->a.by, params->y.by);
    const int32_t of_b = steps_for(params->b.by, params->y.by) * (params->subtract ? -1 : 1);
    const int32_t start = (2 * params->y.zero_point + 1) * (1 << (STEP_BITS - 1)) + DOUBT -
                          params->a.zero_point * of_a - params->b.zero_point * of_b;
    const karat_stored_range range = params->y.range;
    for (size_t i = 0; i < n; i++) {
        const int32_t sum = start + a[i] * of_a + b[i] * of_b;
        const bool sure = (sum & ((1 << STEP_BITS) - 2 * DOUBT)) != 0;
        y[i] = (int8_t)(__builtin_expect(sure, true)
                            ? KARAT_CLAMP(sum >> STEP_BITS, range.low, range.high)
                            : add_exactly(params, a[i], b[i]));
    }
}

void karat_fixed_add_s8(const void *params, const karat_strip *strip) {
    if (!KARAT_HAVE_ARMV7EM && strip->n >= FEWEST_ESTIMATED && has_estimate(params)) {
        add_by_estimate(params, strip->in[0], strip->in[1], strip->out, strip->n);
    } else {
        add_as(KARAT_INT8, params, *strip);
    }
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
