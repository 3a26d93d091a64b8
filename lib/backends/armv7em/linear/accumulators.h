/* From a channel's bias to its output, for the kernels that do not requantize in their loop. */
#ifndef KARAT_ARMV7EM_ACCUMULATORS_H
#define KARAT_ARMV7EM_ACCUMULATORS_H

#include "backends/armv7em/dsp.h"
#include "backends/armv7em/linear/layer.h"

/* So many products of an int16 and an int8 fit 32 bits; a multiple of 4. */
enum { KARAT_M4_SAFE_DEPTH = 508 };

/* Starts the next of the `left` channels, as many as go at once. */
void karat_m4_begin_sums(const karat_m4_layer *layer, karat_m4_accumulators *acc,
                         const karat_m4_channel *channels, size_t left);

/* Moves the sums into `carried`, before they can overflow. Only for 64-bit accumulators. */
void karat_m4_carry_sums(karat_m4_accumulators *acc);

/* Takes out the weights' zero points, given the sum of the values that the weights multiplied. */
void karat_m4_center_sums(const karat_m4_layer *layer, karat_m4_accumulators *acc, int64_t x_sum);

/* Writes the outputs. Those of a quick layer still need karat_m4_activate. */
typedef void karat_m4_finish(const karat_m4_layer *layer, const karat_m4_accumulators *acc,
                             void *y);
karat_m4_finish karat_m4_finish_s8, karat_m4_finish_s16;

/* Callers name the scaling as a constant, so that each gets a loop of its own. */
typedef enum karat_m4_scaling {
    KARAT_M4_QUICK_DOUBLE,
    KARAT_M4_QUICK_SINGLE,
    KARAT_M4_ANY_MULTIPLIER,
    KARAT_M4_WIDE,
} karat_m4_scaling;

/* A copy that stores to y cannot alias, and so stays in registers. */
typedef struct karat_m4_output {
    int32_t zero_point;
    karat_stored_range range; /* less the zero point */
    bool single_rounding;
} karat_m4_output;

KARAT_INLINE karat_m4_output karat_m4_output_of(const karat_fixed_layer *layer) {
    const int32_t zero_point = layer->y_zero_point;
    return (karat_m4_output){zero_point,
                             {layer->range.low - zero_point, layer->range.high - zero_point},
                             layer->single_rounding};
}

int32_t karat_m4_scale(int32_t acc, karat_multiplier by, bool single_rounding);

/* The accumulator is sum + carried, and only KARAT_M4_WIDE takes its high half. */
KARAT_INLINE void karat_m4_store(karat_m4_scaling scaling, size_t bytes, const karat_m4_output *out,
                                 const karat_m4_channel *channel, uint32_t sum, uint64_t carried,
                                 void *y) {
    const int32_t acc = (int32_t)(sum + (uint32_t)carried);
    int32_t value = 0;
    if (scaling == KARAT_M4_QUICK_DOUBLE || scaling == KARAT_M4_QUICK_SINGLE) {
        int32_t t = scaling == KARAT_M4_QUICK_SINGLE ? karat_smmla(acc, channel->doubled, acc)
                                                     : karat_smmlar(acc, channel->doubled, acc);
        if (scaling == KARAT_M4_QUICK_DOUBLE && bytes == 2) {
            t += t >> 31;
        }
        value = karat_m4_saturate(karat_smmlar(t, channel->power, out->zero_point), bytes);
    } else {
        const karat_multiplier by = {(int32_t)((uint32_t)channel->doubled >> 1), channel->shift};
        value = scaling == KARAT_M4_WIDE
                    ? karat_scale_wide((int64_t)(carried + (uint64_t)(int32_t)sum), by)
                    : karat_m4_scale(acc, by, out->single_rounding);
        value = KARAT_CLAMP(value, out->range.low, out->range.high) + out->zero_point;
    }
    karat_m4_set_element(y, 0, value, bytes);
}

#endif
