/*
 * Float32 depthwise convolution with a window three taps wide, straight from x: staging would cost
 * as much as the products. Each vector of x is loaded once for all the pixels that read it.
 */
#ifndef KARAT_KERNELS_LINEAR_SIMD_DEPTHWISE_LINE_H
#define KARAT_KERNELS_LINEAR_SIMD_DEPTHWISE_LINE_H

#include "kernels/linear/simd_multiply.h"

enum { LINE_PIXELS = 4, LINE_STRIPS = 2, MOST_LINE_SPAN = (LINE_PIXELS - 1) * 2 + KARAT_LINE_TAPS };

/* The pixels of x that a tile reads, or the zeros in their place. */
typedef const float *tile_pixels[KARAT_LINE_ROWS][MOST_LINE_SPAN];

KARAT_INLINE size_t span_of(size_t pixels, size_t stride) {
    return (pixels - 1) * stride + KARAT_LINE_TAPS;
}

KARAT_INLINE void add_window_row(tile_form form, size_t stride, const float *const *pixels,
                                 size_t at, vs32 weights[KARAT_LINE_TAPS][LINE_STRIPS],
                                 size_t count, tile_sums sums) {
    UNROLLED for (size_t column = 0; column < span_of(form.pixels, stride); column++) {
        UNROLLED for (size_t strip = 0; strip < form.strips; strip++) {
            const vs32 cells = load_strip(pixels[column] + at + strip * LANES, form.partial, count);
            UNROLLED for (size_t i = 0; i < form.pixels; i++) {
                const size_t tap = column - i * stride;
                if (tap < KARAT_LINE_TAPS) {
                    sums[i][strip] = add_floats(sums[i][strip], cells, weights[tap][strip]);
                }
            }
        }
    }
}

/* Where a tile is: its first pixel of y, and how far on from `pixels` it reads. */
typedef struct tile_place {
    tile_pixels pixels;
    size_t pixel;
    size_t ahead;
} tile_place;

KARAT_INLINE void convolve_tile(const karat_depthwise_line *line, tile_form form, size_t stride,
                                const tile_place *place, size_t channel) {
    const karat_product ends = {.channels = line->channels,
                                .start = line->bias,
                                .out = line->y,
                                .out_pitch = line->channels,
                                .clamp = line->clamp};
    const size_t count = line->channels - channel;
    const unsigned char *weights = line->weights.data + channel / LANES * line->weights.strip_bytes;
    tile_sums sums;
    start_tile(&ends, form, place->pixel, channel, sums);
    size_t row = 0;
    do {
        vs32 held[KARAT_LINE_TAPS][LINE_STRIPS];
        UNROLLED for (size_t tap = 0; tap < KARAT_LINE_TAPS; tap++) {
            UNROLLED for (size_t strip = 0; strip < form.strips; strip++) {
                held[tap][strip] =
                    load_strip(weights + strip * line->weights.strip_bytes, form.partial, count);
            }
            weights += line->weights.step_bytes;
        }
        add_window_row(form, stride, place->pixels[row], place->ahead + channel, held, count, sums);
    } while (++row < line->rows.taps);
    store_tile(&ends, form, place->pixel, channel, sums);
}

/* As many tiles of the form's width as fit from `channel` on. Returns where they stop. */
KARAT_INLINE size_t convolve_tiles(const karat_depthwise_line *line, tile_form form, size_t stride,
                                   const tile_place *place, size_t channel) {
    for (; channel + form.strips * LANES <= line->channels; channel += form.strips * LANES) {
        convolve_tile(line, form, stride, place, channel);
    }
    return channel;
}

KARAT_INLINE void convolve_channels(const karat_depthwise_line *line, size_t pixels, size_t stride,
                                    const tile_place *place) {
    tile_form form = {.floats = true, .pixels = pixels, .strips = LINE_STRIPS};
    size_t channel = convolve_tiles(line, form, stride, place, 0);
    form.strips = 1;
    channel = convolve_tiles(line, form, stride, place, channel);
    if (channel < line->channels) {
        form.partial = true;
        convolve_tile(line, form, stride, place, channel);
    }
}

/* Returns whether none of them is padding. */
KARAT_INLINE bool find_pixels(const karat_depthwise_line *line, size_t stride, tile_place *place) {
    const size_t width = line->columns.input;
    const size_t first = place->pixel * stride - line->columns.pad_before;
    const size_t span = span_of(LINE_PIXELS, stride);
    bool inside = first < width && first + span <= width;
    for (size_t down = 0; down < line->rows.taps; down++) {
        const size_t row = karat_tap_input(&line->rows, line->row, down);
        const size_t limit = row < line->rows.input ? width : 0;
        inside = inside && limit != 0;
        UNROLLED for (size_t i = 0; i < span; i++) {
            place->pixels[down][i] = first + i < limit
                                         ? line->image + (row * width + first + i) * line->channels
                                         : line->zeros;
        }
    }
    place->ahead = 0;
    return inside;
}

KARAT_INLINE void convolve_line(const karat_depthwise_line *line, size_t stride) {
    const size_t width = line->columns.output;
    tile_place place;
    size_t found = 0;
    bool inside = false;
    for (size_t done = 0; done < width;) {
        /* Lower tiles share out what whole ones would leave; the last may go over pixels that are
         * done. */
        const size_t left = width - done;
        const bool whole = left % LINE_PIXELS == 0 || left == 7 || left > 9;
        const size_t pixels = whole ? LINE_PIXELS : LINE_PIXELS - 1;
        place.pixel = KARAT_MIN(done, width - pixels);
        done = place.pixel + pixels;
        if (inside &&
            karat_tap_input(&line->columns, done - 1, KARAT_LINE_TAPS - 1) < line->columns.input) {
            place.ahead = (place.pixel - found) * stride * line->channels;
        } else {
            found = place.pixel;
            inside = find_pixels(line, stride, &place);
        }
        if (whole) {
            convolve_channels(line, LINE_PIXELS, stride, &place);
        } else {
            convolve_channels(line, LINE_PIXELS - 1, stride, &place);
        }
    }
}

static void depthwise_line(const karat_depthwise_line *line) {
    if (line->columns.stride == 1) {
        convolve_line(line, 1);
    } else {
        convolve_line(line, 2);
    }
}

#endif
