/* From one accumulator to one stored output, under any rule. */
#ifndef KARAT_KERNELS_LINEAR_REQUANTIZE_H
#define KARAT_KERNELS_LINEAR_REQUANTIZE_H

#include "core/linear.h"

typedef struct karat_requantizer {
    karat_requantize rule;
    bool wide;
    karat_dtype dtype;
    int32_t zero_point;
    karat_stored_range range; /* less the zero point */
} karat_requantizer;

typedef struct karat_fixed_channel {
    int64_t bias;
    union {
        karat_multiplier multiplier;
        float f32;
        double f64;
    } factor; /* as the rule has it */
} karat_fixed_channel;

karat_requantizer karat_requantizer_of(const karat_linear *layer);
karat_fixed_channel karat_fixed_channel_of(const karat_linear *layer, size_t channel);

/* `sum` is the products' and wraps; the bias is added here. */
int32_t karat_requantize_sum(const karat_requantizer *how, const karat_fixed_channel *channel,
                             uint64_t sum);

#endif
