/* The portable dense layers and convolutions, and their constants. */
#ifndef KARAT_PORTABLE_LINEAR_KERNELS_H
#define KARAT_PORTABLE_LINEAR_KERNELS_H

#include "backends/portable/codec.h"
#include "core/kernel.h"
#include "core/linear.h"

/*
 * A tile is up to TILE pixels by TILE channels. A thread's scratch holds their patches, as floats
 * or as int32 less the zero point, behind CHUNK floats for each channel where weights are decoded.
 */
enum { KARAT_TILE = 4, KARAT_CHUNK = 64, KARAT_OPERAND_BYTES = 4 };

typedef struct karat_linear_threads {
    size_t count;
    size_t scratch_bytes; /* of each */
} karat_linear_threads;

typedef struct karat_portable_f32 {
    karat_float_layer layer;
    karat_linear_threads threads;
} karat_portable_f32;

karat_kernel karat_linear_f32_portable, karat_depthwise_f32_portable;

/* Any dtypes, decoded and encoded. */
typedef struct karat_portable_real {
    karat_geometry geometry;
    karat_linear_threads threads;
    karat_real_range range;
    const void *stored_weights;
    const void *stored_bias;   /* a float one, which may change between runs; or NULL */
    const float *decoded_bias; /* any other; or NULL */
    karat_codec x;
    karat_codec weights;
    karat_codec bias;
    karat_codec y;
} karat_portable_real;

karat_kernel karat_linear_real_portable;

typedef struct karat_portable_fixed {
    karat_fixed_layer layer;
    karat_linear_threads threads;
    karat_dtype x_dtype;
    karat_dtype weight_dtype;
    karat_dtype y_dtype;
    const karat_fixed_channel *channels;
    /* Each channel's factor, under the float rule that has it. */
    const float *factors_f32;
    const double *factors_f64;
    size_t factor_step; /* 0 if they all have the first */
} karat_portable_fixed;

/* For the two integer rules, in int8 alone and in any dtypes; and for the two float rules. */
karat_kernel karat_linear_s8_portable, karat_linear_fixed_portable,
    karat_linear_float_rule_portable;

#endif
