#include "bench/peers.h"
#include <math.h>
#include <xnnpack.h>

typedef struct xnnpack_layer {
    xnn_operator_t op;
    pthreadpool_t threads;
} xnnpack_layer;

/* What XNNPACK's long argument lists take, in their types. */
typedef struct arguments {
    uint32_t top, right, bottom, left;
    uint32_t rows, columns, stride;
    uint32_t groups;
    size_t group_inputs, group_outputs;
    uint32_t flags;
    float low;
    int8_t x_zero, y_zero;
    float x_scale, y_scale;
} arguments;

static arguments arguments_for(const layer_work *work) {
    const layer_shape *shape = &work->shape;
    const bool depthwise = shape->kind == LAYER_DEPTHWISE;
    return (arguments){
        .top = (uint32_t)work->padding[0][0],
        .right = (uint32_t)work->padding[1][1],
        .bottom = (uint32_t)work->padding[0][1],
        .left = (uint32_t)work->padding[1][0],
        .rows = (uint32_t)shape->taps[0],
        .columns = (uint32_t)shape->taps[1],
        .stride = (uint32_t)shape->stride,
        .groups = depthwise ? (uint32_t)shape->inputs : 1,
        .group_inputs = depthwise ? 1 : shape->inputs,
        .group_outputs = depthwise ? 1 : shape->outputs,
        .flags = depthwise ? XNN_FLAG_DEPTHWISE_CONVOLUTION : 0,
        .low = shape->relu ? 0 : -INFINITY,
        .x_zero = (int8_t)work->x.quantization.zero_point,
        .y_zero = (int8_t)work->y.quantization.zero_point,
        .x_scale = work->x.quantization.scale,
        .y_scale = work->y.quantization.scale,
    };
}

/* Each returns whether it failed, as any status but 0 is a failure. */
static bool set_up_f32(const layer_work *work, xnnpack_layer *layer, void *y) {
    const layer_shape *shape = &work->shape;
    const arguments a = arguments_for(work);
    if (shape->kind == LAYER_DENSE) {
        return xnn_create_fully_connected_nc_f32(shape->inputs, shape->outputs, shape->inputs,
                                                 shape->outputs, work->weights.data,
                                                 work->bias.data, a.low, INFINITY, 0, &layer->op) ||
               xnn_setup_fully_connected_nc_f32(layer->op, shape->height, work->x.data, y,
                                                layer->threads);
    }
    return xnn_create_convolution2d_nhwc_f32(
               a.top, a.right, a.bottom, a.left, a.rows, a.columns, a.stride, a.stride, 1, 1,
               a.groups, a.group_inputs, a.group_outputs, shape->inputs, shape->outputs,
               work->weights.data, work->bias.data, a.low, INFINITY, a.flags, &layer->op) ||
           xnn_setup_convolution2d_nhwc_f32(layer->op, 1, shape->height, shape->width, work->x.data,
                                            y, layer->threads);
}

/* A ReLU's output has the zero point -128, so it needs no limit of its own. */
static bool set_up_s8(const layer_work *work, xnnpack_layer *layer, void *y) {
    const layer_shape *shape = &work->shape;
    const arguments a = arguments_for(work);
    const karat_quantization *weights = &work->weights.quantization;
    const size_t *sizes = work->x.shape.sizes;
    const size_t channels = shape->inputs;
    switch (shape->kind) {
    case LAYER_DENSE:
        return xnn_create_fully_connected_nc_qs8(channels, shape->outputs, channels, shape->outputs,
                                                 a.x_zero, a.x_scale, weights->scale,
                                                 work->weights.data, work->bias.data, a.y_zero,
                                                 a.y_scale, INT8_MIN, INT8_MAX, 0, &layer->op) ||
               xnn_setup_fully_connected_nc_qs8(layer->op, shape->height, work->x.data, y,
                                                layer->threads);
    case LAYER_ADD:
        return xnn_create_add_nd_qs8(a.x_zero, a.x_scale, 0, weights->scale, a.y_zero, a.y_scale,
                                     INT8_MIN, INT8_MAX, 0, &layer->op) ||
               xnn_setup_add_nd_qs8(layer->op, 4, sizes, 4, sizes, work->x.data, work->weights.data,
                                    y, layer->threads);
    case LAYER_POOL:
        return xnn_create_global_average_pooling_nwc_qs8(channels, channels, channels, a.x_zero,
                                                         a.x_scale, a.y_zero, a.y_scale, INT8_MIN,
                                                         INT8_MAX, 0, &layer->op) ||
               xnn_setup_global_average_pooling_nwc_qs8(layer->op, 1, shape->height * shape->width,
                                                        work->x.data, y, layer->threads);
    default:
        return xnn_create_convolution2d_nhwc_qc8(
                   a.top, a.right, a.bottom, a.left, a.rows, a.columns, a.stride, a.stride, 1, 1,
                   a.groups, a.group_inputs, a.group_outputs, channels, shape->outputs, a.x_zero,
                   a.x_scale, weights->scales, work->weights.data, work->bias.data, a.y_zero,
                   a.y_scale, INT8_MIN, INT8_MAX, a.flags, &layer->op) ||
               xnn_setup_convolution2d_nhwc_qc8(layer->op, 1, shape->height, shape->width,
                                                work->x.data, y, layer->threads);
    }
}

/* It has softmax for uint8 only, which gets the same real values, and gives uint8. */
static bool set_up_softmax(const layer_work *work, xnnpack_layer *layer, void *y) {
    const size_t channels = work->shape.inputs;
    uint8_t *x = layer_buffer(work->memory, channels);
    for (size_t i = 0; i < channels; i++) {
        x[i] = ((const uint8_t *)work->x.data)[i] ^ 0x80U;
    }
    return xnn_create_softmax_nc_qu8(channels, channels, channels, work->x.quantization.scale, 0,
                                     work->y.quantization.scale, 0, &layer->op) ||
           xnn_setup_softmax_nc_qu8(layer->op, 1, x, y, layer->threads);
}

static void run(void *state) {
    const xnnpack_layer *layer = state;
    xnn_run_operator(layer->op, layer->threads);
}

static void release(void *state) {
    const xnnpack_layer *layer = state;
    xnn_delete_operator(layer->op);
    pthreadpool_destroy(layer->threads);
}

layer_entry enter_xnnpack(const layer_work *work) {
    xnnpack_layer *layer = pool_alloc(work->memory, 1, sizeof *layer);
    layer->threads = work->threads > 1 ? pthreadpool_create(work->threads) : NULL;
    void *y = layer_buffer(work->memory, karat_tensor_bytes(&work->y));
    const bool softmax = work->shape.kind == LAYER_SOFTMAX;
    const bool failed =
        xnn_initialize(NULL) || (softmax                       ? set_up_softmax
                                 : work->x.dtype == KARAT_INT8 ? set_up_s8
                                                               : set_up_f32)(work, layer, y);
    return (layer_entry){.run = failed ? NULL : run,
                         .release = release,
                         .state = layer,
                         .y = y,
                         .is_unsigned = softmax};
}
