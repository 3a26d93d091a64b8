/*
 * The plan of the vector driver. It cuts y into blocks of pixels. For each it stages the band of x
 * that the block reads, padded and as operands, and runs the microkernels over every channel.
 */
#ifndef KARAT_VECTOR_LINEAR_VECTOR_H
#define KARAT_VECTOR_LINEAR_VECTOR_H

#include "backends/portable/codec.h"
#include "backends/portable/linear/call.h"
#include "backends/vector/linear/microkernels.h"

/* With 16-bit operands and 9-bit weights, an int32 holds the products of this many steps. */
enum { KARAT_WIDE_STEPS = 128 };

/* Float depth is cut into stretches of this many steps, so that a panel stays in the cache. */
enum { KARAT_DEPTH_BLOCK = 1024 };

typedef enum karat_weight_source {
    KARAT_WEIGHTS_PACKED,    /* by prepare */
    KARAT_WEIGHTS_QUANTIZED, /* the same as int16, which become floats a panel at a time */
    KARAT_WEIGHTS_LATE,      /* a panel at a time, while running */
    KARAT_WEIGHTS_IN_PLACE,  /* as they lie, but for a last vector that is not full */
} karat_weight_source;

/* How a layer maps onto products. */
typedef struct karat_lowering {
    karat_operand_format format;
    karat_weight_source source;
    bool depthwise;
    bool live;
    bool reads_x;  /* x needs no staging */
    bool writes_y; /* the products are y */
    bool wide;
    bool uses_totals;
    size_t x_bytes; /* of one element */
    size_t operand_bytes;
    size_t pixel_bytes; /* of one staged pixel */
    size_t fold;        /* narrow depthwise pixels that go as one, side by side */
    size_t parts;       /* the groups; 1 if depthwise */
    size_t channels;    /* in each part */
    size_t padded_channels;
    size_t segments;
    size_t segment_operands;
    size_t steps; /* in each segment */
    size_t vector_bytes;
    size_t step_bytes;
} karat_lowering;

static inline bool karat_makes_panels(const karat_lowering *lowering) {
    return lowering->source == KARAT_WEIGHTS_QUANTIZED || lowering->source == KARAT_WEIGHTS_LATE;
}

/* A block is whole lines of one image, or a piece of one line. */
typedef struct karat_blocking {
    size_t lines;
    size_t columns;
    size_t down; /* blocks in one image */
    size_t across;
    size_t count;
    size_t slices;     /* of the channels, for threads that share a block */
    size_t pitch;      /* bytes from one row of operands to the next */
    size_t row_stride; /* rows of operands from one line to the next */
    size_t band_bytes;
    size_t chunk_pixels; /* what goes through the sums at once */
    size_t chunk_channels;
} karat_blocking;

enum { KARAT_BLOCK_PIXELS = 384, KARAT_CHUNK_SUMS = 4096 };

/* Offsets in each thread's scratch. */
typedef struct karat_scratch_layout {
    size_t patch_offsets;
    size_t segments;
    size_t sums;
    size_t totals;
    size_t panel;
    size_t band;
    size_t bytes;
} karat_scratch_layout;

typedef struct karat_vector_plan {
    karat_geometry geometry;
    size_t threads;
    const void *stored_weights;
    const karat_microkernels *kernels;
    karat_lowering lowering;
    karat_blocking blocking;
    karat_scratch_layout scratch;
    karat_codec x;
    karat_codec weights;
    karat_codec y;
    karat_clamp clamp;
    karat_finish finish; /* what all calls have in common */

    /* By padded channel, except live biases. */
    const unsigned char *packed;
    const void *biases; /* float or int32, where the sums start; or NULL */
    size_t bias_pitch;  /* from part to part */
    const float *weight_scales;
    const double *total_biases;
} karat_vector_plan;

/* Sets the blocking and the threads of a plan that has its lowering. False if no band fits. */
bool karat_vector_block(karat_vector_plan *plan, size_t most_threads);

/* The bytes of the weights of so many padded channels; for a depthwise layer, of all. */
static inline size_t karat_vector_weight_bytes(const karat_vector_plan *plan, size_t channels) {
    const karat_lowering *lowering = &plan->lowering;
    return lowering->depthwise
               ? karat_size_mul(lowering->segments, lowering->step_bytes)
               : karat_size_mul(channels / plan->kernels->lanes, lowering->vector_bytes);
}

/* Makes the plan from its draft, with the weights and the channels' constants behind it. */
karat_status karat_vector_pack(const karat_vector_plan *draft, const karat_linear *layer,
                               karat_request *request, karat_setup *setup);

/* Float vectors for `count` output channels from `channel`, which is 0 if depthwise. */
void karat_vector_pack_floats(const karat_vector_plan *plan, size_t channel, size_t count,
                              float *vectors);

karat_kernel karat_vector_run;

/* For a layer that is a single small product, which takes less time than the walk would. */
bool karat_vector_is_one_product(const karat_vector_plan *plan);
karat_kernel karat_vector_run_one_product;

/* Staged pixels, ready for the microkernels, and where in y they go. */
typedef struct karat_block {
    const unsigned char *operands;
    size_t pixels;
    size_t segment_count;
    void *y;
    size_t y_first; /* elements */
    size_t y_pitch;
    size_t slice;
    void *scratch;
    size_t panel_channel; /* 1 + the first channel of the panel in the scratch, or 0 */
} karat_block;

/* Channels of one part. */
typedef struct karat_channel_range {
    size_t part;
    size_t first;
    size_t count;
} karat_channel_range;

/* Finds the weights of some channels, making a panel of them in the block's scratch if need be. */
karat_weight_layout karat_vector_weights(const karat_vector_plan *plan, karat_channel_range range,
                                         karat_block *block);

/* Makes outputs of a fixed-point product's sums. `slot` is its first padded channel. */
static inline void karat_vector_finish(const karat_vector_plan *plan, const karat_product *product,
                                       size_t slot, void *y, size_t y_pitch) {
    karat_finish finish = plan->finish;
    finish.sums = product->out;
    finish.sum_pitch = product->out_pitch;
    finish.pixels = product->pixels;
    finish.channels = product->channels;
    finish.factors = (const int32_t *)finish.factors + slot;
    finish.shifts += slot;
    finish.y = y;
    finish.y_pitch = y_pitch;
    plan->kernels->finish(&finish);
}

void karat_vector_multiply(const karat_vector_plan *plan, karat_block *block);

#endif
