/* The accumulators of a few channels of one pixel, from their bias to their outputs. */
#ifndef KARAT_ARMV7EM_TALLY_H
#define KARAT_ARMV7EM_TALLY_H

#include "backends/armv7em/linear/layer.h"

enum {
    KARAT_M4_TALLY = 32,
    /* So many products of an int16 and an int8 fit 32 bits; a multiple of 4. */
    KARAT_M4_SAFE_DEPTH = 508,
};

/* Kernels add to `sums`. A 64-bit accumulator is that plus `carried`. */
typedef struct karat_m4_tally {
    uint32_t sums[KARAT_M4_TALLY];
    uint64_t carried[KARAT_M4_TALLY];
    const karat_m4_channel *channels;
    size_t count;
} karat_m4_tally;

void karat_m4_tally_begin(const karat_m4_layer *layer, karat_m4_tally *tally,
                          const karat_m4_channel *channels, size_t count);

/* Moves the sums into `carried`, before they can overflow. Only for 64-bit accumulators. */
void karat_m4_tally_carry(karat_m4_tally *tally);

/* Takes out the weights' zero points, given the sum of the values that the weights multiplied. */
void karat_m4_tally_center(const karat_m4_layer *layer, karat_m4_tally *tally, int64_t x_sum);

/* Writes the outputs. Those of a quick layer still need karat_m4_activate. */
typedef void karat_m4_finish(const karat_m4_layer *layer, const karat_m4_tally *tally, void *y);
karat_m4_finish karat_m4_finish_s8;
karat_m4_finish karat_m4_finish_s16;

#endif
