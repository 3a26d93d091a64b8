/* Fixed-point add, sub and mul, with each rescaling in three instructions. */
#include "backends/armv7em/kernels.h"
#include "backends/armv7em/linear/clamp.h"
#include "backends/armv7em/scaler.h"
#include "backends/portable/map/fixed.h"

/* One input of an add has the larger scale, and so is just halved: it is the `large` one. */
typedef struct terms {
    const void *large;
    const void *small;
    int32_t large_offset; /* minus each zero point, times its factor */
    int32_t small_offset;
    karat_m4_scaler small_by;
} terms;

typedef enum operation { ADDS, SUBTRACTS_SMALL, SUBTRACTS_LARGE, MULTIPLIES } operation;

typedef struct variant {
    operation operation;
    size_t bytes;
    bool single_rounding;
} variant;

KARAT_INLINE int32_t headroom_for(size_t bytes) {
    return bytes == 1 ? 1 << 20 : 1 << 15;
}

KARAT_INLINE int32_t combine(const terms *in, int32_t large, int32_t small, variant as) {
    if (as.operation == MULTIPLIES) {
        return (int32_t)((uint32_t)(large + in->large_offset) *
                         (uint32_t)(small + in->small_offset));
    }
    const int32_t headroom = headroom_for(as.bytes);
    const int32_t halved =
        in->large_offset + large * (as.operation == SUBTRACTS_LARGE ? -headroom / 2 : headroom / 2);
    const int32_t raised = in->small_offset + small * headroom;
    return as.operation == SUBTRACTS_SMALL
               ? halved - karat_m4_add_scaled(0, raised, in->small_by, as.single_rounding)
               : karat_m4_add_scaled(halved, raised, in->small_by, as.single_rounding);
}

KARAT_INLINE void run_as(terms in, karat_fixed_output output, int8_t *y, size_t n, variant as) {
    const karat_m4_scaler by = karat_m4_scaler_for(output.by);
    const int8_t *large = in.large;
    const int8_t *small = in.small;
    /* Only the usual operations repay the flash for a longer loop. */
    const bool usual = !as.single_rounding && (as.operation == ADDS || as.operation == MULTIPLIES);
#pragma GCC unroll 2
    for (size_t step = usual ? 4 : 1; step > 0; step /= 4) {
        for (const int8_t *end = y + n / step * step * as.bytes; y != end;) {
#pragma GCC unroll 4
            for (size_t i = 0; i < step; i++) {
                int32_t pair[] = {karat_m4_element(large, i, as.bytes),
                                  karat_m4_element(small, i, as.bytes)};
                __asm__("" : "+r"(pair[0]), "+r"(pair[1])); /* keeps the loads side by side */
                const int32_t value = karat_m4_add_scaled(
                    output.zero_point, combine(&in, pair[0], pair[1], as), by, as.single_rounding);
                karat_m4_set_element(y, i, karat_m4_saturate(value, as.bytes), as.bytes);
            }
            large += step * as.bytes;
            small += step * as.bytes;
            y += step * as.bytes;
        }
        n %= step;
    }
}

KARAT_INLINE void run(const terms *in, const karat_fixed_output *output, const karat_strip *strip,
                      operation what, size_t bytes) {
    if (output->rule == KARAT_REQUANTIZE_SINGLE_ROUNDING) {
        run_as(*in, *output, strip->out, strip->n, (variant){what, bytes, true});
    } else {
        run_as(*in, *output, strip->out, strip->n, (variant){what, bytes, false});
    }
    karat_m4_clamp(strip->out, strip->n * bytes, output->range, bytes);
}

KARAT_INLINE void add(const karat_fixed_binary_params *params, const karat_strip *strip,
                      size_t bytes, karat_strip_loop *portable) {
    const bool swapped = !karat_is_half(params->a.by);
    const karat_fixed_input *large = swapped ? &params->b : &params->a;
    const karat_fixed_input *small = swapped ? &params->a : &params->b;
    if (!karat_is_half(large->by) || !(karat_m4_is_small(small->by) || karat_is_half(small->by)) ||
        !karat_m4_is_small(params->y.by) || params->left_shift != (bytes == 1 ? 20 : 15)) {
        portable(params, strip);
        return;
    }
    const terms in = {
        .large = strip->in[swapped],
        .small = strip->in[!swapped],
        .large_offset =
            large->zero_point * (params->subtract && swapped ? 1 : -1) * (headroom_for(bytes) / 2),
        .small_offset = -small->zero_point * headroom_for(bytes),
        .small_by = karat_m4_scaler_for(small->by),
    };
    if (!params->subtract) {
        run(&in, &params->y, strip, ADDS, bytes);
    } else if (swapped) {
        run(&in, &params->y, strip, SUBTRACTS_LARGE, bytes);
    } else {
        run(&in, &params->y, strip, SUBTRACTS_SMALL, bytes);
    }
}

KARAT_INLINE void multiply(const karat_fixed_binary_params *params, const karat_strip *strip,
                           size_t bytes, karat_strip_loop *portable) {
    if (!karat_m4_is_small(params->y.by)) {
        portable(params, strip);
        return;
    }
    const terms in = {.large = strip->in[0],
                      .small = strip->in[1],
                      .large_offset = -params->a.zero_point,
                      .small_offset = -params->b.zero_point};
    run(&in, &params->y, strip, MULTIPLIES, bytes);
}

void karat_armv7em_add_s8(const void *params, const karat_strip *strip) {
    add(params, strip, sizeof(int8_t), karat_fixed_add_s8);
}

void karat_armv7em_add_s16(const void *params, const karat_strip *strip) {
    add(params, strip, sizeof(int16_t), karat_fixed_add_s16);
}

void karat_armv7em_mul_s8(const void *params, const karat_strip *strip) {
    multiply(params, strip, sizeof(int8_t), karat_fixed_mul_s8);
}

void karat_armv7em_mul_s16(const void *params, const karat_strip *strip) {
    multiply(params, strip, sizeof(int16_t), karat_fixed_mul_s16);
}

KARAT_MAP_KERNEL(karat_add_s8_armv7em, karat_armv7em_add_s8, KARAT_ON_STORED)
KARAT_MAP_KERNEL(karat_add_s16_armv7em, karat_armv7em_add_s16, KARAT_ON_S16)
KARAT_MAP_KERNEL(karat_mul_s8_armv7em, karat_armv7em_mul_s8, KARAT_ON_STORED)
KARAT_MAP_KERNEL(karat_mul_s16_armv7em, karat_armv7em_mul_s16, KARAT_ON_S16)
