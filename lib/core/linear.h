/* Dense layers and convolutions as plain data: what planners take and kernels keep. */
#ifndef KARAT_CORE_LINEAR_H
#define KARAT_CORE_LINEAR_H

#include "core/activation.h"
#include "core/multiplier.h"
#include "core/window.h"

enum {
    KARAT_LINEAR_DENSE, /* `batches` rows of one pixel, under a 1x1 window */
    KARAT_LINEAR_CONV,
    KARAT_LINEAR_DEPTHWISE,  /* one input channel in each group */
    KARAT_LINEAR_TRANSPOSED, /* the walks go from y (their input) to x (their output) */
    KARAT_LINEAR_KINDS,
};

/* A layer's sizes. Any count may be 0. */
typedef struct karat_geometry {
    int32_t kind;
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
    /* karat_geometry_complete works out the rest. */
    size_t inputs;  /* channels of x */
    size_t outputs; /* channels of y */
    size_t depth;   /* weights for one output channel */
    size_t lines;   /* rows of y, in all images together */
    size_t pixels;  /* of y, in all images together */
} karat_geometry;

static inline void karat_geometry_complete(karat_geometry *geometry) {
    const karat_axis_walk *rows = &geometry->rows;
    const karat_axis_walk *columns = &geometry->columns;
    const bool transposed = geometry->kind == KARAT_LINEAR_TRANSPOSED;
    geometry->inputs = geometry->groups * geometry->group_inputs;
    geometry->outputs = geometry->groups * geometry->group_outputs;
    geometry->depth = rows->taps * columns->taps * geometry->group_inputs;
    geometry->lines = geometry->batches * (transposed ? rows->input : rows->output);
    geometry->pixels = geometry->lines * (transposed ? columns->input : columns->output);
}

/* Each axis of a dense layer. */
#define KARAT_ONE_TAP ((karat_axis_walk){1, 1, 1, 1, 1, 0})

/* What all the output channels of a fixed-point layer share. */
typedef struct karat_fixed_layer {
    karat_geometry geometry;
    const void *weights;
    int32_t x_zero_point;
    int32_t y_zero_point;
    karat_stored_range range;
    bool single_rounding;
    bool wide; /* the accumulator has 64 bits */
} karat_fixed_layer;

typedef struct karat_fixed_channel {
    int64_t bias; /* in accumulator units */
    int32_t multiplier;
    int16_t shift;
    int16_t weight_zero_point;
} karat_fixed_channel;

typedef struct karat_float_layer {
    karat_geometry geometry;
    const float *weights;
    const float *bias; /* or NULL */
    karat_real_range range;
} karat_float_layer;

#endif
