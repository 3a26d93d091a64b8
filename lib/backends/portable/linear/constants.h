/* What validation needs of a layer's scales and bias, beyond kernels/linear.h. */
#ifndef KARAT_KERNELS_LINEAR_CONSTANTS_H
#define KARAT_KERNELS_LINEAR_CONSTANTS_H

#include "core/linear.h"

karat_status karat_linear_find_multiplier(const karat_linear *layer, size_t channel,
                                          karat_multiplier *multiplier);

/* Whether a fixed-point layer's bias, if it has one, can be added as it is stored. */
bool karat_linear_bias_is_stored(const karat_linear *layer);

/* The real bias over the accumulator's scale, in float32, rounded half away from zero. */
int64_t karat_linear_rescale_bias(const karat_linear *layer, size_t channel);

#endif
