/* Float32 depthwise convolution straight from x: staging would cost as much as the products. */
#ifndef KARAT_KERNELS_LINEAR_SIMD_DEPTHWISE_LINE_H
#define KARAT_KERNELS_LINEAR_SIMD_DEPTHWISE_LINE_H

#include "kernels/linear/simd_multiply.h"

enum { LINE_PIXELS = 4 };

/* Constants, as a tile_form's are. */
typedef struct line_form {
    size_t pixels;
    size_t strips;
    bool partial;
    bool meets_padding;
} line_form;

/* One tap. Each pixel reads from `x` on, if its column is below `width`. */
KARAT_INLINE void add_line_tap(const karat_depthwise_line *line, line_form form, const float *x,
                               size_t column, size_t width, const float *weights, size_t count,
                               tile_sums sums) {
    static const float padding[PANEL_STRIPS * LANES] __attribute__((aligned(VECTOR_BYTES))) = {0};

    vs32 held[PANEL_STRIPS];
    UNROLLED for (size_t strip = 0; strip < form.strips; strip++) {
        held[strip] = load_strip(weights + strip * LANES, form.partial, count);
    }
    UNROLLED for (size_t i = 0; i < form.pixels; i++) {
        const size_t at = column + i * line->columns.stride;
        const float *cells = form.meets_padding && at >= width ? padding : x + at * line->channels;
        UNROLLED for (size_t strip = 0; strip < form.strips; strip++) {
            sums[i][strip] =
                add_floats(sums[i][strip], load_strip(cells + strip * LANES, form.partial, count),
                           held[strip]);
        }
    }
}

KARAT_INLINE void convolve_line_tile(const karat_depthwise_line *line, line_form form, size_t pixel,
                                     size_t channel) {
    const karat_product ends = {.channels = line->channels,
                                .start = line->bias,
                                .out = line->y,
                                .out_pitch = line->channels,
                                .range = line->range};
    const tile_form tile = {
        .floats = true, .partial = form.partial, .pixels = form.pixels, .strips = form.strips};
    tile_sums sums;
    start_tile(&ends, tile, pixel, channel, sums);
    const float *weights = line->weights + channel;
    const size_t first = karat_tap_input(&line->columns, pixel, 0);
    for (size_t down = 0; down < line->rows.taps; down++) {
        const size_t row = karat_tap_input(&line->rows, line->row, down);
        const bool inside = !form.meets_padding || row < line->rows.input;
        const float *x =
            line->image + (inside ? row : 0) * line->columns.input * line->channels + channel;
        size_t across = 0;
        do {
            add_line_tap(line, form, x, first + across * line->columns.dilation,
                         inside ? line->columns.input : 0, weights, line->channels - channel, sums);
            weights += line->weight_pitch;
        } while (++across < line->columns.taps);
    }
    store_tile(&ends, tile, pixel, channel, sums);
}

KARAT_INLINE void convolve_line_pixels(const karat_depthwise_line *line, size_t pixels,
                                       bool meets_padding, size_t pixel) {
    size_t channel = 0;
    for (; channel + PANEL_STRIPS * LANES <= line->channels; channel += PANEL_STRIPS * LANES) {
        convolve_line_tile(line, (line_form){pixels, PANEL_STRIPS, false, meets_padding}, pixel,
                           channel);
    }
    for (; PANEL_STRIPS > 2 && channel + 2 * LANES <= line->channels; channel += 2 * LANES) {
        convolve_line_tile(line, (line_form){pixels, 2, false, meets_padding}, pixel, channel);
    }
    for (; channel + LANES <= line->channels; channel += LANES) {
        convolve_line_tile(line, (line_form){pixels, 1, false, meets_padding}, pixel, channel);
    }
    if (channel < line->channels) {
        convolve_line_tile(line, (line_form){pixels, 1, true, meets_padding}, pixel, channel);
    }
}

KARAT_INLINE bool is_inside(const karat_axis_walk *walk, size_t first, size_t last) {
    return karat_tap_input(walk, first, 0) < walk->input &&
           karat_tap_input(walk, last, walk->taps - 1) < walk->input;
}

static void depthwise_line(const karat_depthwise_line *shared) {
    const karat_depthwise_line line = *shared;
    const size_t width = line.columns.output;
    const bool rows_inside = is_inside(&line.rows, line.row, line.row);
    for (size_t pixel = 0; pixel < width;) {
        if (width < LINE_PIXELS || pixel + 1 == width) {
            convolve_line_pixels(&line, 1, true, pixel++);
            continue;
        }
        /* The last tile may go over pixels that are done. */
        pixel = KARAT_MIN(pixel, width - LINE_PIXELS);
        if (rows_inside && is_inside(&line.columns, pixel, pixel + LINE_PIXELS - 1)) {
            convolve_line_pixels(&line, LINE_PIXELS, false, pixel);
        } else {
            convolve_line_pixels(&line, LINE_PIXELS, true, pixel);
        }
        pixel += LINE_PIXELS;
    }
}

#endif
