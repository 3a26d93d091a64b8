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
    size_t weight_output_axis;
    karat_activation activation;
    karat_requantize requantize;
    karat_multipliers multipliers;
    bool wide; /* fixed point with a 64-bit accumulator */
    /* For a bias that is not stored in accumulator units; NULL otherwise. */
    int64_t (*rescale_bias)(const struct karat_linear *layer, size_t channel);
} karat_linear;

static inline size_t karat_linear_outputs(const karat_linear *layer) {
    return layer->groups * layer->group_outputs;
}

/* Whether the layer takes its fixed-point form. */
bool karat_linear_is_fixed(const karat_linear *layer);

/* Whether all of an output channel's weights have the same scale. */
bool karat_linear_has_output_scales(const karat_linear *layer);

/* Whether every tensor is float32. */
bool karat_linear_is_f32(const karat_linear *layer);

/* An output channel's multiplier under the integer rules. Validation has seen that it exists. */
karat_multiplier karat_linear_multiplier(const karat_linear *layer, size_t channel);

/* An output channel's bias in accumulator units, for the fixed-point forms; 0 without one. */
int64_t karat_linear_bias(const karat_linear *layer, size_t channel);

/* An output channel's factor under the float32 and the float64 rule. */
float karat_linear_factor_f32(const karat_linear *layer, size_t channel);
double karat_linear_factor_f64(const karat_linear *layer, size_t channel);

/* An output channel's bias in the real form; +0 without one. */
float karat_linear_real_bias(const karat_linear *layer, size_t channel);

/* A request with the layer's tensors in it. */
karat_plan_request karat_linear_request(const karat_linear *layer, karat_kernel *run,
                                        const char *kernel);

typedef karat_status karat_linear_planner(const karat_linear *layer, karat_setup *setup);

#endif
