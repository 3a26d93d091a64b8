/* The constants of the Cortex-M dense layers and convolutions, and their kernels. */
#ifndef KARAT_ARMV7EM_LAYER_H
#define KARAT_ARMV7EM_LAYER_H

#include "backends/armv7em/linear/clamp.h"
#include "backends/portable/linear/geometry.h"
#include "core/kernel.h"

/*
 * One output channel's constants; the assembly knows this layout. In a quick layer, with
 * n = -shift, an output is two multiplications and a saturation:
 *
 *     t = acc + acc * doubled / 2^32     which is acc * m / 2^31, as `doubled` is 2m - 2^32
 *     y = zero_point + t * power / 2^32  rounded half up, where `power` is 2^(32 - n)
 *
 * Double rounding rounds t half up, and single rounding rounds it down. Where a negative tie must
 * go away from zero, int8 has a `power` that is larger by 1, and int16 takes 1 from a negative t.
 */
typedef struct karat_m4_channel {
    uint32_t bias;
    int32_t doubled;
    int32_t power; /* 0 if not quick; with a 64-bit accumulator, the high half of the bias */
    int16_t shift;
    int16_t weight_zero_point;
} karat_m4_channel;

/*
 * x and y are both int8 or both int16. An int8 loses its zero point as it is widened. An int16
 * has no room for that, so its zero point times the sum of the weights comes out of the bias. So
 * does an int8's under weights [K, N], whose loop has no register for it; the layer's is then 0.
 */
typedef struct karat_m4_layer {
    karat_fixed_layer fixed; /* `wide` only if the accumulator could need its 64 bits */
    const karat_m4_channel *channels;
    uint8_t bytes;     /* of an element of x or y */
    bool quick;        /* every channel takes the steps above, which saturate to all of the dtype */
    bool clamps_after; /* quick, with an activation that is narrower than that */
    bool has_weight_zero_points;
} karat_m4_layer;

/* The last step of a run: a quick layer's loops leave out its activation. */
KARAT_INLINE void karat_m4_activate(const karat_m4_layer *layer, void *y, size_t bytes) {
    const karat_geometry *geometry = &layer->fixed.geometry;
    if (layer->clamps_after) {
        (bytes == 1 ? karat_m4_clamp_s8 : karat_m4_clamp_s16)(
            y, geometry->pixels * geometry->outputs * bytes, layer->fixed.range);
    }
}

/* Takes x's zero point times the sum of these weights out of a channel's bias. */
static inline void karat_m4_fold(const karat_m4_layer *layer, karat_m4_channel *channel,
                                 karat_weight_row row) {
    int64_t total = -(int64_t)row.depth * channel->weight_zero_point;
    for (size_t k = 0; k < row.depth; k++) {
        total += karat_weight_at(&row, k);
    }
    const uint64_t bias = ((uint64_t)(uint32_t)channel->power << 32 | channel->bias) -
                          (uint64_t)(total * layer->fixed.x_zero_point);
    channel->bias = (uint32_t)bias;
    channel->power = layer->fixed.wide ? (int32_t)(bias >> 32) : channel->power;
}

/*
 * A dense layer gets scratch if its rows are to go three at a time. The first three also make a
 * part of a layer: one group whose channels are fewer than `inputs` and `outputs`.
 */
karat_kernel karat_dense_s8_armv7em, karat_dense_s16_armv7em;
karat_kernel karat_conv_s8_armv7em, karat_conv_s16_armv7em;
karat_kernel karat_transposed_s8_armv7em, karat_transposed_s16_armv7em;
karat_kernel karat_depthwise_direct_s8_armv7em, karat_depthwise_direct_s16_armv7em;

/* SMLAD sums wrap, so the kernels add up in these, a few channels of one pixel at a time. */
enum { KARAT_M4_CHANNELS_AT_ONCE = 32 };

/* Kernels add to `sums`. A 64-bit accumulator is that plus `carried`. */
typedef struct karat_m4_accumulators {
    uint32_t sums[KARAT_M4_CHANNELS_AT_ONCE];
    uint64_t carried[KARAT_M4_CHANNELS_AT_ONCE];
    const karat_m4_channel *channels;
    size_t count;
} karat_m4_accumulators;

/*
 * A patch is one output pixel's inputs, widened to 16 bits. Three lie together: each group of four
 * elements takes six words, elements 0 and 2 of each pixel and then 1 and 3, as SXTB16 splits a
 * word of weights. If the depth is no multiple of four, the last group ends with the last element
 * and has zeros for those that the group before it holds, so that no load passes the weights' end.
 */
enum { KARAT_M4_PIXELS = 3, KARAT_M4_GROUP_WORDS = 2 * KARAT_M4_PIXELS };

static inline size_t karat_m4_patch_words(size_t depth) {
    return karat_size_mul(karat_divide_up(depth, 4), KARAT_M4_GROUP_WORDS);
}

/*
 * A transposed convolution's outputs first, first + stride, ... along one axis, which meet the same
 * taps: first_tap, first_tap + stride, ... Output j's tap t reads input + j - t.
 */
typedef struct karat_m4_phase {
    size_t first;
    size_t outputs;
    size_t first_tap;
    size_t taps;
    size_t input;
} karat_m4_phase;

static inline size_t karat_m4_phases(const karat_axis_walk *walk) {
    return walk->stride < walk->input ? walk->stride : walk->input;
}

static inline karat_m4_phase karat_m4_phase_of(const karat_axis_walk *walk, size_t first) {
    const size_t tap = (first + walk->pad_before) % walk->stride;
    return (karat_m4_phase){first, karat_divide_up(walk->input - first, walk->stride), tap,
                            tap < walk->taps ? karat_divide_up(walk->taps - tap, walk->stride) : 0,
                            (first + walk->pad_before) / walk->stride};
}

/* Of a transposed convolution, which widens each tap that an output meets by itself. */
static inline size_t karat_m4_phase_words(const karat_geometry *geometry) {
    const size_t taps = karat_divide_up(geometry->rows.taps, geometry->rows.stride) *
                        karat_divide_up(geometry->columns.taps, geometry->columns.stride);
    return karat_size_mul(taps, karat_m4_patch_words(geometry->group_inputs));
}

/* How scratch starts, in the kernels that multiply patches. */
typedef struct karat_m4_workspace {
    karat_m4_accumulators accumulators[KARAT_M4_PIXELS];
    uint32_t patches[];
} karat_m4_workspace;

/* Where taps are no whole groups, each window is first copied together, in so many bytes. */
static inline size_t karat_m4_staged_bytes(const karat_geometry *geometry, size_t bytes) {
    return geometry->group_inputs % 4 == 0
               ? 0
               : karat_round_up(karat_size_add(geometry->depth * bytes, 3), 4);
}

/* Its constants are a karat_float_layer. */
karat_kernel karat_dense_f32_armv7em;

#endif
