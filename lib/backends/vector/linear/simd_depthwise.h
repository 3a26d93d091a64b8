/* Fixed-point depthwise convolution: two taps of two vectors in each step. */
#ifndef KARAT_VECTOR_LINEAR_SIMD_DEPTHWISE_H
#define KARAT_VECTOR_LINEAR_SIMD_DEPTHWISE_H

#include "backends/vector/linear/simd_types.h"

enum { DEPTHWISE_PIXELS = 4 };

KARAT_INLINE void depthwise_tile(const karat_product *product, size_t pixels, size_t pixel,
                                 size_t channel) {
    vs32_pair start = {{0}, {0}};
    if (product->start != NULL) {
        const int32_t *bias = (const int32_t *)product->start + channel;
        start = to_tap_order((vs32_pair){vs32_load(bias), vs32_load(bias + LANES)});
    }
    const unsigned char *patches[DEPTHWISE_PIXELS];
    vs32_pair sums[DEPTHWISE_PIXELS];
    UNROLLED for (size_t i = 0; i < pixels; i++) {
        patches[i] =
            product->operands + product->patch_offsets[pixel + i] + channel * sizeof(int16_t);
        sums[i] = start;
    }
    const unsigned char *weights = product->weights.data + channel * sizeof(int16_t);
    const size_t step_bytes = product->weights.step_bytes;
    const karat_segment *last = product->segments + product->segment_count;
    for (const karat_segment *taps = product->segments; taps != last; taps += 2) {
        const vs32_pair held = pair_taps(vs32_load(weights), vs32_load(weights + step_bytes));
        weights += 2 * step_bytes;
        UNROLLED for (size_t i = 0; i < pixels; i++) {
            const vs32_pair operands = pair_taps(vs32_load(patches[i] + taps[0].operand_offset),
                                                 vs32_load(patches[i] + taps[1].operand_offset));
            sums[i] = add_taps(sums[i], operands, held);
        }
    }
    const size_t pitch = product->out_pitch;
    int32_t *out = (int32_t *)product->out + pixel * pitch + channel;
    UNROLLED for (size_t i = 0; i < pixels; i++) {
        const vs32_pair ordered = from_tap_order(sums[i]);
        vs32_store(out + i * pitch, ordered.first);
        vs32_store(out + i * pitch + LANES, ordered.second);
    }
}

static void depthwise_words(const karat_product *shared) {
    const karat_product product = *shared;
    for (size_t channel = 0; channel < product.channels; channel += 2 * LANES) {
        size_t pixel = 0;
        for (; pixel + DEPTHWISE_PIXELS <= product.pixels; pixel += DEPTHWISE_PIXELS) {
            depthwise_tile(&product, DEPTHWISE_PIXELS, pixel, channel);
        }
        for (; pixel < product.pixels; pixel++) {
            depthwise_tile(&product, 1, pixel, channel);
        }
    }
}

#endif
