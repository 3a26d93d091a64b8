/* Convolutions, dense layers, pools, softmax and reductions. Numbers are the options' fields. */
#include "tflite/mapping.h"

/* Every options table of a window starts with padding, stride_w and stride_h. */
static void read_walk(mapping *map) {
    op_params *params = &map->call->params;
    params->padding.mode = map_option(map, 0, 1, 0) == 0 ? KARAT_PADDING_SAME : KARAT_PADDING_VALID;
    params->stride[1] = map_option(map, 1, 4, 0);
    params->stride[0] = map_option(map, 2, 4, 0);
    if (params->stride[0] < 1 || params->stride[1] < 1) {
        map_refuse(map, "its stride is below 1");
    }
}

static void add_linear_inputs(mapping *map, size_t x, size_t bias_position) {
    const bool quantized = karat_tensor_is_quantized(map_input(map, map_operand(map, x)));
    if (karat_tensor_is_quantized(map_input(map, map_operand(map, 1))) && !quantized) {
        map->inexact = "Karat computes in float32, where TFLite quantizes x on the fly";
    }
    if (model_tensor_at(map->graph, map->source->inputs, bias_position) != NULL) {
        karat_tensor *bias = map_input(map, map_operand(map, bias_position));
        if (quantized) {
            bias->quantization = (karat_quantization){0}; /* TFLite adds it as it is stored */
        }
        if (bias->shape.rank != 1) {
            map_view(map, bias, (karat_shape){1, {tensor_count(bias)}});
        }
    }
}

void map_conv(mapping *map) {
    const size_t activation = map->call->op->id == OP_DEPTHWISE_CONV2D ? 4 : 3;
    int32_t *dilation = map->call->params.dilation;
    add_linear_inputs(map, 0, 2);
    read_walk(map);
    map_activation(map, activation);
    dilation[1] = map_option(map, activation + 1, 4, 1);
    dilation[0] = map_option(map, activation + 2, 4, 1);
    if (dilation[0] < 1 || dilation[1] < 1) {
        map_refuse(map, "its dilation is below 1");
    }
}

/* As in TFLite Micro, the declared shape of the output counts, and not the first input. */
void map_transpose_conv(mapping *map) {
    add_linear_inputs(map, 2, 3);
    read_walk(map);
    map_activation(map, 3);
    map->call->params.output_size[0] = (int32_t)map->call->output.shape.sizes[1];
    map->call->params.output_size[1] = (int32_t)map->call->output.shape.sizes[2];
}

void map_fully_connected(mapping *map) {
    add_linear_inputs(map, 0, 2);
    map_activation(map, 0);
    if (map_option(map, 1, 1, 0) != 0) {
        map_refuse(map, "its weights are shuffled");
    }
    map->call->params.transpose_weights = true;
    map->call->params.keep_dims = map_option(map, 2, 1, 0) != 0;
}

void map_batch_matmul(mapping *map) {
    add_linear_inputs(map, 0, 2);
    karat_tensor *weights = &map->call->inputs[1];
    const karat_shape *shape = &weights->shape;
    if (map_option(map, 0, 1, 0) != 0 || shape->rank < 2 ||
        karat_shape_product(shape, 0, shape->rank - 2) != 1) {
        map_refuse(map, "only a plain left side and a single right matrix make a dense layer");
    } else if (shape->rank > 2) {
        map_view(map, weights,
                 (karat_shape){2, {shape->sizes[shape->rank - 2], shape->sizes[shape->rank - 1]}});
    }
    map->call->params.transpose_weights = map_option(map, 1, 1, 0) != 0;
    map->call->params.keep_dims = true;
    if (map->call->output.dtype == KARAT_INT16) {
        map->inexact = "TFLite Micro's int16 BATCH_MATMUL may round otherwise than its dense layer";
    }
}

void map_pool(mapping *map) {
    map_input(map, map_operand(map, 0));
    map_copy_quantization(map);
    read_walk(map);
    map->call->params.window[1] = map_option(map, 3, 4, 0);
    map->call->params.window[0] = map_option(map, 4, 4, 0);
    map_activation(map, 5);
}

void map_softmax(mapping *map) {
    map->call->params.beta = flat_float(map->source->options, 0);
    map_plain(map);
}

/* Bit i is set for axis i. TFLite allows an axis to be named twice. */
static unsigned reduced_axes(mapping *map, size_t rank) {
    int32_t axes[4 * KARAT_MAX_RANK];
    const size_t count = map_integers(map, 1, axes, COUNT_OF(axes));
    unsigned mask = 0;
    for (size_t i = 0; i < count; i++) {
        mask |= 1U << map_axis(map, axes[i], rank);
    }
    return mask;
}

void map_reduce(mapping *map) {
    const karat_tensor *x = map_input(map, map_operand(map, 0));
    const unsigned mask = reduced_axes(map, x->shape.rank);
    op_list *axes = &map->call->params.axes;
    axes->count = 0;
    for (int32_t axis = 0; axis < KARAT_MAX_RANK; axis++) {
        if (mask >> axis & 1) {
            axes->values[axes->count++] = axis;
        }
    }
    map->call->params.keep_dims = map_option(map, 0, 1, 0) != 0;
    if (!karat_dtype_is_float(x->dtype) && !call_is_fixed(map->call)) {
        map->inexact = "Karat adds in float32, and TFLite Micro in integers";
    }
}

/* Axes that are neighbours make one window. */
void map_reduce_max(mapping *map) {
    karat_tensor *x = map_input(map, map_operand(map, 0));
    const unsigned mask = reduced_axes(map, x->shape.rank);
    const size_t begin = mask == 0 ? 0 : (size_t)__builtin_ctz(mask);
    const size_t end = begin + (size_t)__builtin_popcount(mask);
    if (mask >> end != 0) {
        map_refuse(map, "its axes are not neighbours");
    }
    const size_t window = karat_shape_product(&x->shape, begin, end);
    map_view(map, x,
             (karat_shape){4,
                           {karat_shape_product(&x->shape, 0, begin), 1, window,
                            karat_shape_product(&x->shape, end, KARAT_MAX_RANK)}});
    map_copy_quantization(map);
    map->call->params.window[0] = 1;
    map->call->params.window[1] = (int32_t)window;
}
