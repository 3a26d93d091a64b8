/* Activations as ranges to clamp to. */
#ifndef KARAT_CORE_ACTIVATION_H
#define KARAT_CORE_ACTIVATION_H

#include "core/config.h"
#include <karat/quantize.h>

typedef struct karat_real_range {
    float low;
    float high;
} karat_real_range;

typedef struct karat_stored_range {
    int32_t low;
    int32_t high;
} karat_stored_range;

karat_real_range karat_activation_real_range(karat_activation activation);

/* In the stored values of y, which is quantized per tensor; within its dtype. */
karat_stored_range karat_activation_stored_range(karat_activation activation,
                                                 const karat_tensor *y);

/* Every backend clamps in exactly this way: NaN passes on, and so does -0 when low is +0. */
KARAT_INLINE float karat_clamp_real(float x, karat_real_range range) {
    const float raised = x < range.low ? range.low : x;
    return raised > range.high ? range.high : raised;
}

#endif
