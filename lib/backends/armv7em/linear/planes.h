/*
 * Depthwise convolutions over planes. SMLAD wants two taps of one channel side by side, so a tile
 * of four channels is first laid out in scratch as [row][pair of columns][channel] words, with its
 * padding and less its zero point.
 */
#ifndef KARAT_ARMV7EM_PLANES_H
#define KARAT_ARMV7EM_PLANES_H

#include "backends/armv7em/linear/layer.h"

enum { KARAT_M4_BLOCK = 4, KARAT_M4_STRIP = 6 };

/* An axis of the image, with its steps in elements. Either can be the tile's rows. */
typedef struct karat_m4_axis {
    const karat_axis_walk *walk;
    size_t x_step;
    size_t y_step;
    size_t weight_step;
} karat_m4_axis;

typedef struct karat_m4_tile karat_m4_tile;

/* Output channels from `first` up to `end`; the first reads the channel at `planes`. */
typedef void karat_m4_tile_kernel(const karat_m4_tile *tile, const uint32_t *planes, size_t first,
                                  size_t end);

/* One run of pairs of the rows that lie inside x. */
typedef struct karat_m4_cut {
    const int8_t *x; /* the first of those rows, at the block's first channel */
    uint32_t *to;
    size_t rows;
    size_t x_column; /* wraps in the padding */
    size_t pairs;
} karat_m4_cut;

/* Lays out a block of channels, or one if x has no more than three. */
typedef void karat_m4_lay_out(const karat_m4_tile *tile, const karat_m4_cut *part);
karat_m4_lay_out karat_m4_lay_out_s8, karat_m4_lay_out_s16;

struct karat_m4_tile {
    karat_m4_axis down;
    karat_m4_axis across;
    size_t most_height;
    size_t most_width;
    /*
     * A row of the planes is `runs` runs of `run_pairs` pairs. Pair p of run r starts at column
     * p * pair_step + r * 2 * dilation, and its other column lies one dilation further on.
     */
    size_t runs;
    size_t run_pairs;
    size_t pair_step;
    size_t pitch; /* words in a row */

    /* Set by whoever runs it. */
    const karat_m4_layer *layer;
    karat_m4_lay_out *lay_out;
    karat_m4_tile_kernel *kernel;
    uint32_t *planes;

    /* The tile in hand. */
    size_t height;
    size_t width;
    int8_t *y;
};

/* Sets the axes. */
void karat_m4_tile_begin(karat_m4_tile *tile, const karat_geometry *geometry, bool swapped);

/* Rows of the planes for so many rows of outputs. */
static inline size_t karat_m4_tile_span(const karat_m4_tile *tile, size_t height) {
    const karat_axis_walk *walk = tile->down.walk;
    return (height - 1) * walk->stride + (walk->taps - 1) * walk->dilation + 1;
}

/* The whole layer, which is not wide. x is not empty and, if it is int16, has no zero point. */
void karat_m4_run_tiles(karat_m4_tile *tile, const int8_t *x, int8_t *y);

/*
 * Each of these fills in a tile's axes and layout for its kernel, and returns the scratch that it
 * needs, or 0 for a geometry that it does not suit. The 3x3 kernel also needs a quick layer
 * without weight zero points.
 */
size_t karat_m4_tile_for_3x3(karat_m4_tile *tile, const karat_geometry *geometry);
size_t karat_m4_tile_for_any(karat_m4_tile *tile, const karat_geometry *geometry);
karat_m4_tile_kernel karat_m4_tile_3x3, karat_m4_tile_any_s8, karat_m4_tile_any_s16;

#endif
