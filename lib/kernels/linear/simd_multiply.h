/* The register tile that dense layers and convolutions share, and its sweep over a product. */
#ifndef KARAT_KERNELS_LINEAR_SIMD_MULTIPLY_H
#define KARAT_KERNELS_LINEAR_SIMD_MULTIPLY_H

#include "kernels/linear/simd_types.h"

enum { MOST_TILE_PIXELS = 8, MOST_TILE_STRIPS = 8 };

/* sums + one step's products. Floats travel as their bits. */
typedef vs32 step_function(vs32 sums, vs32 cells, vs32 weights);

/* Every field is a constant, so each use compiles to its own loop with the sums in registers. */
typedef struct tile_form {
    step_function *step;
    bool floats;
    bool depthwise;
    bool partial; /* one strip that is not full */
    size_t pixels;
    size_t strips;
} tile_form;

typedef vs32 tile_sums[MOST_TILE_PIXELS][MOST_TILE_STRIPS];

KARAT_INLINE vs32 load_strip(const void *from, bool partial, size_t count) {
    return partial ? (vs32)vf32_load_first(from, count) : load_vector(from);
}

KARAT_INLINE void start_tile(const karat_product *product, tile_form form, size_t pixel,
                             size_t channel, tile_sums sums) {
    UNROLLED for (size_t i = 0; i < form.pixels; i++) {
        UNROLLED for (size_t strip = 0; strip < form.strips; strip++) {
            sums[i][strip] = (vs32){0};
        }
    }
    if (product->start == NULL) {
        return;
    }
    const int32_t *start = (const int32_t *)product->start + pixel * product->start_pitch + channel;
    UNROLLED for (size_t i = 0; i < form.pixels; i++) {
        UNROLLED for (size_t strip = 0; strip < form.strips; strip++) {
            sums[i][strip] = load_strip(start + i * product->start_pitch + strip * LANES,
                                        form.partial, product->channels - channel);
        }
    }
}

KARAT_INLINE void store_tile(const karat_product *product, tile_form form, size_t pixel,
                             size_t channel, tile_sums sums) {
    const vf32 low = vf32_splat(product->range.low);
    const vf32 high = vf32_splat(product->range.high);
    const size_t pitch = product->out_pitch;
    const size_t count = product->channels - channel;
    float *out = (float *)product->out + pixel * pitch + channel;
    UNROLLED for (size_t i = 0; i < form.pixels; i++) {
        UNROLLED for (size_t strip = 0; strip < form.strips; strip++) {
            const vf32 sum = (vf32)sums[i][strip];
            const vf32 value = form.floats ? vf32_clamp(sum, low, high) : sum;
            if (form.partial) {
                vf32_store_first(out, value, count);
            } else {
                vf32_store(out + strip * LANES, value);
            }
        }
        out += pitch;
    }
}

/* `at` is the step's offset in every patch; `count` the channels of a partial strip. */
KARAT_INLINE void add_step(tile_form form, const unsigned char *const *patches, size_t at,
                           const unsigned char *weights, size_t strip_bytes, size_t count,
                           tile_sums sums) {
    const bool masked = form.partial && form.depthwise;
    vs32 held[MOST_TILE_STRIPS];
    UNROLLED for (size_t strip = 0; strip < form.strips; strip++) {
        held[strip] = load_strip(weights + strip * strip_bytes, masked, count);
    }
    UNROLLED for (size_t i = 0; i < form.pixels; i++) {
        UNROLLED for (size_t strip = 0; strip < form.strips; strip++) {
            const vs32 cells =
                form.depthwise ? load_strip(patches[i] + at + strip * VECTOR_BYTES, masked, count)
                               : splat_step(patches[i] + at);
            sums[i][strip] = form.step(sums[i][strip], cells, held[strip]);
        }
    }
}

/* The next tile's, which it may start from: tiles write too far apart for the CPU to foresee. */
KARAT_INLINE void prefetch_outputs(const karat_product *product, tile_form form, size_t pixel,
                                   size_t channel) {
    if (pixel + 2 * form.pixels > product->pixels) {
        return;
    }
    const float *out =
        (const float *)product->out + (pixel + form.pixels) * product->out_pitch + channel;
    UNROLLED for (size_t i = 0; i < form.pixels; i++) {
        UNROLLED for (size_t at = 0; at < form.strips * LANES;
                      at += KARAT_ALIGNMENT / sizeof *out) {
            __builtin_prefetch(out + i * product->out_pitch + at);
        }
    }
}

/* This tile's share of the next panel, whose first tile would otherwise wait for memory. */
KARAT_INLINE void prefetch_weights(const karat_product *product, tile_form form, size_t pixel,
                                   size_t channel) {
    const size_t bytes = product->prefetch_bytes;
    const size_t first =
        product->segments[0].first_step * VECTOR_BYTES + pixel / form.pixels * bytes;
    for (size_t at = first; at < first + bytes; at += KARAT_ALIGNMENT) {
        UNROLLED for (size_t strip = form.strips; strip < 2 * form.strips; strip++) {
            const size_t offset = (channel / LANES + strip) * product->strip_bytes + at;
            __builtin_prefetch((const void *)((uintptr_t)product->weights + offset), 0, 2);
        }
    }
}

KARAT_INLINE void multiply_tile(const karat_product *product, tile_form form, size_t pixel,
                                size_t channel) {
    const size_t strip_bytes = form.depthwise ? VECTOR_BYTES : product->strip_bytes;
    const size_t step_bytes = product->step_bytes;
    const size_t count = product->channels - channel;
    const unsigned char *panel = product->weights + channel / LANES * strip_bytes;
    const unsigned char *cells = product->cells + (form.depthwise ? channel * sizeof(float) : 0);
    const unsigned char *patches[MOST_TILE_PIXELS];
    UNROLLED for (size_t i = 0; i < form.pixels; i++) {
        patches[i] = cells + product->patch_offsets[pixel + i];
    }
    tile_sums sums;
    start_tile(product, form, pixel, channel, sums);
    if (form.floats) {
        prefetch_outputs(product, form, pixel, channel);
    }
    const karat_segment *last = product->segments + product->segment_count;
    for (const karat_segment *segment = product->segments; segment != last; segment++) {
        const unsigned char *weights = panel + segment->first_step * step_bytes;
        size_t at = segment->cell_offset;
        const size_t end = at + (form.depthwise ? 1 : product->steps) * KARAT_STEP_BYTES;
        do {
            add_step(form, patches, at, weights, strip_bytes, count, sums);
            weights += step_bytes;
            at += KARAT_STEP_BYTES;
        } while (at != end);
    }
    store_tile(product, form, pixel, channel, sums);
}

KARAT_INLINE tile_form with_tile(tile_form form, size_t pixels, size_t strips) {
    form.pixels = pixels;
    form.strips = strips;
    return form;
}

/* All pixels under one panel. The last two tiles share what is left, as a low tile is slow. */
KARAT_INLINE void multiply_panel(const karat_product *product, tile_form form, size_t channel) {
    enum { LOWEST_FAST = 4, HIGHEST_SPARE = 5 };

    const size_t pixels = product->pixels;
    size_t pixel = 0;
    for (; pixels - pixel >= form.pixels + LOWEST_FAST || pixels - pixel == form.pixels;
         pixel += form.pixels) {
        if (product->prefetch_bytes != 0) {
            prefetch_weights(product, form, pixel, channel);
        }
        multiply_tile(product, form, pixel, channel);
    }
    while (pixel < pixels) {
        const size_t left = pixels - pixel;
        const size_t take =
            left > HIGHEST_SPARE ? KARAT_MIN((left + 1) / 2, (size_t)HIGHEST_SPARE) : left;
        UNROLLED for (size_t height = 1; height <= HIGHEST_SPARE; height++) {
            if (height < form.pixels && height == take) {
                multiply_tile(product, with_tile(form, height, form.strips), pixel, channel);
            }
        }
        pixel += take;
    }
}

/* As many panels of the form's width as fit from `channel` to `end`. Returns where they stop. */
KARAT_INLINE size_t multiply_panels(const karat_product *product, tile_form form, size_t channel,
                                    size_t end) {
    for (; end - channel >= form.strips * LANES; channel += form.strips * LANES) {
        multiply_panel(product, form, channel);
    }
    return channel;
}

KARAT_INLINE void multiply_all(const karat_product *product, tile_form form) {
    const size_t end = form.floats ? product->channels : karat_round_up(product->channels, LANES);
    size_t channel = 0;
    /* With few pixels it takes more strips to keep the multipliers busy. */
    if (form.floats && !form.depthwise && product->pixels == 1) {
        channel = multiply_panels(product, with_tile(form, 1, MOST_TILE_STRIPS), channel, end);
    }
    if (form.floats && !form.depthwise && PANEL_STRIPS < 4 && product->pixels <= 2) {
        channel = multiply_panels(product, with_tile(form, 2, 4), channel, end);
    }
    channel =
        multiply_panels(product, with_tile(form, KARAT_TILE_PIXELS, PANEL_STRIPS), channel, end);
    if (PANEL_STRIPS > 2) {
        channel = multiply_panels(product, with_tile(form, KARAT_TILE_PIXELS, 2), channel, end);
    }
    channel = multiply_panels(product, with_tile(form, MOST_TILE_PIXELS, 1), channel, end);
    if (form.floats && channel < end) {
        form.partial = true;
        multiply_panel(product, with_tile(form, MOST_TILE_PIXELS, 1), channel);
    }
}

static void multiply_floats(const karat_product *product) {
    multiply_all(product, (tile_form){.step = add_floats, .floats = true});
}

static void depthwise_floats(const karat_product *product) {
    multiply_all(product, (tile_form){.step = add_floats, .floats = true, .depthwise = true});
}

static void multiply_words(const karat_product *product) {
    multiply_all(product, (tile_form){.step = add_words});
}

#endif
