/*
 * One pixel against int8 weights, which is bound by how fast they load. x86 multiplies bytes only
 * into saturating int16 pairs; with x split into nibbles, eight steps fit those exactly.
 */
#ifndef KARAT_X86_LINEAR_NIBBLES_H
#define KARAT_X86_LINEAR_NIBBLES_H

#include "backends/vector/linear/simd.h"

enum { NIBBLE_STEPS = 8, NIBBLE_STRIPS = 4 };

KARAT_INLINE vs32 read_low_nibbles(const void *from, vs32 flip) {
    return read_flipped(from, flip) & 0x0f0f0f0f;
}

KARAT_INLINE vs32 read_high_nibbles(const void *from, vs32 flip) {
    return read_flipped(from, flip) >> 4 & 0x0f0f0f0f;
}

static void stage_nibbles(const karat_line *line) {
    const vs32 flip = (vs32)((vbytes){0} + (uint8_t)(line->dtype == KARAT_INT8 ? 0x80 : 0));
    karat_line high = *line;
    high.cells = karat_at(line->cells, karat_round_up(line->n, KARAT_STEP_BYTES));
    stage_line(line, (stage_form){read_low_nibbles, flip, {0}, 1, 1});
    stage_line(&high, (stage_form){read_high_nibbles, flip, {0}, 1, 1});
}

KARAT_INLINE vwords add_nibble_products(vwords sums, vs32 cells, vs32 weights) {
    sums += multiply_byte_pairs(cells, weights);
    /* Keeps the compiler from reordering the additions, for which it has too few registers. */
    __asm__("" : "+v"(sums));
    return sums;
}

KARAT_INLINE void add_nibble_steps(const karat_product *product, const unsigned char *weights,
                                   size_t strips, size_t first, size_t count, vs32 *sums) {
    const unsigned char *cells = product->cells + first * KARAT_STEP_BYTES;
    const unsigned char *high_cells = cells + product->steps * KARAT_STEP_BYTES;
    vwords low[NIBBLE_STRIPS] = {0};
    vwords high[NIBBLE_STRIPS] = {0};
    UNROLLED for (size_t step = 0; step < NIBBLE_STEPS; step++) {
        if (step == count) {
            break;
        }
        const vs32 low_nibbles = splat_step(cells + step * KARAT_STEP_BYTES);
        const vs32 high_nibbles = splat_step(high_cells + step * KARAT_STEP_BYTES);
        UNROLLED for (size_t strip = 0; strip < strips; strip++) {
            vs32 held = vs32_load(weights + strip * product->weights.strip_bytes +
                                  (first + step) * VECTOR_BYTES);
            __asm__("" : "+v"(held)); /* one load, not one in each multiplication */
            low[strip] = add_nibble_products(low[strip], low_nibbles, held);
            high[strip] = add_nibble_products(high[strip], high_nibbles, held);
        }
    }
    UNROLLED for (size_t strip = 0; strip < strips; strip++) {
        sums[strip] = add_words(sums[strip], (vs32)low[strip], (vs32)((vwords){0} + 1));
        sums[strip] = add_words(sums[strip], (vs32)high[strip], (vs32)((vwords){0} + 16));
    }
}

KARAT_INLINE void multiply_nibble_strips(const karat_product *product, size_t strips,
                                         size_t channel) {
    const unsigned char *weights =
        product->weights.data + channel / LANES * product->weights.strip_bytes;
    vs32 sums[NIBBLE_STRIPS];
    UNROLLED for (size_t strip = 0; strip < strips; strip++) {
        sums[strip] = vs32_load((const int32_t *)product->start + channel + strip * LANES);
    }
    size_t step = 0;
    for (; step + NIBBLE_STEPS <= product->steps; step += NIBBLE_STEPS) {
        add_nibble_steps(product, weights, strips, step, NIBBLE_STEPS, sums);
    }
    if (step < product->steps) {
        add_nibble_steps(product, weights, strips, step, product->steps - step, sums);
    }
    UNROLLED for (size_t strip = 0; strip < strips; strip++) {
        vs32_store((int32_t *)product->out + channel + strip * LANES, sums[strip]);
    }
}

static void multiply_nibbles(const karat_product *restrict product) {
    size_t channel = 0;
    for (; channel + NIBBLE_STRIPS * LANES <= product->channels; channel += NIBBLE_STRIPS * LANES) {
        multiply_nibble_strips(product, NIBBLE_STRIPS, channel);
    }
    for (; channel < product->channels; channel += LANES) {
        multiply_nibble_strips(product, 1, channel);
    }
}

#endif
