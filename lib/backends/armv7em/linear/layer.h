/* The plan that all fixed-point dense layers and convolutions share. */
#ifndef KARAT_ARMV7EM_LAYER_H
#define KARAT_ARMV7EM_LAYER_H

#include "backends/armv7em/dsp.h"
#include "backends/portable/linear/geometry.h"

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
    union {
        int32_t power;
        uint32_t bias_high; /* with a 64-bit accumulator */
    };
    int16_t shift;
    int16_t weight_zero_point;
} karat_m4_channel;

typedef struct karat_m4_layer {
    karat_plan base;
    karat_geometry geometry;
    size_t batches;
    const struct karat_m4_format *format;
    const int8_t *weights;
    const karat_m4_channel *channels;
    int32_t x_zero_point;
    int32_t y_zero_point;
    karat_stored_range range;
    bool single_rounding;
    bool wide;         /* the accumulator has 64 bits, and could need them */
    bool quick;        /* every channel takes the form above, which saturates to all of the dtype */
    bool clamps_after; /* quick, with an activation that is narrower than that */
    bool has_weight_zero_points;
} karat_m4_layer;

typedef struct karat_m4_request {
    karat_kernel *run;
    const char *kernel;
    const struct karat_m4_format *format;
    size_t scratch_bytes;
    bool folds; /* the kernel multiplies stored values, so the bias takes in x's zero point */
} karat_m4_request;

karat_status karat_m4_plan_layer(const karat_linear *source, const karat_m4_request *request,
                                 karat_setup *setup);

/* Takes x's zero point times the sum of these weights out of a channel's bias. */
void karat_m4_fold(const karat_m4_layer *layer, karat_m4_channel *channel, const int8_t *weights,
                   size_t count, size_t stride);

/* The taps from `first` up to `end` that fall inside the image; `first` reads element `input`. */
typedef struct karat_m4_taps {
    size_t first;
    size_t end;
    size_t input;
} karat_m4_taps;

/* For a window whose first tap reads `corner`, which wraps in the padding before the image. */
karat_m4_taps karat_m4_taps_from(const karat_axis_walk *walk, size_t corner);

KARAT_INLINE karat_m4_taps karat_m4_taps_inside(const karat_axis_walk *walk, size_t output) {
    return karat_m4_taps_from(walk, karat_tap_input(walk, output, 0));
}

#endif
