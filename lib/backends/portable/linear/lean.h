/*
 * Int8 layers for any 32-bit core, planned ahead of time. They sum in 32 bits, and their loops fit
 * the eight registers of a Cortex-M0.
 */
#ifndef KARAT_PORTABLE_LINEAR_LEAN_H
#define KARAT_PORTABLE_LINEAR_LEAN_H

#include "backends/portable/linear/geometry.h"
#include "core/kernel.h"

enum {
    KARAT_LEAN_BLOCK = 4,
    KARAT_LEAN_CHANNELS_AT_ONCE = 16,
    KARAT_LEAN_WEIGHT_OFFSET = 128,
    /* No sum of so many products overflows. */
    KARAT_LEAN_MOST_DEPTH = 1 << 16,
};

/* For double rounding by a shift below 0. */
typedef struct karat_lean_channel {
    uint32_t bias;
    int32_t multiplier;
    int32_t first_shift; /* to the right: all of it but the last bit */
} karat_lean_channel;

typedef struct karat_lean_layer {
    karat_fixed_layer fixed;
    const karat_lean_channel *channels;
    /* [block of output channels][depth][channel], each plus the offset: a Cortex-M0 loads unsigned
       bytes in half the instructions. The bias has taken in x's zero point. */
    const uint8_t *packed;
} karat_lean_layer;

/* A dense layer, or a convolution of one group, whose scratch holds a window. */
karat_kernel karat_conv_packed_s8_portable;

/* On weights where they lie. */
karat_kernel karat_depthwise_s8_portable;

/* Makes `count` outputs, at least one, from channel `first` on. `excess` comes off each sum. */
void karat_lean_finish(const karat_lean_layer *layer, size_t first, size_t count,
                       const int32_t *sums, int32_t excess, int8_t *y);

#endif
