/* Float convolutions, which read x where it lies through a list of pointers, one for each tap. */
#ifndef KARAT_ARMV7EM_FLOATS_H
#define KARAT_ARMV7EM_FLOATS_H

#include "backends/portable/linear/geometry.h"
#include "core/kernel.h"

enum { KARAT_M4_FLOAT_TILE = 4, KARAT_M4_FLOAT_BLOCK = 8 };

/*
 * Their constants are a karat_float_layer, with a depth above 0. Scratch holds the list, for a
 * tile of pixels or for one, and then a pixel of zeros. The depthwise one takes a multiplier of 1
 * and at least a block of channels.
 */
karat_kernel karat_conv_f32_armv7em, karat_depthwise_f32_armv7em;

/* The assembly knows these layouts. */
typedef struct karat_m4_float_tile {
    const float *weights[KARAT_M4_FLOAT_TILE]; /* by channel */
    const float *const *x;                     /* [tap][pixel] */
    size_t taps;
    size_t length; /* of each tap; at least 1 */
    float start[KARAT_M4_FLOAT_TILE];
    float sums[KARAT_M4_FLOAT_TILE][KARAT_M4_FLOAT_TILE]; /* [pixel][channel] */
} karat_m4_float_tile;

void karat_m4_multiply_floats(karat_m4_float_tile *tile);

typedef struct karat_m4_float_block {
    const float *const *x; /* by tap */
    size_t taps;
    size_t channels;
    size_t first;
    const float *weights; /* these three at the first channel */
    const float *start;
    float *sums;
} karat_m4_float_block;

void karat_m4_convolve_floats(const karat_m4_float_block *block);

/* Writes every `step`-th entry of a list: where a pixel's taps are in x, or else `zeros`. */
void karat_m4_list_taps(const karat_geometry *geometry, const float *x, size_t pixel,
                        const float *zeros, const float **list, size_t step);

/* An activation as a pass of its own. */
void karat_m4_clamp_f32(float *y, size_t count, karat_real_range range);

#endif
