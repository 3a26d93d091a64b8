#include "core/check.h"
#include "ops/linear.h"
#include <karat/conv.h>

enum { IMAGE_RANK = 4, CHANNEL_AXIS = 3 };

static karat_status split_depthwise(size_t channels, const karat_shape *weights,
                                    karat_geometry *layer) {
    const size_t outputs = weights->sizes[CHANNEL_AXIS];
    if (weights->sizes[0] != 1) {
        return KARAT_ERROR_SHAPE;
    }
    if (channels == 0 ? outputs != 0 : outputs % channels != 0) {
        return KARAT_ERROR_GROUPS;
    }
    layer->groups = channels;
    layer->group_inputs = 1;
    layer->group_outputs = channels == 0 ? 1 : outputs / channels;
    layer->weight_output_stride = 1;
    layer->weight_depth_stride = outputs;
    return KARAT_OK;
}

static karat_status split_groups(size_t channels, const karat_shape *weights,
                                 karat_geometry *layer) {
    const size_t inputs = weights->sizes[CHANNEL_AXIS];
    if (channels != inputs && (inputs == 0 || channels == 0 || channels % inputs != 0)) {
        return KARAT_ERROR_GROUPS;
    }
    layer->groups = channels == inputs ? 1 : channels / inputs;
    layer->group_inputs = inputs;
    layer->group_outputs = weights->sizes[0] / layer->groups;
    layer->weight_output_stride = karat_shape_product(weights, 1, IMAGE_RANK);
    layer->weight_depth_stride = 1;
    return weights->sizes[0] % layer->groups == 0 ? KARAT_OK : KARAT_ERROR_GROUPS;
}

static karat_status walk_back(const karat_conv2d_params *params, size_t axis, size_t x_size,
                              size_t taps, karat_axis_walk *walk) {
    if (params->window.dilation[axis] > 1) {
        return KARAT_ERROR_WINDOW;
    }
    if (params->output_size[axis] < 0) {
        return KARAT_ERROR_OUTPUT_SIZE;
    }
    const karat_status status =
        karat_window_walk(&params->window, axis, (size_t)params->output_size[axis], taps, walk);
    const bool misfit =
        status == KARAT_ERROR_WINDOW_FIT || (status == KARAT_OK && walk->output != x_size);
    return misfit ? KARAT_ERROR_OUTPUT_SIZE : status;
}

/* Sets the sizes of a layer that has its kind. */
static karat_status measure(const karat_conv2d_params *params, const karat_shape *x,
                            const karat_shape *weights, karat_geometry *layer, karat_shape *y) {
    size_t count = 0;
    KARAT_TRY(KARAT_CHECK_PARAMS(params, multipliers));
    KARAT_TRY(karat_shape_count(x, &count));
    KARAT_TRY(karat_shape_count(weights, &count));
    if (y == NULL) {
        return KARAT_ERROR_NULL;
    }
    if (x->rank != IMAGE_RANK || weights->rank != IMAGE_RANK) {
        return KARAT_ERROR_RANK;
    }
    KARAT_TRY(layer->kind == KARAT_LINEAR_DEPTHWISE
                  ? split_depthwise(x->sizes[CHANNEL_AXIS], weights, layer)
                  : split_groups(x->sizes[CHANNEL_AXIS], weights, layer));
    layer->batches = x->sizes[0];
    karat_shape shape = {IMAGE_RANK, {layer->batches, 0, 0, layer->groups * layer->group_outputs}};
    for (size_t axis = 0; axis < 2; axis++) {
        karat_axis_walk *walk = axis == 0 ? &layer->rows : &layer->columns;
        const size_t size = x->sizes[1 + axis];
        const size_t taps = weights->sizes[1 + axis];
        const bool transposed = layer->kind == KARAT_LINEAR_TRANSPOSED;
        KARAT_TRY(transposed ? walk_back(params, axis, size, taps, walk)
                             : karat_window_walk(&params->window, axis, size, taps, walk));
        shape.sizes[1 + axis] = transposed ? walk->input : walk->output;
    }
    KARAT_TRY(karat_shape_count(&shape, &count));
    *y = shape;
    return KARAT_OK;
}

static karat_status lower(const karat_conv2d_params *params, karat_linear *layer,
                          karat_setup *setup) {
    karat_shape shape;
    KARAT_TRY(karat_linear_begin(layer, setup));
    KARAT_TRY(measure(params, &layer->x->shape, &layer->weights->shape, &layer->geometry, &shape));
    layer->weight_output_axis = layer->geometry.kind == KARAT_LINEAR_DEPTHWISE ? CHANNEL_AXIS : 0;
    layer->activation = params->activation;
    layer->requantize = params->requantize;
    layer->multipliers = params->multipliers;
    return karat_linear_check(layer, &shape);
}

#define PREPARE(name, kind, dtypes) KARAT_LINEAR_PREPARE(name, karat_conv2d_params, kind, dtypes)

karat_status karat_conv2d_shape(const karat_conv2d_params *params, const karat_shape *x,
                                const karat_shape *weights, karat_shape *y) {
    return measure(params, x, weights, &(karat_geometry){.kind = KARAT_LINEAR_CONV}, y);
}

PREPARE(karat_conv2d_prepare, KARAT_LINEAR_CONV, KARAT_LINEAR_ANY_DTYPES)
PREPARE(karat_conv2d_prepare_f32, KARAT_LINEAR_CONV, KARAT_LINEAR_F32)
PREPARE(karat_conv2d_prepare_s4, KARAT_LINEAR_CONV, KARAT_LINEAR_S4)
PREPARE(karat_conv2d_prepare_s8, KARAT_LINEAR_CONV, KARAT_LINEAR_S8)
PREPARE(karat_conv2d_prepare_s16, KARAT_LINEAR_CONV, KARAT_LINEAR_S16)

karat_status karat_depthwise_conv2d_shape(const karat_conv2d_params *params, const karat_shape *x,
                                          const karat_shape *weights, karat_shape *y) {
    return measure(params, x, weights, &(karat_geometry){.kind = KARAT_LINEAR_DEPTHWISE}, y);
}

PREPARE(karat_depthwise_conv2d_prepare, KARAT_LINEAR_DEPTHWISE, KARAT_LINEAR_ANY_DTYPES)
PREPARE(karat_depthwise_conv2d_prepare_f32, KARAT_LINEAR_DEPTHWISE, KARAT_LINEAR_F32)
PREPARE(karat_depthwise_conv2d_prepare_s4, KARAT_LINEAR_DEPTHWISE, KARAT_LINEAR_S4)
PREPARE(karat_depthwise_conv2d_prepare_s8, KARAT_LINEAR_DEPTHWISE, KARAT_LINEAR_S8)
PREPARE(karat_depthwise_conv2d_prepare_s16, KARAT_LINEAR_DEPTHWISE, KARAT_LINEAR_S16)

karat_status karat_transpose_conv2d_shape(const karat_conv2d_params *params, const karat_shape *x,
                                          const karat_shape *weights, karat_shape *y) {
    return measure(params, x, weights, &(karat_geometry){.kind = KARAT_LINEAR_TRANSPOSED}, y);
}

PREPARE(karat_transpose_conv2d_prepare, KARAT_LINEAR_TRANSPOSED, KARAT_LINEAR_ANY_DTYPES)
PREPARE(karat_transpose_conv2d_prepare_f32, KARAT_LINEAR_TRANSPOSED, KARAT_LINEAR_F32)
PREPARE(karat_transpose_conv2d_prepare_s8, KARAT_LINEAR_TRANSPOSED, KARAT_LINEAR_S8)
PREPARE(karat_transpose_conv2d_prepare_s16, KARAT_LINEAR_TRANSPOSED, KARAT_LINEAR_S16)
