/* Patches times weights that lie as the caller stores them. */
#ifndef KARAT_ARMV7EM_PRODUCT_H
#define KARAT_ARMV7EM_PRODUCT_H

#include "backends/armv7em/linear/accumulators.h"
#include "backends/armv7em/linear/patches.h"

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

typedef void karat_m4_gemm(const karat_m4_gemm_call *call);
karat_m4_gemm karat_m4_gemm_s8, karat_m4_gemm_s16;

/* One group's output channels for up to three pixels. */
typedef struct karat_m4_product {
    karat_m4_patcher patcher;
    karat_m4_gemm *gemm;
    karat_m4_finish *finish;
    karat_m4_accumulators *accumulators;
    karat_m4_gemm_call call;
    /* The patches are rows * columns pieces of call.depth elements, each widened by itself. A
       piece's weights lie at row * row_step + column * column_step. */
    size_t rows;
    size_t columns;
    size_t row_step;
    size_t column_step;
} karat_m4_product;

/* `bytes` is a constant, so that firmware links one dtype's routines alone. */
KARAT_INLINE void karat_m4_product_open(karat_m4_product *product, const karat_m4_layer *layer,
                                        karat_m4_workspace *workspace, size_t bytes) {
    product->patcher.layer = layer;
    product->patcher.widen = bytes == 1 ? karat_m4_widen_s8 : karat_m4_widen_s16;
    product->patcher.offsets = karat_both_halves(-layer->fixed.x_zero_point);
    product->patcher.patches = workspace->patches;
    product->gemm = bytes == 1 ? karat_m4_gemm_s8 : karat_m4_gemm_s16;
    product->finish = bytes == 1 ? karat_m4_finish_s8 : karat_m4_finish_s16;
    product->accumulators = workspace->accumulators;
}

/* Turns to a group's weights, for patches of one piece. */
void karat_m4_product_select(karat_m4_product *product, size_t group);

/* The patcher's `multiply` for any layer and any pieces. */
void karat_m4_multiply_pieces(karat_m4_patcher *patcher, int8_t *y, size_t pixels);

#endif
