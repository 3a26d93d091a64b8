/* From an accumulator to an output, in each of the forms that a layer can take. */
#ifndef KARAT_ARMV7EM_REQUANTIZE_H
#define KARAT_ARMV7EM_REQUANTIZE_H

#include "backends/armv7em/linear/layer.h"

/* Callers name the form as a constant, so that each gets a loop of its own. */
typedef enum karat_m4_form {
    KARAT_M4_QUICK_DOUBLE,
    KARAT_M4_QUICK_SINGLE,
    KARAT_M4_GENERAL,
    KARAT_M4_WIDE,
} karat_m4_form;

/* A copy that stores to y cannot alias, and so stays in registers. */
typedef struct karat_m4_ending {
    int32_t zero_point;
    karat_stored_range range; /* less the zero point */
    bool single_rounding;
} karat_m4_ending;

KARAT_INLINE karat_m4_ending karat_m4_ending_of(const karat_m4_layer *layer) {
    const int32_t zero_point = layer->y_zero_point;
    return (karat_m4_ending){zero_point,
                             {layer->range.low - zero_point, layer->range.high - zero_point},
                             layer->single_rounding};
}

KARAT_INLINE karat_multiplier karat_m4_multiplier(const karat_m4_channel *channel) {
    return (karat_multiplier){(int32_t)((uint32_t)channel->doubled >> 1), channel->shift};
}

/* The general form, for any multiplier. */
int32_t karat_m4_scale(int32_t acc, karat_multiplier by, bool single_rounding);

/* The accumulator is sum + carried, and only the wide form takes its high half. */
KARAT_INLINE void karat_m4_store(karat_m4_form form, size_t bytes, const karat_m4_ending *ending,
                                 const karat_m4_channel *channel, uint32_t sum, uint64_t carried,
                                 void *y) {
    const int32_t acc = (int32_t)(sum + (uint32_t)carried);
    int32_t value = 0;
    if (form == KARAT_M4_QUICK_DOUBLE || form == KARAT_M4_QUICK_SINGLE) {
        int32_t t = form == KARAT_M4_QUICK_SINGLE ? karat_smmla(acc, channel->doubled, acc)
                                                  : karat_smmlar(acc, channel->doubled, acc);
        if (form == KARAT_M4_QUICK_DOUBLE && bytes == 2) {
            t += t >> 31;
        }
        value = karat_m4_saturate(karat_smmlar(t, channel->power, ending->zero_point), bytes);
    } else {
        value = form == KARAT_M4_WIDE
                    ? karat_scale_wide((int64_t)(carried + (uint64_t)(int32_t)sum),
                                       karat_m4_multiplier(channel))
                    : karat_m4_scale(acc, karat_m4_multiplier(channel), ending->single_rounding);
        value = KARAT_CLAMP(value, ending->range.low, ending->range.high) + ending->zero_point;
    }
    karat_m4_set_element(y, 0, value, bytes);
}

#endif
