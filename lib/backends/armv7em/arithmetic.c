/* Fixed-point add, sub and mul, with each rescaling in three instructions. */
#include "backends/armv7em/dsp.h"
#include "backends/armv7em/kernels.h"
#include "backends/armv7em/linear/clamp.h"
#include "backends/portable/map/fixed.h"

/* A factor m * 2^(-n - 31) below one half: 2m - 2^32, and -2^(32 - n), which fits from n = 1. */
typedef struct scaler {
    int32_t doubled;
    int32_t power;
} scaler;

KARAT_INLINE bool is_small(karat_multiplier by) {
    return by.shift < 0 && by.m >= 1 << 30;
}

KARAT_INLINE bool is_half(karat_multiplier by) {
    return by.shift == 0 && by.m == 1 << 30;
}

KARAT_INLINE scaler scaler_for(karat_multiplier by) {
    if (is_half(by)) {
        /* Just under one half rounds every even number as one half does. */
        by = (karat_multiplier){INT32_MAX, -1};
    }
    return (scaler){(int32_t)((uint32_t)by.m << 1), INT32_MIN >> (-by.shift - 1)};
}

KARAT_INLINE int32_t add_scaled(int32_t sum, int32_t value, scaler by, bool single_rounding) {
    if (single_rounding) {
        return karat_smmlar(-karat_smmla(value, by.doubled, value), by.power, sum);
    }
    const int32_t t = karat_smmlar(value, by.doubled, value);
    return karat_smmlar((int32_t)((uint32_t)t >> 31) - t, by.power, sum);
}

/* One input of an add has the larger scale, and so is just halved: it is the `large` one. */
typedef struct terms {
    const void *large;
    const void *small;
    int32_t large_factor; /* with its sign */
    int32_t large_zero_point;
    int32_t small_zero_point;
    scaler small_by;
} terms;

typedef enum operation { ADDS_SMALL, SUBTRACTS_SMALL, MULTIPLIES } operation;

typedef struct variant {
    operation operation;
    size_t bytes;
    bool single_rounding;
} variant;

KARAT_INLINE int32_t combine(const terms *in, int32_t large, int32_t small, variant as) {
    if (as.operation == MULTIPLIES) {
        return (int32_t)((uint32_t)(large - in->large_zero_point) *
                         (uint32_t)(small - in->small_zero_point));
    }
    const int32_t headroom = as.bytes == 1 ? 1 << 20 : 1 << 15;
    const int32_t halved = (large - in->large_zero_point) * in->large_factor;
    const int32_t raised = (small - in->small_zero_point) * headroom;
    return as.operation == ADDS_SMALL
               ? add_scaled(halved, raised, in->small_by, as.single_rounding)
               : halved - add_scaled(0, raised, in->small_by, as.single_rounding);
}

KARAT_INLINE void run_as(terms in, karat_fixed_output output, void *y, size_t n, variant as) {
    const scaler by = scaler_for(output.by);
    for (size_t i = 0; i < n; i++) {
        const int32_t sum = combine(&in, karat_m4_element(in.large, i, as.bytes),
                                    karat_m4_element(in.small, i, as.bytes), as);
        const int32_t value = add_scaled(output.zero_point, sum, by, as.single_rounding);
        karat_m4_set_element(y, i, karat_m4_saturate(value, as.bytes), as.bytes);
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
    const bool swapped = !is_half(params->a.by);
    const karat_fixed_input *large = swapped ? &params->b : &params->a;
    const karat_fixed_input *small = swapped ? &params->a : &params->b;
    if (!is_half(large->by) || !(is_small(small->by) || is_half(small->by)) ||
        !is_small(params->y.by) || params->left_shift != (bytes == 1 ? 20 : 15)) {
        portable(params, strip);
        return;
    }
    const terms in = {
        .large = strip->in[swapped],
        .small = strip->in[!swapped],
        .large_factor = (params->subtract && swapped ? -1 : 1) * (1 << (params->left_shift - 1)),
        .large_zero_point = large->zero_point,
        .small_zero_point = small->zero_point,
        .small_by = scaler_for(small->by),
    };
    if (params->subtract && !swapped) {
        run(&in, &params->y, strip, SUBTRACTS_SMALL, bytes);
    } else {
        run(&in, &params->y, strip, ADDS_SMALL, bytes);
    }
}

KARAT_INLINE void multiply(const karat_fixed_binary_params *params, const karat_strip *strip,
                           size_t bytes, karat_strip_loop *portable) {
    if (!is_small(params->y.by)) {
        portable(params, strip);
        return;
    }
    const terms in = {.large = strip->in[0],
                      .small = strip->in[1],
                      .large_zero_point = params->a.zero_point,
                      .small_zero_point = params->b.zero_point};
    run(&in, &params->y, strip, MULTIPLIES, bytes);
}

static void add_s8(const void *params, const karat_strip *strip) {
    add(params, strip, sizeof(int8_t), karat_fixed_add_s8);
}

static void add_s16(const void *params, const karat_strip *strip) {
    add(params, strip, sizeof(int16_t), karat_fixed_add_s16);
}

static void mul_s8(const void *params, const karat_strip *strip) {
    multiply(params, strip, sizeof(int8_t), karat_fixed_mul_s8);
}

static void mul_s16(const void *params, const karat_strip *strip) {
    multiply(params, strip, sizeof(int16_t), karat_fixed_mul_s16);
}

KARAT_MAP_KERNEL(karat_add_s8_armv7em, add_s8, KARAT_ON_STORED)
KARAT_MAP_KERNEL(karat_add_s16_armv7em, add_s16, KARAT_ON_S16)
KARAT_MAP_KERNEL(karat_mul_s8_armv7em, mul_s8, KARAT_ON_STORED)
KARAT_MAP_KERNEL(karat_mul_s16_armv7em, mul_s16, KARAT_ON_S16)
