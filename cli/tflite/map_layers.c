/* Convolutions, dense layers and pools. Numbers are the options' fields. */
#include "tflite/mapping.h"

enum { TYPE_INT32 = 2 }; /* as quantized_bias_type says it */

/* Every options table of a window starts with padding, stride_w and stride_h. */
static void read_strides(mapping *map) {
    op_params *params = &map->call->params;
    params->padding.mode = map_option(map, 0, 1, 0) == 0 ? KARAT_PADDING_SAME : KARAT_PADDING_VALID;
    params->stride[1] = map_option(map, 1, 4, 0);
    params->stride[0] = map_option(map, 2, 4, 0);
    if (params->stride[0] < 1 || params->stride[1] < 1) {
        map_refuse(map, "its stride is below 1");
    }
}

static void add_factors(mapping *map, size_t x_position) {
    const karat_tensor *x = map_input(map, x_position);
    if (karat_tensor_is_quantized(map_input(map, 1)) && !karat_tensor_is_quantized(x)) {
        map->node.inexact = "it has no kernel for float inputs and quantized weights, and Karat "
                            "computes in float32, where TFLite quantizes x as it goes";
    }
}

/* TFLite Micro's per-channel kernels, which all its convolutions are, never read them. */
static void drop_weights_zero_point(mapping *map) {
    karat_tensor *weights = &map->call->inputs[1];
    karat_quantization *quantization = &weights->quantization;
    if (weights->dtype != KARAT_UINT8 && map->node.inexact == NULL &&
        (quantization->zero_point != 0 || quantization->zero_points != NULL)) {
        map->node.quirk = "it ignores the zero point of the weights";
        quantization->zero_point = 0;
        quantization->zero_points = NULL;
    }
}

static void add_bias(mapping *map, size_t position) {
    if (!map_has_operand(map, position)) {
        return;
    }
    karat_tensor *bias = map_input(map, position);
    if (karat_tensor_is_quantized(&map->call->inputs[0])) {
        bias->quantization = (karat_quantization){0}; /* TFLite adds it as it is stored */
    }
    if (bias->shape.rank != 1) {
        map_view(map, bias, (karat_shape){1, {tensor_count(bias)}});
    }
}

/* The bias's dtype sets the width of an int16 layer's sums. Without a bias, an option does. */
static void add_bias_or_type(mapping *map, size_t type_field) {
    if (!map_has_operand(map, 2) && map->declared.dtype == KARAT_INT16 &&
        map_option(map, type_field, 1, 0) == TYPE_INT32) {
        map_filled(map, KARAT_INT32, (karat_shape){1, {map->call->inputs[1].shape.sizes[0]}}, 0);
    } else {
        add_bias(map, 2);
    }
}

/* For the layers that sum int16 in 64 bits whatever the bias is. */
static void add_wide_bias(mapping *map, size_t position) {
    if (!map_has_operand(map, position) || map->declared.dtype != KARAT_INT16 ||
        map_operand(map, position).dtype == KARAT_INT64) {
        add_bias(map, position);
        return;
    }
    const karat_tensor narrow = map_known(map, position);
    if (!karat_dtype_is_integer(narrow.dtype)) {
        map_refuse(map, "its bias is not of integers");
        return;
    }
    karat_tensor *wide = map_filled(map, KARAT_INT64, (karat_shape){1, {tensor_count(&narrow)}}, 0);
    for (size_t i = 0; i < tensor_count(wide); i++) {
        tensor_set_integer(wide, i, tensor_get_integer(&narrow, i));
    }
    if (narrow.dtype != KARAT_INT16 || !map_is(map, "TRANSPOSE_CONV")) {
        map->node.inexact = "it reads this bias as int64, past its end, where Karat widens it";
    }
}

void map_conv(mapping *map) {
    const bool is_depthwise = map_is(map, "DEPTHWISE_CONV_2D");
    const size_t activation = is_depthwise ? 4 : 3;
    int32_t *dilation = map->call->params.dilation;
    add_factors(map, 0);
    drop_weights_zero_point(map);
    if (is_depthwise) {
        add_wide_bias(map, 2);
    } else {
        add_bias_or_type(map, 6);
    }
    read_strides(map);
    map_activation(map, activation);
    dilation[1] = map_option(map, activation + 1, 4, 1);
    dilation[0] = map_option(map, activation + 2, 4, 1);
    if (dilation[0] < 1 || dilation[1] < 1) {
        map_refuse(map, "its dilation is below 1");
    }
}

/* As in TFLite Micro, the declared shape of the output counts, and not the first input. */
void map_transpose_conv(mapping *map) {
    add_factors(map, 2);
    drop_weights_zero_point(map);
    add_wide_bias(map, 3);
    read_strides(map);
    map_activation(map, 3);
    map->call->params.output_size[0] = (int32_t)map->declared.shape.sizes[1];
    map->call->params.output_size[1] = (int32_t)map->declared.shape.sizes[2];
}

static bool adds_nothing(mapping *map, size_t position) {
    if (!map_has_operand(map, position)) {
        return true;
    }
    const karat_tensor bias = map_operand(map, position);
    bool is_zero = bias.data != NULL;
    for (size_t i = 0; i < tensor_count(&bias) && is_zero; i++) {
        is_zero = tensor_get(&bias, i) == 0;
    }
    return is_zero;
}

/* Weights that the model computes cannot be packed beforehand, and batch_matmul packs none. */
static bool multiply_as_it_runs(mapping *map) {
    const karat_tensor weights = map_operand(map, 1);
    const size_t depth = weights.shape.rank == 2 ? weights.shape.sizes[1] : 0;
    const bool is_float = weights.dtype == KARAT_FLOAT32;
    const bool has_bias = !adds_nothing(map, 2);
    if (weights.data != NULL || depth == 0 || weights.quantization.scales != NULL ||
        weights.dtype != map->declared.dtype ||
        !(is_float || (weights.dtype == KARAT_INT8 && !has_bias))) {
        return false;
    }
    map_begin(map, OP_BATCH_MATMUL);
    karat_tensor *x = map_input(map, 0);
    map_view(map, x, (karat_shape){2, {tensor_count(x) / depth, depth}});
    map_input(map, 1);
    map->call->params.transpose_b = true;
    if (has_bias) {
        map_then(map, OP_ADD);
        map_input(map, 2);
        map_activation(map, 0);
    } else if (map_option(map, 0, 1, 0) != 0) {
        /* The maximum of a window of one is its value, after the activation. */
        x = map_then(map, OP_MAX_POOL2D);
        map_view(map, x, (karat_shape){4, {1, 1, 1, tensor_count(x)}});
        map->call->params.window[0] = map->call->params.window[1] = 1;
        map_activation(map, 0);
    }
    return true;
}

void map_fully_connected(mapping *map) {
    if (map_option(map, 1, 1, 0) != 0) {
        map_refuse(map, "its weights are shuffled");
    }
    if (multiply_as_it_runs(map)) {
        return;
    }
    add_factors(map, 0);
    if (map->call->inputs[1].quantization.scales != NULL) {
        drop_weights_zero_point(map);
    }
    add_bias_or_type(map, 4);
    map_activation(map, 0);
    map->call->params.transpose_weights = true;
    map->call->params.keep_dims = map_option(map, 2, 1, 0) != 0;
}

/* One constant matrix on the right is a dense layer, whose weights are packed beforehand. */
void map_batch_matmul(mapping *map) {
    const karat_tensor right = map_operand(map, 1);
    const size_t rank = right.shape.rank;
    const bool transposes_left = map_option(map, 0, 1, 0) != 0;
    const bool transposes_right = map_option(map, 1, 1, 0) != 0;
    const bool is_dense = (right.data != NULL || right.dtype != map->declared.dtype) &&
                          !transposes_left && rank >= 2 &&
                          shape_product(&right.shape, 0, rank - 2) == 1;
    if (!is_dense) {
        map_begin(map, OP_BATCH_MATMUL);
    }
    add_factors(map, 0);
    karat_tensor *weights = &map->call->inputs[1];
    map_first_channel(map, weights);
    if (is_dense && rank > 2) {
        map_view(map, weights,
                 (karat_shape){2, {right.shape.sizes[rank - 2], right.shape.sizes[rank - 1]}});
    }
    op_params *params = &map->call->params;
    params->transpose_a = transposes_left;
    *(is_dense ? &params->transpose_weights : &params->transpose_b) = transposes_right;
    params->keep_dims = is_dense;
}

/* TFLite Micro pools stored values, and takes the activation's limits from the output's scale. */
void map_pool(mapping *map) {
    karat_tensor *x = map_input(map, 0);
    if (x->dtype == map->declared.dtype) {
        x->quantization = map->declared.quantization;
    }
    read_strides(map);
    map->call->params.window[1] = map_option(map, 3, 4, 0);
    map->call->params.window[0] = map_option(map, 4, 4, 0);
    map_activation(map, 5);
}
