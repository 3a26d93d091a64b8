/*
 * Float32 depthwise convolution with a window three taps wide, straight from x: staging would cost
 * as much as the products. Each vector of x is loaded once for all the pixels that read it.
 */
#ifndef KARAT_VECTOR_LINEAR_SIMD_DEPTHWISE_LINE_H
#define KARAT_VECTOR_LINEAR_SIMD_DEPTHWISE_LINE_H

#include "backends/vector/linear/simd_multiply.h"

enum { LINE_PIXELS = 4, LINE_VECTORS = 2 };

/* A row of x, or of padding, which is the zeros over and over. */
typedef struct window_row {
    uintptr_t start; /* of the first pixel that the line reads, which may be padding */
    size_t pitch;
} window_row;

/* The pixels of a row that a tile reads. Only the first and the last can lie beside x. */
typedef struct tile_row {
    uintptr_t first;
    uintptr_t second;
    size_t pitch;
    uintptr_t last;
} tile_row;

typedef struct tile_place {
    const tile_row *rows;
    size_t pixel;
} tile_place;

KARAT_INLINE size_t span_of(size_t pixels, size_t stride) {
    return (pixels - 1) * stride + KARAT_LINE_TAPS;
}

KARAT_INLINE void add_window_row(tile_variant variant, size_t stride, const uintptr_t *columns,
                                 karat_weight_layout weights, size_t count, tile_sums sums) {
    vs32 held[KARAT_LINE_TAPS][LINE_VECTORS];
    UNROLLED for (size_t tap = 0; tap < KARAT_LINE_TAPS; tap++) {
        UNROLLED for (size_t vector = 0; vector < variant.vectors; vector++) {
            held[tap][vector] =
                load_vector(weights.data + vector * VECTOR_BYTES + tap * weights.step_bytes,
                            variant.partial, count);
        }
    }
    UNROLLED for (size_t column = 0; column < span_of(variant.pixels, stride); column++) {
        UNROLLED for (size_t vector = 0; vector < variant.vectors; vector++) {
            const vs32 operands = load_vector((const float *)columns[column] + vector * LANES,
                                              variant.partial, count);
            UNROLLED for (size_t i = 0; i < variant.pixels; i++) {
                const size_t tap = column - i * stride;
                if (tap < KARAT_LINE_TAPS) {
                    sums[i][vector] = add_floats(sums[i][vector], operands, held[tap][vector]);
                }
            }
        }
    }
}

KARAT_INLINE void convolve_tile(const karat_depthwise_line *line, tile_variant variant,
                                size_t stride, tile_place place, size_t channel) {
    const karat_product ends = {.channels = line->channels,
                                .start = line->bias,
                                .out = line->y,
                                .out_pitch = line->channels,
                                .clamp = line->clamp};
    const size_t last = span_of(variant.pixels, stride) - 1;
    karat_weight_layout weights = line->weights;
    weights.data += channel * sizeof(float);
    tile_sums sums;
    start_tile(&ends, variant, place.pixel, channel, sums);
    const tile_row *row = place.rows;
    do {
        uintptr_t columns[2 * MOST_TILE_PIXELS + 1];
        const size_t offset = channel * sizeof(float);
        columns[0] = row->first + offset;
        UNROLLED for (size_t column = 1; column < last; column++) {
            columns[column] = row->second + offset + (column - 1) * row->pitch;
        }
        columns[last] = row->last + offset;
        add_window_row(variant, stride, columns, weights, line->channels - channel, sums);
        weights.data += KARAT_LINE_TAPS * weights.step_bytes;
    } while (++row != place.rows + line->rows.taps);
    store_tile(&ends, variant, place.pixel, channel, sums);
}

/* Makes the next pixels, and returns their end. At the line's end it makes some again. */
KARAT_INLINE size_t convolve_pixels(const karat_depthwise_line *line, const window_row *rows,
                                    size_t stride, size_t pixels, size_t done) {
    const size_t pixel = KARAT_MIN(done, line->columns.output - pixels);
    const size_t first = pixel * stride - line->columns.pad_before;
    const size_t reach = span_of(pixels, stride) - 1;
    const uintptr_t zeros = (uintptr_t)line->zeros;
    tile_row read[KARAT_LINE_ROWS];
    for (size_t down = 0; down < line->rows.taps; down++) {
        const size_t pitch = rows[down].pitch;
        const uintptr_t start = rows[down].start + pixel * stride * pitch;
        read[down] =
            (tile_row){first < line->columns.input ? start : zeros, start + pitch, pitch,
                       first + reach < line->columns.input ? start + reach * pitch : zeros};
    }
    const tile_place place = {read, pixel};
    tile_variant variant = {.floats = true, .pixels = pixels, .vectors = LINE_VECTORS};
    size_t channel = 0;
    for (; pixels <= LINE_PIXELS && channel + LINE_VECTORS * LANES <= line->channels;
         channel += LINE_VECTORS * LANES) {
        convolve_tile(line, variant, stride, place, channel);
    }
    variant.vectors = 1;
    for (; channel + LANES <= line->channels; channel += LANES) {
        convolve_tile(line, variant, stride, place, channel);
    }
    if (channel < line->channels) {
        variant.partial = true;
        convolve_tile(line, variant, stride, place, channel);
    }
    return pixel + pixels;
}

KARAT_INLINE void convolve_line(karat_depthwise_line line, size_t stride) {
    const size_t pitch = line.channels * sizeof(float);
    window_row rows[KARAT_LINE_ROWS];
    for (size_t down = 0; down < line.rows.taps; down++) {
        const size_t row = karat_tap_input(&line.rows, line.row, down);
        const size_t pixel = row * line.columns.input - line.columns.pad_before;
        rows[down] = row < line.rows.input
                         ? (window_row){(uintptr_t)line.image + pixel * pitch, pitch}
                         : (window_row){(uintptr_t)line.zeros, 0};
    }
    const size_t width = line.columns.output;
    size_t done = 0;
    /* One vector needs more pixels to keep the multipliers busy. */
    while (line.channels < LINE_VECTORS * LANES && done + MOST_TILE_PIXELS <= width) {
        done = convolve_pixels(&line, rows, stride, MOST_TILE_PIXELS, done);
    }
    while (done < width) {
        /* Lower tiles share out what whole ones would leave. */
        const size_t left = width - done;
        const bool whole = left % LINE_PIXELS == 0 || left == 7 || left > 9;
        done = whole ? convolve_pixels(&line, rows, stride, LINE_PIXELS, done)
                     : convolve_pixels(&line, rows, stride, LINE_PIXELS - 1, done);
    }
}

static void depthwise_line(const karat_depthwise_line *line) {
    if (line->columns.stride == 1) {
        convolve_line(*line, 1);
    } else {
        convolve_line(*line, 2);
    }
}

#endif
