/*
 * Depthwise convolutions by tiles of outputs. SMLAD wants two taps of one channel side by side, so
 * a tile's inputs are first laid out in a buffer, four channels at a time, as [row][pair of
 * columns][channel] words, with their padding and less their zero point.
 */
#ifndef KARAT_ARMV7EM_TILES_H
#define KARAT_ARMV7EM_TILES_H

#include "backends/armv7em/linear/layer.h"

enum { KARAT_M4_BLOCK = 4, KARAT_M4_OUTPUTS_ACROSS = 6 };

/*
 * A row of the buffer is `runs` runs of `run_pairs` pairs. Pair p of run r starts at column
 * p * pair_step + r * 2 * dilation, and its other column lies one dilation further on.
 */
typedef struct karat_m4_tiling {
    size_t most_height; /* 0 for a layer that does not go by tiles */
    size_t most_width;
    size_t runs;
    size_t run_pairs;
    size_t pair_step;
    bool swapped; /* the image's columns are the tile's rows */
    bool is_3x3;
} karat_m4_tiling;

/* x is not empty and, if it is int16, has no zero point. */
typedef struct karat_m4_tiled_layer {
    karat_m4_layer layer;
    karat_m4_tiling tiling;
} karat_m4_tiled_layer;

/*
 * The first takes a stride of 1 or 2 and no weight zero points. The last hands a wide layer to the
 * direct kernel, as only its weights tell that it is one.
 */
karat_kernel karat_depthwise_3x3_s8_armv7em, karat_depthwise_s8_armv7em,
    karat_depthwise_s16_armv7em;

/* Words in a row of the buffer. */
static inline size_t karat_m4_tile_pitch(const karat_m4_tiling *tiling) {
    return tiling->runs * tiling->run_pairs * KARAT_M4_BLOCK;
}

/* An axis of the image, with its steps in elements. */
typedef struct karat_m4_axis {
    const karat_axis_walk *walk;
    size_t x_step;
    size_t y_step;
    size_t weight_step;
} karat_m4_axis;

/* One run of pairs of the rows that lie inside x. */
typedef struct karat_m4_pair_run {
    const int8_t *x; /* the first of those rows, at the block's first channel */
    uint32_t *to;
    size_t rows;
    size_t x_column; /* wraps in the padding */
    size_t pairs;
} karat_m4_pair_run;

/* The tile in hand. A kernel sets the first three fields. */
typedef struct karat_m4_tile {
    uint32_t *buffer;
    /* Lays out a block of channels, or one if x has no more than three. */
    void (*lay_out)(const struct karat_m4_tile *tile, const karat_m4_pair_run *part);
    /* Output channels from `first` up to `end`; the first reads the channel at `inputs`. */
    void (*convolve)(const struct karat_m4_tile *tile, const uint32_t *inputs, size_t first,
                     size_t end);
    const karat_m4_layer *layer;
    karat_m4_tiling tiling;
    size_t pitch;
    karat_m4_axis down;
    karat_m4_axis across;
    size_t height;
    size_t width;
    int8_t *y;
} karat_m4_tile;

void karat_m4_lay_out_s8(const karat_m4_tile *tile, const karat_m4_pair_run *part);
void karat_m4_lay_out_s16(const karat_m4_tile *tile, const karat_m4_pair_run *part);

void karat_m4_run_tiles(const karat_m4_tiled_layer *layer, karat_m4_tile *tile, const int8_t *x,
                        int8_t *y);

#endif
