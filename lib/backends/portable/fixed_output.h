/* The last step of a fixed-point op with one multiplier: scale, add the zero point, clamp. */
#ifndef KARAT_PORTABLE_FIXED_OUTPUT_H
#define KARAT_PORTABLE_FIXED_OUTPUT_H

#include "core/activation.h"
#include "core/multiplier.h"
#include <karat/base.h>

typedef struct karat_fixed_output {
    karat_multiplier by;
    karat_requantize rule;
    int32_t zero_point;
    karat_stored_range range;
} karat_fixed_output;

/* Clamps first, so that the sum cannot overflow. */
KARAT_INLINE int32_t karat_fixed_place(const karat_fixed_output *output, int32_t scaled) {
    return KARAT_CLAMP(scaled, output->range.low - output->zero_point,
                       output->range.high - output->zero_point) +
           output->zero_point;
}

KARAT_INLINE int32_t karat_fixed_finish(const karat_fixed_output *output, int32_t acc) {
    return karat_fixed_place(output, karat_scale(acc, output->by, output->rule));
}

#endif
