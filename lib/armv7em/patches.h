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

#include "armv7em/tally.h"

enum { KARAT_M4_PIXELS = 3, KARAT_M4_GROUP_WORDS = 2 * KARAT_M4_PIXELS };

/* The assembly knows this layout. */
typedef struct karat_m4_gemm_call {
    const uint32_t *patches;
    size_t depth; /* at least 4 */
    size_t pairs; /* of output channels; at least 1 */
    const karat_m4_channel *channels;
    void *out;
    size_t out_stride; /* bytes from pixel to pixel */
    const int8_t *weights;
    size_t weight_stride;
    int32_t zero_point;
} karat_m4_gemm_call;

typedef void karat_m4_gemm(const karat_m4_gemm_call *call);

/* These write the outputs of a quick layer, whose weight_stride is its depth. */
karat_m4_gemm karat_m4_gemm_double_rounding;
karat_m4_gemm karat_m4_gemm_single_rounding;

/* Adds to 32-bit sums, and ignores `channels` and `zero_point`. */
karat_m4_gemm karat_m4_gemm_sums;

/* Widens `count` elements into one pixel's words, which start at patches + pixel. */
typedef void karat_m4_widen(uint32_t *words, const void *x, size_t count);

/* What depends on the dtype of x and y. */
typedef struct karat_m4_format {
    size_t bytes;
    karat_m4_widen *widen;
    /* All three pixels, each `stride` bytes after the one before. */
    void (*widen_three)(uint32_t *patches, const void *x, size_t count, size_t stride);
    karat_m4_finish *finish;
    karat_m4_gemm *quick[2]; /* by single_rounding */
} karat_m4_format;

extern const karat_m4_format karat_m4_format_s8;
extern const karat_m4_format karat_m4_format_s16;

static inline size_t karat_m4_patch_words(size_t count) {
    return karat_size_mul(karat_divide_up(count, 4), KARAT_M4_GROUP_WORDS);
}

/* Sets `count` elements of one pixel to a value. */
void karat_m4_fill_patch(uint32_t *words, int32_t value, size_t count);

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
} karat_m4_product;

/* The product of whole patches with a group's weights. */
karat_m4_product karat_m4_product_of(const karat_m4_layer *layer, size_t group, void *scratch);

void karat_m4_multiply(const karat_m4_layer *layer, const karat_m4_product *product, size_t pixels,
                       void *y);

#endif
