/* Dense layers and convolutions, lowered to one description that every planner takes. */
#ifndef KARAT_KERNELS_LINEAR_H
#define KARAT_KERNELS_LINEAR_H

#include "core/activation.h"
#include "core/multiplier.h"
#include "core/plan.h"
#include "core/window.h"

typedef enum karat_linear_kind {
    KARAT_LINEAR_DENSE, /* `batches` rows of one pixel, under a 1x1 window */
    KARAT_LINEAR_CONV,
    KARAT_LINEAR_DEPTHWISE,  /* one input channel in each group */
    KARAT_LINEAR_TRANSPOSED, /* the walks go from y (their input) to x (their output) */
} karat_linear_kind;

/* A validated layer. Any count may be 0. */
typedef struct karat_linear {
    karat_linear_kind kind;
    const karat_tensor *x;
    const karat_tensor *weights;
    const karat_tensor *bias; /* or NULL */
    const karat_tensor *y;
    size_t batches;
    karat_axis_walk rows;
    karat_axis_walk columns;
    size_t groups;
    size_t group_inputs;  /* channels of x in one group */
    size_t group_outputs; /* channels of y in one group */
    /* Output channel o's weight for depth k = (row * width + column) * group_inputs + channel is
       element o * weight_output_stride + k * weight_depth_stride. */
    size_t weight_output_stride;
    size_t weight_depth_stride;
    karat_activation activation;
    karat_requantize requantize;
    karat_multipliers multipliers;
    bool wide; /* fixed point with a 64-bit accumulator */
} karat_linear;

/* An output channel's multiplier under the integer rules. Validation has seen that it exists. */
karat_multiplier karat_linear_multiplier(const karat_linear *layer, size_t channel);

/* An output channel's bias in accumulator units, for the fixed-point forms; 0 without one. */
int64_t karat_linear_bias(const karat_linear *layer, size_t channel);

typedef karat_status karat_linear_planner(const karat_linear *layer, karat_setup *setup);

#endif
