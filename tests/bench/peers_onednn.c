/* oneDNN on NHWC tensors, with the weights reordered beforehand as it likes them. */
#include "bench/peers.h"
#include <dnnl.h>
#include <omp.h>

enum { SOURCE, WEIGHTS, BIAS, DESTINATION, ARGUMENTS };

typedef struct onednn_layer {
    dnnl_engine_t engine;
    dnnl_stream_t stream;
    dnnl_primitive_t primitive;
    dnnl_exec_arg_t arguments[ARGUMENTS];
} onednn_layer;

typedef struct layout {
    int rank;
    dnnl_dims_t sizes;
    dnnl_format_tag_t tag;
} layout;

static dnnl_memory_desc_t describe(const karat_tensor *tensor, layout form) {
    const dnnl_data_type_t type = tensor->dtype == KARAT_FLOAT32 ? dnnl_f32
                                  : tensor->dtype == KARAT_INT8  ? dnnl_s8
                                                                 : dnnl_s32;
    dnnl_memory_desc_t description;
    dnnl_memory_desc_init_by_tag(&description, form.rank, form.sizes, type, form.tag);
    return description;
}

static void lay_out(const layer_work *work, layout forms[ARGUMENTS]) {
    const layer_shape *shape = &work->shape;
    const size_t *y = work->y.shape.sizes;
    forms[BIAS] = (layout){1, {shape->outputs}, dnnl_x};
    if (shape->kind == LAYER_DENSE) {
        forms[SOURCE] = (layout){2, {shape->height, shape->inputs}, dnnl_nc};
        forms[WEIGHTS] = (layout){2, {shape->outputs, shape->inputs}, dnnl_oi};
        forms[DESTINATION] = (layout){2, {shape->height, shape->outputs}, dnnl_nc};
        return;
    }
    forms[SOURCE] = (layout){4, {1, shape->inputs, shape->height, shape->width}, dnnl_nhwc};
    forms[WEIGHTS] =
        shape->kind == LAYER_CONV
            ? (layout){4,
                       {shape->outputs, shape->inputs, shape->taps[0], shape->taps[1]},
                       dnnl_ohwi}
            : (layout){5, {shape->outputs, 1, 1, shape->taps[0], shape->taps[1]}, dnnl_hwigo};
    forms[DESTINATION] = (layout){4, {1, y[3], y[1], y[2]}, dnnl_nhwc};
}

/*
 * For int8 it computes the sums and scales them. Its inner product takes no zero points, so the
 * caller folds x's into the bias, and y's is a step after the scale.
 */
static dnnl_primitive_attr_t attributes_for(const layer_work *work) {
    dnnl_primitive_attr_t attributes = NULL;
    dnnl_post_ops_t steps = NULL;
    dnnl_primitive_attr_create(&attributes);
    dnnl_post_ops_create(&steps);
    if (work->x.dtype == KARAT_INT8) {
        const float scale = work->x.quantization.scale * work->weights.quantization.scale /
                            work->y.quantization.scale;
        dnnl_primitive_attr_set_output_scales(attributes, 1, 0, &scale);
        dnnl_post_ops_append_eltwise(steps, 1, dnnl_eltwise_linear, 1,
                                     (float)work->y.quantization.zero_point);
    } else if (work->shape.relu) {
        dnnl_post_ops_append_eltwise(steps, 1, dnnl_eltwise_relu, 0, 0);
    }
    dnnl_primitive_attr_set_post_ops(attributes, steps);
    dnnl_post_ops_destroy(steps);
    return attributes;
}

static const void *folded_bias(const layer_work *work) {
    if (work->x.dtype != KARAT_INT8) {
        return work->bias.data;
    }
    const size_t depth = work->shape.inputs;
    int32_t *bias = pool_copy(work->memory, work->bias.data, karat_tensor_bytes(&work->bias));
    for (size_t i = 0; i < work->shape.outputs * depth; i++) {
        bias[i / depth] -=
            work->x.quantization.zero_point * ((const int8_t *)work->weights.data)[i];
    }
    return bias;
}

static dnnl_primitive_desc_t choose(const layer_work *work, dnnl_engine_t engine,
                                    const dnnl_memory_desc_t tensors[ARGUMENTS],
                                    const dnnl_memory_desc_t *weights) {
    union {
        dnnl_inner_product_desc_t dense;
        dnnl_convolution_desc_t conv;
    } op;
    if (work->shape.kind == LAYER_DENSE) {
        dnnl_inner_product_forward_desc_init(&op.dense, dnnl_forward_inference, &tensors[SOURCE],
                                             weights, &tensors[BIAS], &tensors[DESTINATION]);
    } else {
        const dnnl_dims_t strides = {work->shape.stride, work->shape.stride};
        const dnnl_dims_t before = {work->padding[0][0], work->padding[1][0]};
        const dnnl_dims_t after = {work->padding[0][1], work->padding[1][1]};
        dnnl_convolution_forward_desc_init(
            &op.conv, dnnl_forward_inference, dnnl_convolution_direct, &tensors[SOURCE], weights,
            &tensors[BIAS], &tensors[DESTINATION], strides, before, after);
    }
    dnnl_primitive_attr_t attributes = attributes_for(work);
    dnnl_primitive_desc_t chosen = NULL;
    dnnl_primitive_desc_create(&chosen, &op, attributes, engine, NULL);
    dnnl_primitive_attr_destroy(attributes);
    return chosen;
}

static void reorder_weights(onednn_layer *layer, const dnnl_memory_desc_t *given,
                            const dnnl_memory_desc_t *wanted) {
    dnnl_exec_arg_t ends[] = {{DNNL_ARG_FROM, layer->arguments[WEIGHTS].memory},
                              {DNNL_ARG_TO, NULL}};
    dnnl_primitive_desc_t description = NULL;
    dnnl_primitive_t reorder = NULL;
    dnnl_memory_create(&ends[1].memory, wanted, layer->engine, DNNL_MEMORY_ALLOCATE);
    dnnl_reorder_primitive_desc_create(&description, given, layer->engine, wanted, layer->engine,
                                       NULL);
    dnnl_primitive_create(&reorder, description);
    dnnl_primitive_execute(reorder, layer->stream, 2, ends);
    dnnl_stream_wait(layer->stream);
    dnnl_primitive_destroy(reorder);
    dnnl_primitive_desc_destroy(description);
    dnnl_memory_destroy(ends[0].memory);
    layer->arguments[WEIGHTS].memory = ends[1].memory;
}

static void run(void *state) {
    const onednn_layer *layer = state;
    dnnl_primitive_execute(layer->primitive, layer->stream, ARGUMENTS, layer->arguments);
    dnnl_stream_wait(layer->stream);
}

static void release(void *state) {
    const onednn_layer *layer = state;
    for (size_t i = 0; i < ARGUMENTS; i++) {
        dnnl_memory_destroy(layer->arguments[i].memory);
    }
    dnnl_primitive_destroy(layer->primitive);
    dnnl_stream_destroy(layer->stream);
    dnnl_engine_destroy(layer->engine);
}

layer_entry enter_onednn(const layer_work *work) {
    static const int roles[ARGUMENTS] = {DNNL_ARG_SRC, DNNL_ARG_WEIGHTS, DNNL_ARG_BIAS,
                                         DNNL_ARG_DST};

    if (work->x.dtype == KARAT_INT8 && work->shape.kind != LAYER_DENSE) {
        return (layer_entry){0};
    }
    omp_set_num_threads((int)work->threads);
    onednn_layer *layer = pool_alloc(work->memory, 1, sizeof *layer);
    dnnl_engine_create(&layer->engine, dnnl_cpu, 0);
    dnnl_stream_create(&layer->stream, layer->engine, dnnl_stream_default_flags);
    void *y = layer_buffer(work->memory, karat_tensor_bytes(&work->y));
    const karat_tensor *tensors[ARGUMENTS] = {&work->x, &work->weights, &work->bias, &work->y};
    const void *data[ARGUMENTS] = {work->x.data, work->weights.data, folded_bias(work), y};
    layout forms[ARGUMENTS];
    dnnl_memory_desc_t descriptions[ARGUMENTS];
    lay_out(work, forms);
    for (size_t i = 0; i < ARGUMENTS; i++) {
        descriptions[i] = describe(tensors[i], forms[i]);
        layer->arguments[i].arg = roles[i];
        dnnl_memory_create(&layer->arguments[i].memory, &descriptions[i], layer->engine,
                           (void *)data[i]);
    }
    forms[WEIGHTS].tag = dnnl_format_tag_any;
    const dnnl_memory_desc_t any_weights = describe(&work->weights, forms[WEIGHTS]);
    dnnl_primitive_desc_t chosen = choose(work, layer->engine, descriptions, &any_weights);
    if (chosen != NULL) {
        reorder_weights(layer, &descriptions[WEIGHTS],
                        dnnl_primitive_desc_query_md(chosen, dnnl_query_weights_md, 0));
        dnnl_primitive_create(&layer->primitive, chosen);
        dnnl_primitive_desc_destroy(chosen);
    }
    return (layer_entry){
        .run = layer->primitive == NULL ? NULL : run, .release = release, .state = layer, .y = y};
}
