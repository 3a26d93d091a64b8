/* One pixel's outputs straight from x, for dense layers and for convolutions without a buffer. */
#ifndef KARAT_CMSIS_NN_WINDOW_H
#define KARAT_CMSIS_NN_WINDOW_H

#include "bindings/cmsis_nn/linear/outputs.h"
#include "core/element.h"

/* The part of a window that lies inside the image: rows of runs that lie together in x.
   pairs.S knows this layout. */
typedef struct karat_nn_window {
    size_t rows;
    size_t runs; /* at least 1, if there are rows */
    size_t length;
    size_t weight;    /* the element that the first run meets in the first channel */
    size_t depth;     /* from one channel's weights to the next's */
    ptrdiff_t x_down; /* bytes */
    ptrdiff_t x_across;
    size_t weights_down; /* elements */
    size_t weights_across;
    int32_t x_offset;
} karat_nn_window;

/* sum + a run of x times the int4 weights from element `weight` on. */
KARAT_INLINE uint32_t karat_nn_dot_s4(uint32_t sum, const int8_t *x, int32_t offset,
                                      const int8_t *weights, size_t weight, size_t length) {
    const int8_t *end = x + length;
    if (weight % 2 != 0) {
        sum += (uint32_t)((*x++ + offset) * (weights[weight++ / 2] >> 4));
    }
    for (weights += weight / 2; end - x >= 2; x += 2, weights++) {
        sum += (uint32_t)((x[0] + offset) * ((int32_t)((uint32_t)*weights << 28) >> 28) +
                          (x[1] + offset) * (*weights >> 4));
    }
    return x == end ? sum : sum + (uint32_t)((*x + offset) * karat_load_s4(weights, 0));
}

/* One output after another, with nothing to set up. */
KARAT_INLINE void karat_nn_make_singly_s4(const karat_nn_channels *channels,
                                          const karat_nn_window *at, const int8_t *x,
                                          const int8_t *weights, size_t first, size_t end,
                                          int8_t *y) {
    const karat_nn_channels own = *channels;
    const karat_nn_window window = *at;
    for (size_t o = first; o < end; o++) {
        uint32_t sum = own.bias == NULL ? 0 : ((const uint32_t *)own.bias)[o];
        for (size_t row = 0; row < window.rows; row++) {
            for (size_t run = 0; run < window.runs; run++) {
                sum = karat_nn_dot_s4(
                    sum, x + (ptrdiff_t)row * window.x_down + (ptrdiff_t)run * window.x_across,
                    window.x_offset, weights,
                    o * window.depth + window.weight + row * window.weights_down +
                        run * window.weights_across,
                    window.length);
            }
        }
        const int32_t value = karat_nn_scale((int32_t)sum, own.multipliers[o * own.step],
                                             own.shifts[o * own.step], own.zero_point);
        y[o] = (int8_t)KARAT_CLAMP(value, own.range.low, own.range.high);
    }
}

/* Many outputs at once, by the library's kernels for rows. */
typedef void karat_nn_rows_kernel(const karat_nn_channels *channels, const karat_nn_window *at,
                                  const int8_t *x, const int8_t *weights, size_t first, size_t end,
                                  int8_t *y);
karat_nn_rows_kernel karat_nn_rows_s8, karat_nn_rows_s4, karat_nn_rows_s16, karat_nn_rows_wide;

/* The same for one run of whole groups of four. */
karat_nn_rows_kernel karat_nn_fours_s8;

/*
 * Two outputs at once, with little to set up. The int16 sums must fit 32 bits. For int4, the length
 * is even and above 0, and the window counts weights in bytes.
 */
karat_nn_rows_kernel karat_nn_pairs_s8, karat_nn_pairs_s4, karat_nn_pairs_wide;

KARAT_INLINE void karat_nn_make_outputs_s4(const karat_nn_channels *channels,
                                           const karat_nn_window *at, const int8_t *x,
                                           const int8_t *weights, size_t first, size_t end,
                                           int8_t *y) {
    const size_t products = at->length * (end - first);
    const bool few = at->length < 8 || products < (at->length % 8 == 0 ? 64 : 200);
    if (few && (at->length | at->depth | at->weights_across) % 2 != 0) {
        karat_nn_make_singly_s4(channels, at, x, weights, first, end, y);
        return;
    }
    /* Copies, so that the caller's own can stay in registers. */
    const karat_nn_channels own = *channels;
    const size_t per_byte = few && at->length > 0 ? 2 : 1;
    const karat_nn_window window = {at->rows,
                                    at->runs,
                                    at->length,
                                    at->weight / per_byte,
                                    at->depth / per_byte,
                                    at->x_down,
                                    at->x_across,
                                    at->weights_down / per_byte,
                                    at->weights_across / per_byte,
                                    at->x_offset};
    (per_byte == 2 ? karat_nn_pairs_s4 : karat_nn_rows_s4)(&own, &window, x, weights, first, end,
                                                           y);
}

/* Makes y[first] to y[end - 1], at least one, in whichever way is faster. */
KARAT_INLINE void karat_nn_make_outputs(karat_nn_dtypes dtypes, const karat_nn_channels *channels,
                                        const karat_nn_window *at, const int8_t *x,
                                        const int8_t *weights, size_t first, size_t end,
                                        int8_t *y) {
    const size_t count = end - first;
    const size_t products = at->length * count;
    const bool few = count < 4 || at->length < 8 || products < 128 + 200 * (count % 4);
    if (dtypes == KARAT_NN_S8 && at->rows * at->runs == 1 && at->length % 4 == 0 &&
        at->length >= 8 && count >= 4 && products >= (count % 4 == 0 ? 48 : 160)) {
        karat_nn_fours_s8(channels, at, x, weights, first, end, y);
    } else if (dtypes == KARAT_NN_S8) {
        (few ? karat_nn_pairs_s8 : karat_nn_rows_s8)(channels, at, x, weights, first, end, y);
    } else if (dtypes == KARAT_NN_S16_WIDE) {
        const bool narrow = at->depth <= KARAT_M4_SAFE_DEPTH;
        (few && narrow ? karat_nn_pairs_wide : karat_nn_rows_wide)(channels, at, x, weights, first,
                                                                   end, y);
    } else if (dtypes == KARAT_NN_S16) {
        karat_nn_rows_s16(channels, at, x, weights, first, end, y);
    } else {
        karat_nn_make_outputs_s4(channels, at, x, weights, first, end, y);
    }
}

/* A row of a dense layer. */
KARAT_INLINE karat_nn_window karat_nn_row(size_t depth, int32_t x_offset) {
    karat_nn_window row;
    row.rows = 1;
    row.runs = 1;
    row.length = row.depth = depth;
    row.weight = row.weights_down = row.weights_across = 0;
    row.x_down = row.x_across = 0;
    row.x_offset = x_offset;
    return row;
}

#endif
