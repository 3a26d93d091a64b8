/*
 * One pixel against int8 weights, which is bound by how fast they load. x86 multiplies bytes only
 * into saturating int16 pairs; with x split into nibbles, eight steps fit those exactly.
 */
#ifndef KARAT_X86_LINEAR_NIBBLES_H
#define KARAT_X86_LINEAR_NIBBLES_H

#include "backends/vector/linear/simd.h"

enum { NIBBLE_STEPS = 8, NIBBLE_VECTORS = 4 };

KARAT_INLINE vs32 read_low_nibbles(const void *from, vs32 flip) {
    return read_flipped(from, flip) & 0x0f0f0f0f;
}

KARAT_INLINE vs32 read_high_nibbles(const void *from, vs32 flip) {
    return read_flipped(from, flip) >> 4 & 0x0f0f0f0f;
}

static void stage_nibbles(const karat_line *line) {
    const vs32 flip = (vs32)((vu8){0} + (uint8_t)(line->dtype == KARAT_INT8 ? 0x80 : 0));
    karat_line high = *line;
    high.operands = karat_at(line->operands, karat_round_up(line->n, KARAT_STEP_BYTES));
    stage_line(line, (stage_variant){read_low_nibbles, flip, {0}, 1, 1});
    stage_line(&high, (stage_variant){read_high_nibbles, flip, {0}, 1, 1});
}

KARAT_INLINE vs16 add_nibble_products(vs16 sums, vs32 operands, vs32 weights) {
    sums += multiply_byte_pairs(operands, weights);
    /* Keeps the compiler from reordering the additions, for which it has too few registers. */
    __asm__("" : "+v"(sums));
    return sums;
}

KARAT_INLINE void add_nibble_steps(const karat_product *product, const unsigned char *weights,
                                   size_t vectors, size_t first, size_t count, vs32 *sums) {
    const unsigned char *operands = product->operands + first * KARAT_STEP_BYTES;
    const unsigned char *high_operands = operands + product->steps * KARAT_STEP_BYTES;
    vs16 low[NIBBLE_VECTORS] = {0};
    vs16 high[NIBBLE_VECTORS] = {0};
    UNROLLED for (size_t step = 0; step < NIBBLE_STEPS; step++) {
        if (step == count) {
            break;
        }
        const vs32 low_nibbles = splat_step(operands + step * KARAT_STEP_BYTES);
        const vs32 high_nibbles = splat_step(high_operands + step * KARAT_STEP_BYTES);
        UNROLLED for (size_t vector = 0; vector < vectors; vector++) {
            vs32 held = vs32_load(weights + vector * product->weights.vector_bytes +
                                  (first + step) * VECTOR_BYTES);
            __asm__("" : "+v"(held)); /* one load, not one in each multiplication */
            low[vector] = add_nibble_products(low[vector], low_nibbles, held);
            high[vector] = add_nibble_products(high[vector], high_nibbles, held);
        }
    }
    UNROLLED for (size_t vector = 0; vector < vectors; vector++) {
        sums[vector] = add_words(sums[vector], (vs32)low[vector], (vs32)((vs16){0} + 1));
        sums[vector] = add_words(sums[vector], (vs32)high[vector], (vs32)((vs16){0} + 16));
    }
}

KARAT_INLINE void multiply_nibble_vectors(const karat_product *product, size_t vectors,
                                          size_t channel) {
    const unsigned char *weights =
        product->weights.data + channel / LANES * product->weights.vector_bytes;
    vs32 sums[NIBBLE_VECTORS];
    UNROLLED for (size_t vector = 0; vector < vectors; vector++) {
        sums[vector] = vs32_load((const int32_t *)product->start + channel + vector * LANES);
    }
    size_t step = 0;
    for (; step + NIBBLE_STEPS <= product->steps; step += NIBBLE_STEPS) {
        add_nibble_steps(product, weights, vectors, step, NIBBLE_STEPS, sums);
    }
    if (step < product->steps) {
        add_nibble_steps(product, weights, vectors, step, product->steps - step, sums);
    }
    UNROLLED for (size_t vector = 0; vector < vectors; vector++) {
        vs32_store((int32_t *)product->out + channel + vector * LANES, sums[vector]);
    }
}

static void multiply_nibbles(const karat_product *restrict product) {
    size_t channel = 0;
    for (; channel + NIBBLE_VECTORS * LANES <= product->channels;
         channel += NIBBLE_VECTORS * LANES) {
        multiply_nibble_vectors(product, NIBBLE_VECTORS, channel);
    }
    for (; channel < product->channels; channel += LANES) {
        multiply_nibble_vectors(product, 1, channel);
    }
}

#endif
