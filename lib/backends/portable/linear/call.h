/* A validated call of a dense layer or a convolution, and the integers that its scales mean. */
#ifndef KARAT_PORTABLE_LINEAR_CALL_H
#define KARAT_PORTABLE_LINEAR_CALL_H

#include "backends/portable/linear/geometry.h"
#include "core/linear_planners.h"
#include "core/planner.h"

typedef struct karat_linear {
    karat_geometry geometry;
    const karat_tensor *x;
    const karat_tensor *weights;
    const karat_tensor *bias; /* or NULL */
    const karat_tensor *y;
    size_t weight_output_axis;
    karat_activation activation;
    karat_requantize requantize;
    karat_multipliers multipliers;
    bool rounds_scale_product; /* to float32, as a dense layer with one weight scale does */
    bool wide;                 /* fixed point with a 64-bit accumulator */
    /* For a bias that is not stored in accumulator units, and else NULL. As a pointer, it keeps
       float decoding out of firmware that calls only the typed prepares. */
    int64_t (*rescale_bias)(const struct karat_linear *layer, size_t channel);
} karat_linear;

static inline karat_weight_row karat_linear_row(const karat_linear *layer, size_t channel) {
    const karat_geometry *geometry = &layer->geometry;
    return (karat_weight_row){layer->weights->data, channel * geometry->weight_output_stride,
                              geometry->weight_depth_stride, geometry->depth};
}

bool karat_linear_is_fixed(const karat_linear *layer);

/* Whether all of an output channel's weights have the same scale. */
bool karat_linear_has_output_scales(const karat_linear *layer);

bool karat_linear_has_weight_zero_points(const karat_linear *layer);

/* How many of the first output channels have all the factors that there are. */
size_t karat_linear_factor_count(const karat_linear *layer);

/* Whether a fixed-point layer's bias, if it has one, can be added as it is stored. */
bool karat_linear_bias_is_stored(const karat_linear *layer);

/* The real bias over the accumulator's scale, in float32, rounded half away from zero. */
int64_t karat_linear_rescale_bias(const karat_linear *layer, size_t channel);

/* An output channel's bias in float arithmetic; +0 without one. */
float karat_linear_real_bias(const karat_linear *layer, size_t channel);

karat_status karat_linear_find_multiplier(const karat_linear *layer, size_t channel,
                                          karat_multiplier *multiplier);

/* A fixed-point layer in integers. The multiplier is 0 under the float rules. */
void karat_linear_fixed(const karat_linear *layer, karat_fixed_layer *fixed);
int64_t karat_linear_fixed_bias(const karat_linear *layer, size_t channel);
karat_multiplier karat_linear_multiplier(const karat_linear *layer, size_t channel);
karat_fixed_channel karat_linear_channel(const karat_linear *layer, size_t channel);

void karat_linear_floats(const karat_linear *layer, karat_float_layer *floats);

/* An output channel's factor under the float32 and the float64 rule. */
float karat_linear_factor_f32(const karat_linear *layer, size_t channel);
double karat_linear_factor_f64(const karat_linear *layer, size_t channel);

/* Puts the layer's tensors in a request, and opens the plan as karat_plan_make does. */
void *karat_linear_open(const karat_linear *layer, karat_request *request, karat_setup *setup,
                        karat_status *status);

/* For float32; any dtypes, decoded and encoded; int8; any fixed point; and the float rules. */
karat_linear_planner karat_plan_linear_f32, karat_plan_linear_real, karat_plan_linear_s8,
    karat_plan_linear_fixed, karat_plan_linear_float_rule;

/* False if the layer is left to those above; otherwise `*status` is the prepare's. */
bool karat_plan_lean(karat_linear *layer, karat_setup *setup, karat_status *status);
bool karat_vector_plan_linear(const karat_linear *layer, karat_setup *setup, karat_status *status);

#endif
