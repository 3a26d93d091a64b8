/* The register tile that dense layers and convolutions share, and its sweep over a product. */
#ifndef KARAT_VECTOR_LINEAR_SIMD_MULTIPLY_H
#define KARAT_VECTOR_LINEAR_SIMD_MULTIPLY_H

#include "backends/vector/linear/simd_types.h"

enum { MOST_TILE_PIXELS = 8, MOST_TILE_VECTORS = 8 };

/*
 * Where a panel has only two vectors, a float tile of three pixels by four needs fewer loads and
 * addresses. It reads its weights twice as often, so they have to fit the first cache.
 */
enum { WIDE_TILE_PIXELS = 3, WIDE_TILE_VECTORS = 4, MOST_WIDE_TILE_STEPS = 256 };

/* Of the lower tiles that take the last pixels: the highest, and the lowest that is not slow. */
enum { HIGHEST_SPARE = 5, LOWEST_FAST = 4 };

/* sums + one step's products. Floats travel as their bits. */
typedef vs32 step_function(vs32 sums, vs32 operands, vs32 weights);

/* Every field is a constant, so each use compiles to its own loop with the sums in registers. */
typedef struct tile_variant {
    step_function *step;
    bool floats;
    bool depthwise;
    bool partial; /* one vector that is not full */
    size_t pixels;
    size_t vectors;
} tile_variant;

typedef vs32 tile_sums[MOST_TILE_PIXELS][MOST_TILE_VECTORS];

KARAT_INLINE vs32 load_vector(const void *from, bool partial, size_t count) {
    return partial ? (vs32)vf32_load_first(from, count) : vs32_load(from);
}

KARAT_INLINE void start_tile(const karat_product *product, tile_variant variant, size_t pixel,
                             size_t channel, tile_sums sums) {
    UNROLLED for (size_t i = 0; i < variant.pixels; i++) {
        UNROLLED for (size_t vector = 0; vector < variant.vectors; vector++) {
            sums[i][vector] = (vs32){0};
        }
    }
    if (product->start == NULL) {
        return;
    }
    const int32_t *start = (const int32_t *)product->start + pixel * product->start_pitch + channel;
    UNROLLED for (size_t i = 0; i < variant.pixels; i++) {
        UNROLLED for (size_t vector = 0; vector < variant.vectors; vector++) {
            sums[i][vector] = load_vector(start + i * product->start_pitch + vector * LANES,
                                          variant.partial, product->channels - channel);
        }
    }
}

KARAT_INLINE void clamp_tile(tile_variant variant, vf32 (*limit)(vf32, vf32), float end,
                             tile_sums sums) {
    const vf32 ends = vf32_splat(end);
    UNROLLED for (size_t i = 0; i < variant.pixels; i++) {
        UNROLLED for (size_t vector = 0; vector < variant.vectors; vector++) {
            sums[i][vector] = (vs32)limit((vf32)sums[i][vector], ends);
        }
    }
}

KARAT_INLINE void store_tile(const karat_product *product, tile_variant variant, size_t pixel,
                             size_t channel, tile_sums sums) {
    if (variant.floats && product->clamp.has_low) {
        clamp_tile(variant, vf32_raise_to, product->clamp.range.low, sums);
        if (product->clamp.has_high) {
            clamp_tile(variant, vf32_lower_to, product->clamp.range.high, sums);
        }
    }
    const size_t pitch = product->out_pitch;
    const size_t count = product->channels - channel;
    float *out = (float *)product->out + pixel * pitch + channel;
    UNROLLED for (size_t i = 0; i < variant.pixels; i++) {
        UNROLLED for (size_t vector = 0; vector < variant.vectors; vector++) {
            const vf32 value = (vf32)sums[i][vector];
            if (variant.partial) {
                vf32_store_first(out, value, count);
            } else {
                vf32_store(out + vector * LANES, value);
            }
        }
        out += pitch;
    }
}

/* `at` is the step's offset in every patch; `count` the channels of a partial vector. */
KARAT_INLINE void add_step(tile_variant variant, const unsigned char *const *patches, size_t at,
                           const unsigned char *weights, size_t vector_bytes, size_t count,
                           tile_sums sums) {
    const bool masked = variant.partial && variant.depthwise;
    vs32 held[MOST_TILE_VECTORS];
    UNROLLED for (size_t vector = 0; vector < variant.vectors; vector++) {
        held[vector] = load_vector(weights + vector * vector_bytes, masked, count);
    }
    UNROLLED for (size_t i = 0; i < variant.pixels; i++) {
        UNROLLED for (size_t vector = 0; vector < variant.vectors; vector++) {
            const vs32 operands =
                variant.depthwise
                    ? load_vector(patches[i] + at + vector * VECTOR_BYTES, masked, count)
                    : splat_step(patches[i] + at);
            sums[i][vector] = variant.step(sums[i][vector], operands, held[vector]);
        }
    }
}

/* The same for a tile that is wider than it is tall, where the operands take fewer registers. */
KARAT_INLINE void add_wide_step(tile_variant variant, const unsigned char *const *patches,
                                size_t at, const unsigned char *weights, size_t vector_bytes,
                                tile_sums sums) {
    vs32 operands[MOST_TILE_PIXELS];
    UNROLLED for (size_t i = 0; i < variant.pixels; i++) {
        operands[i] = splat_step(patches[i] + at);
    }
    UNROLLED for (size_t vector = 0; vector < variant.vectors; vector++) {
        const vs32 held = vs32_load(weights + vector * vector_bytes);
        UNROLLED for (size_t i = 0; i < variant.pixels; i++) {
            sums[i][vector] = variant.step(sums[i][vector], operands[i], held);
        }
    }
}

/* The next tile's, which it may start from: tiles write too far apart for the CPU to foresee. */
KARAT_INLINE void prefetch_outputs(const karat_product *product, tile_variant variant, size_t pixel,
                                   size_t channel) {
    if (pixel + 2 * variant.pixels > product->pixels) {
        return;
    }
    const float *out =
        (const float *)product->out + (pixel + variant.pixels) * product->out_pitch + channel;
    UNROLLED for (size_t i = 0; i < variant.pixels; i++) {
        UNROLLED for (size_t at = 0; at < variant.vectors * LANES;
                      at += KARAT_ALIGNMENT / sizeof *out) {
            __builtin_prefetch(out + i * product->out_pitch + at);
        }
    }
}

KARAT_INLINE void multiply_tile(const karat_product *product, tile_variant variant, size_t pixel,
                                size_t channel) {
    const size_t vector_bytes = variant.depthwise ? VECTOR_BYTES : product->weights.vector_bytes;
    const size_t step_bytes = variant.floats ? product->weights.step_bytes : VECTOR_BYTES;
    const size_t count = product->channels - channel;
    const unsigned char *panel = product->weights.data + channel / LANES * vector_bytes;
    const unsigned char *operands =
        product->operands + (variant.depthwise ? channel * sizeof(float) : 0);
    const unsigned char *patches[MOST_TILE_PIXELS];
    UNROLLED for (size_t i = 0; i < variant.pixels; i++) {
        patches[i] = operands + product->patch_offsets[pixel + i];
    }
    tile_sums sums;
    start_tile(product, variant, pixel, channel, sums);
    if (variant.floats && product->out_pitch > 2 * variant.vectors * LANES) {
        prefetch_outputs(product, variant, pixel, channel);
    }
    /* Each of a panel's first tiles fetches one vector of the next into the second cache. */
    const bool fetches = !variant.depthwise && variant.pixels == KARAT_TILE_PIXELS &&
                         variant.vectors == PANEL_VECTORS;
    const size_t tile = pixel / variant.pixels;
    const size_t ahead = tile < variant.vectors ? (variant.vectors + tile) * vector_bytes : 0;
    const karat_segment *last = product->segments + product->segment_count;
    for (const karat_segment *segment = product->segments; segment != last; segment++) {
        const unsigned char *weights = panel + segment->first_step * step_bytes;
        size_t at = segment->operand_offset;
        const size_t end = at + (variant.depthwise ? 1 : product->steps) * KARAT_STEP_BYTES;
        do {
            if (variant.vectors > PANEL_VECTORS) {
                add_wide_step(variant, patches, at, weights, vector_bytes, sums);
            } else {
                add_step(variant, patches, at, weights, vector_bytes, count, sums);
            }
            UNROLLED for (size_t i = 0; i < variant.pixels; i++) {
                /* GCC would rather spill these addresses than values that this loop never uses. */
                __asm__("" : "+r"(patches[i]));
            }
            if (fetches) {
                __builtin_prefetch((const void *)((uintptr_t)weights + ahead), 0, 2);
            }
            weights += step_bytes;
            at += KARAT_STEP_BYTES;
        } while (__builtin_expect_with_probability(at != end, 1, 0.99));
    }
    store_tile(product, variant, pixel, channel, sums);
}

/* Tiles of one shape, one below the other. */
typedef struct tile_stack {
    size_t pixels;  /* of each */
    size_t vectors; /* 0 for a partial one */
    size_t pixel;
    size_t end;
    size_t channel;
} tile_stack;

/* As many pixels as the registers, and those that hold their addresses, allow. */
KARAT_INLINE size_t tallest_tile(size_t vectors) {
    if (vectors > PANEL_VECTORS) {
        return vectors == WIDE_TILE_VECTORS ? WIDE_TILE_PIXELS : 1;
    }
    return vectors > 1 ? KARAT_TILE_PIXELS : MOST_TILE_PIXELS;
}

/* Only floats wait long enough for a sum to need more vectors than a panel's. */
KARAT_INLINE size_t widest_tile(tile_variant variant) {
    return variant.floats && !variant.depthwise ? MOST_TILE_VECTORS : PANEL_VECTORS;
}

/* For constant sizes. Nothing is compiled for a shape that this variant never takes. */
KARAT_INLINE void multiply_stack_of(const karat_product *shared, tile_variant variant,
                                    const tile_stack *stack, size_t pixels, size_t vectors) {
    if (pixels > tallest_tile(vectors) || vectors > widest_tile(variant) ||
        (vectors == 0 && !variant.floats)) {
        return;
    }
    variant.pixels = pixels;
    variant.partial = vectors == 0;
    variant.vectors = variant.partial ? 1 : vectors;
    if (pixels < tallest_tile(vectors)) {
        multiply_tile(shared, variant, stack->pixel, stack->channel);
        return;
    }
    /* Copies, which the compiler knows that no store of a sum changes. */
    const karat_product product = *shared;
    const tile_stack own = *stack;
    for (size_t pixel = own.pixel; pixel < own.end; pixel += pixels) {
        multiply_tile(&product, variant, pixel, own.channel);
    }
}

#define SHAPE_KEY(pixels, vectors) ((vectors)*MOST_TILE_PIXELS + (pixels))
#define SHAPE(pixels, vectors)                                                                     \
    case SHAPE_KEY(pixels, vectors):                                                               \
        multiply_stack_of(product, variant, stack, pixels, vectors);                               \
        break
#define SHAPES(tallest, vectors)                                                                   \
    SHAPE(1, vectors);                                                                             \
    SHAPE(2, vectors);                                                                             \
    SHAPE(3, vectors);                                                                             \
    SHAPE(4, vectors);                                                                             \
    SHAPE(5, vectors);                                                                             \
    SHAPE(tallest, vectors)

/* One switch: behind a chain of tests, GCC takes the later loops for cold and spills in them. */
KARAT_INLINE void multiply_stack(const karat_product *product, tile_variant variant,
                                 const tile_stack *stack) {
    switch (SHAPE_KEY(stack->pixels, stack->vectors)) {
        SHAPES(MOST_TILE_PIXELS, 0);
        SHAPES(MOST_TILE_PIXELS, 1);
        SHAPES(KARAT_TILE_PIXELS, 2);
        SHAPES(KARAT_TILE_PIXELS, 4);
        SHAPE(1, MOST_TILE_VECTORS);
    default:
        break;
    }
}

typedef void stack_kernel(const karat_product *product, const tile_stack *stack);

/* All pixels under some vectors. The last two tiles share what is left, as a low tile is slow. */
KARAT_INLINE void sweep_pixels(const karat_product *product, stack_kernel *kernel, size_t vectors,
                               size_t channel) {
    const size_t pixels = product->pixels;
    const size_t tallest = tallest_tile(vectors);
    const size_t spare = pixels % tallest;
    const bool shares =
        spare > 0 && spare < KARAT_MIN(tallest - 1, (size_t)LOWEST_FAST) && pixels > spare;
    tile_stack stack = {tallest, vectors, 0, pixels - spare - (shares ? tallest : 0), channel};
    if (stack.end > 0) {
        kernel(product, &stack);
    }
    while (stack.end < pixels) {
        const size_t left = pixels - stack.end;
        const size_t highest = KARAT_MIN(tallest, (size_t)HIGHEST_SPARE);
        stack.pixels = left > highest ? KARAT_MIN((left + 1) / 2, highest) : left;
        stack.pixel = stack.end;
        stack.end += stack.pixels;
        kernel(product, &stack);
    }
}

KARAT_INLINE void sweep(const karat_product *product, stack_kernel *kernel, tile_variant variant) {
    const size_t end =
        variant.floats ? product->channels : karat_round_up(product->channels, LANES);
    const bool shallow = product->segment_count * product->steps <= MOST_WIDE_TILE_STEPS;
    size_t channel = 0;
    UNROLLED for (int level = __builtin_ctzll(widest_tile(variant)); level >= 0; level--) {
        const size_t vectors = (size_t)1 << level;
        if (vectors > PANEL_VECTORS && product->pixels > tallest_tile(vectors) &&
            !(shallow && vectors == WIDE_TILE_VECTORS)) {
            continue;
        }
        for (; end - channel >= vectors * LANES; channel += vectors * LANES) {
            sweep_pixels(product, kernel, vectors, channel);
        }
    }
    if (channel < end) {
        sweep_pixels(product, kernel, 0, channel);
    }
}

/* Defines a karat_product_kernel and its tiles. The other arguments fill in a tile_variant. */
#define PRODUCT_KERNEL(name, tiles, ...)                                                           \
    static KARAT_NOINLINE void tiles(const karat_product *product, const tile_stack *stack) {      \
        multiply_stack(product, (tile_variant){__VA_ARGS__}, stack);                               \
    }                                                                                              \
    static void name(const karat_product *product) {                                               \
        sweep(product, tiles, (tile_variant){__VA_ARGS__});                                        \
    }

PRODUCT_KERNEL(multiply_floats, float_tiles, .step = add_floats, .floats = true)
PRODUCT_KERNEL(depthwise_floats, depthwise_tiles, .step = add_floats, .floats = true,
               .depthwise = true)
PRODUCT_KERNEL(multiply_words, word_tiles, .step = add_words)

#endif
