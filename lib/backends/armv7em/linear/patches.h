/*
 * The inputs of three output pixels, widened to 16 bits, and their products with the weights.
 *
 * Each group of four elements takes six words: elements 0 and 2 of each pixel, then 1 and 3, as
 * SXTB16 splits a word of weights. If the depth is no multiple of four, the last group ends with
 * the last element and has zeros for those that the group before it holds, so that no load passes
 * the end of the weights.
 */
#ifndef KARAT_ARMV7EM_PATCHES_H
#define KARAT_ARMV7EM_PATCHES_H

#include "backends/armv7em/linear/format.h"
#include "backends/armv7em/tally.h"

enum { KARAT_M4_PIXELS = 3, KARAT_M4_GROUP_WORDS = 2 * KARAT_M4_PIXELS };

/* The assembly knows this layout. */
typedef struct karat_m4_gemm_call {
    const uint32_t *patches;
    size_t depth; /* at least 4 */
    size_t pairs; /* of output channels; at least 1 */
    /* Those of a quick layer, whose weight_stride is its depth. Without them, `out` is 32-bit sums
       to add to. */
    const karat_m4_channel *channels;
    void *out;
    size_t out_stride; /* bytes from pixel to pixel */
    const int8_t *weights;
    size_t weight_stride;
    int32_t zero_point;
    uint32_t unusual; /* 0 for outputs that round twice, and else 1 */
} karat_m4_gemm_call;

karat_m4_gemm karat_m4_gemm_s8, karat_m4_gemm_s16;

karat_m4_widen karat_m4_widen_s8, karat_m4_widen_s16;
karat_m4_widen karat_m4_widen_groups_s8, karat_m4_widen_groups_s16;

static inline size_t karat_m4_patch_words(size_t count) {
    return karat_size_mul(karat_divide_up(count, 4), KARAT_M4_GROUP_WORDS);
}

/* Sets `count` elements to x's zero point, in whole words. */
void karat_m4_fill_padding(const karat_m4_layer *layer, void *padding, size_t count);

/* How scratch starts, in every kernel that multiplies patches. */
typedef struct karat_m4_workspace {
    karat_m4_tally tallies[KARAT_M4_PIXELS];
    uint32_t patches[];
} karat_m4_workspace;

/* One group's output channels for up to three pixels. */
typedef struct karat_m4_product {
    karat_m4_workspace *workspace;
    const karat_m4_channel *channels;
    const int8_t *weights;
    /* The patches are rows * columns pieces of `depth` elements, each widened by itself. A piece's
       weights lie at row * row_step + column * column_step. */
    size_t depth;
    size_t rows;
    size_t columns;
    size_t row_step;
    size_t column_step;
    size_t y_stride; /* bytes from pixel to pixel */
    /* Set by karat_m4_product_ready. NULL unless one kernel can make three pixels' outputs. */
    karat_m4_gemm *quick;
    karat_m4_gemm_call call;
} karat_m4_product;

/* Starts the product of whole patches with a group's weights. Its fields may then be changed. */
void karat_m4_product_begin(const karat_m4_layer *layer, size_t group, void *scratch,
                            karat_m4_product *product);
void karat_m4_product_ready(const karat_m4_layer *layer, karat_m4_product *product);

void karat_m4_multiply_in_tallies(const karat_m4_layer *layer, const karat_m4_product *product,
                                  size_t pixels, int8_t *y);
void karat_m4_multiply_odd_channel(const karat_m4_layer *layer, const karat_m4_product *product);

KARAT_INLINE void karat_m4_multiply(const karat_m4_layer *layer, karat_m4_product *product,
                                    size_t pixels, int8_t *y) {
    if (product->quick == NULL || pixels < KARAT_M4_PIXELS) {
        karat_m4_multiply_in_tallies(layer, product, pixels, y);
        return;
    }
    product->call.out = y;
    product->quick(&product->call);
    if (layer->geometry.group_outputs % 2 != 0) {
        karat_m4_multiply_odd_channel(layer, product);
    }
}

#endif
