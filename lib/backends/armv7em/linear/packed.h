/*
 * Int8 dense layers and convolutions on weights that were packed ahead of time.
 *
 * Widening a word of four weights takes two instructions. Packing saves one of them. For weights
 * a and b of neighbouring inputs p and q, half a word holds 256a + b, whose low byte is b. The
 * inputs become p and, by one XOR, 256q + 127 - p. Then SMLAD on the word as it is, and on its
 * low bytes, adds
 *
 *     (256a + b) p + b (256q + 127 - p) = 256 (ap + bq) + 127b.
 *
 * A shift by 8 gives the sum, and the bias makes up for the rest and for x's zero point. The
 * planner packs only layers in which no input can take 256 times the sum out of 32 bits.
 *
 * The weights lie in blocks of output channels: a word of each channel for each group of four
 * inputs, and then each channel's `bias`, `doubled` and `power`, as in karat_m4_channel.
 */
#ifndef KARAT_ARMV7EM_PACKED_H
#define KARAT_ARMV7EM_PACKED_H

#include "backends/armv7em/linear/layer.h"

enum {
    KARAT_M4_PACKED_CONV_BLOCK = 2,
    KARAT_M4_PACKED_DENSE_BLOCK = 4,
    KARAT_M4_PACKED_CHANNEL_WORDS = 3,
};

/* Every channel is quick, under double rounding. The layer's own weights and channels are NULL. */
typedef struct karat_m4_packed_layer {
    karat_m4_layer layer;
    const uint32_t *packed;
    bool nudges_sums; /* no power is nudged: a negative t loses 1 instead */
} karat_m4_packed_layer;

/* Three pixels at a time, of a convolution or a dense layer. Scratch starts with the patches. */
karat_kernel karat_conv_packed_s8_armv7em;

/*
 * One row at a time, with no scratch. The depth is at least 4, the last group of inputs comes first
 * in each block, and sums are always nudged.
 */
karat_kernel karat_dense_packed_s8_armv7em;

/* One group, with a tap in every phase. The phases follow each other, each tap in whole groups. */
karat_kernel karat_transposed_packed_s8_armv7em;

/* No weights of this depth are too large to pack. */
enum { KARAT_M4_PACKED_PART = 512 };

/* The depth of the part that starts with so much left. It is at least 4 if that is. */
static inline size_t karat_m4_packed_part(size_t left) {
    return left <= KARAT_M4_PACKED_PART
               ? left
               : KARAT_M4_PACKED_PART - (left < KARAT_M4_PACKED_PART + 4 ? 4 : 0);
}

/*
 * One row at a time, for any depth from 4 up and any multipliers: this layer has channels. For each
 * KARAT_M4_CHANNELS_AT_ONCE outputs come the parts of the depth, each in blocks for
 * karat_m4_gemv_packed_sums.
 */
karat_kernel karat_dense_parts_s8_armv7em;

/* The assembly knows this layout. */
typedef struct karat_m4_packed_row {
    const uint32_t *packed;
    size_t depth;
    size_t outputs; /* at least 1 */
    int32_t zero_point;
} karat_m4_packed_row;

void karat_m4_gemv_packed(const karat_m4_packed_row *row, const int8_t *x, int8_t *y);

/* For blocks that end in each channel's bias alone. It writes sums for whole blocks. */
void karat_m4_gemv_packed_sums(const karat_m4_packed_row *row, const int8_t *x, int32_t *sums);

/* Of such blocks for so many rows, or of those before a row that starts a block. */
static inline size_t karat_m4_packed_words(size_t rows, size_t depth) {
    return karat_round_up(rows, KARAT_M4_PACKED_DENSE_BLOCK) * (karat_divide_up(depth, 4) + 1);
}

#endif
