#include "tflite/mapping.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const struct row {
    const char *name;
    op_id op;
    mapper *map;
} rows[] = {
    {"CONV_2D", OP_CONV2D, map_conv},
    {"DEPTHWISE_CONV_2D", OP_DEPTHWISE_CONV2D, map_conv},
    {"TRANSPOSE_CONV", OP_TRANSPOSE_CONV2D, map_transpose_conv},
    {"FULLY_CONNECTED", OP_FULLY_CONNECTED, map_fully_connected},
    {"BATCH_MATMUL", OP_FULLY_CONNECTED, map_batch_matmul},
    {"MAX_POOL_2D", OP_MAX_POOL2D, map_pool},
    {"AVERAGE_POOL_2D", OP_AVG_POOL2D, map_pool},
    {"SOFTMAX", OP_SOFTMAX, map_softmax},
    {"LOG_SOFTMAX", OP_LOG_SOFTMAX, map_plain},
    {"MEAN", OP_MEAN, map_reduce},
    {"SUM", OP_SUM, map_reduce},
    {"REDUCE_MAX", OP_MAX_POOL2D, map_reduce_max},
    {"ADD", OP_ADD, map_arithmetic},
    {"ADD_N", OP_ADD, map_plain},
    {"SUB", OP_SUB, map_arithmetic},
    {"MUL", OP_MUL, map_arithmetic},
    {"DIV", OP_DIV, map_arithmetic},
    {"POW", OP_POW, map_plain},
    {"SQUARE", OP_MUL, map_square},
    {"RSQRT", OP_POW, map_rsqrt},
    {"MINIMUM", OP_MINIMUM, map_stored},
    {"MAXIMUM", OP_MAXIMUM, map_stored},
    {"LOGICAL_AND", OP_MINIMUM, map_plain},
    {"LOGICAL_OR", OP_MAXIMUM, map_plain},
    {"LOGICAL_NOT", OP_EQUAL, map_logical_not},
    {"EQUAL", OP_EQUAL, map_plain},
    {"NOT_EQUAL", OP_NOT_EQUAL, map_plain},
    {"LESS", OP_LESS, map_plain},
    {"LESS_EQUAL", OP_LESS_EQUAL, map_plain},
    {"GREATER", OP_GREATER, map_plain},
    {"GREATER_EQUAL", OP_GREATER_EQUAL, map_plain},
    {"NEG", OP_NEG, map_plain},
    {"ABS", OP_ABS, map_plain},
    {"CEIL", OP_CEIL, map_plain},
    {"FLOOR", OP_FLOOR, map_plain},
    {"SQRT", OP_SQRT, map_plain},
    {"EXP", OP_EXP, map_plain},
    {"LOG", OP_LOG, map_plain},
    {"TANH", OP_TANH, map_plain},
    {"LOGISTIC", OP_SIGMOID, map_plain},
    {"RELU", OP_CLAMP, map_relu},
    {"RELU6", OP_CLAMP, map_relu},
    {"RELU_N1_TO_1", OP_CLAMP, map_relu},
    {"RELU_0_TO_1", OP_CLAMP, map_relu},
    {"LEAKY_RELU", OP_LEAKY_RELU, map_leaky_relu},
    {"PRELU", OP_LEAKY_RELU, map_prelu},
    {"QUANTIZE", OP_CONVERT, map_plain},
    {"DEQUANTIZE", OP_CONVERT, map_plain},
    {"CAST", OP_CONVERT, map_cast},
    {"SELECT", OP_WHERE, map_select},
    {"SELECT_V2", OP_WHERE, map_select},
    {"RESHAPE", OP_RESHAPE, map_reshape},
    {"SQUEEZE", OP_RESHAPE, map_reshape},
    {"EXPAND_DIMS", OP_RESHAPE, map_reshape},
    {"SHAPE", OP_RESHAPE, map_shape},
    {"TRANSPOSE", OP_TRANSPOSE, map_transpose},
    {"SPACE_TO_DEPTH", OP_TRANSPOSE, map_space_to_depth},
    {"DEPTH_TO_SPACE", OP_TRANSPOSE, map_depth_to_space},
    {"PAD", OP_PAD, map_pad},
    {"PADV2", OP_PAD, map_pad},
    {"CONCATENATION", OP_CONCAT, map_concat},
    {"PACK", OP_CONCAT, map_pack},
    {"BROADCAST_TO", OP_WHERE_ZEROS, map_broadcast},
    {"FILL", OP_WHERE_ZEROS, map_broadcast},
    {"ZEROS_LIKE", OP_WHERE_ZEROS, map_broadcast},
    {"TILE", OP_WHERE_ZEROS, map_tile},
    {"RESIZE_NEAREST_NEIGHBOR", OP_WHERE_ZEROS, map_resize_nearest},
    {"SLICE", OP_SLICE, map_slice},
    {"STRIDED_SLICE", OP_SLICE, map_strided_slice},
    {"SPLIT", OP_SLICE, map_split},
    {"SPLIT_V", OP_SLICE, map_split_sized},
    {"UNPACK", OP_SLICE, map_unstack},
    {"REVERSE_V2", OP_SLICE, map_reverse},
    {"GATHER", OP_SLICE, map_gather},
};

void map_refuse(mapping *map, const char *format, ...) {
    char text[sizeof(problem)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (map->refusal == NULL) {
        map->refusal = pool_string(map->graph->memory, text);
    }
}

karat_tensor map_operand(mapping *map, size_t position) {
    const model_tensor *tensor = model_tensor_at(map->graph, map->source->inputs, position);
    if (tensor == NULL || tensor->unusable != NULL) {
        map_refuse(map, "its input %zu %s", position,
                   tensor == NULL ? "is missing" : tensor->unusable);
    } else if (tensor->value.data == NULL) {
        map->missing = map->refusal == NULL ? tensor : map->missing;
        map_refuse(map, "nothing gives its input %zu a value", position);
    } else {
        return tensor->value;
    }
    return (karat_tensor){.dtype = KARAT_INT32, .shape = {.rank = 1}};
}

karat_tensor *map_input(mapping *map, karat_tensor input) {
    op_call *call = map->call;
    if (call->input_count == OP_MAX_INPUTS) {
        map_refuse(map, "it has more than %d inputs", OP_MAX_INPUTS);
        call->input_count--;
    }
    call->inputs[call->input_count] = input;
    return &call->inputs[call->input_count++];
}

size_t map_integers(mapping *map, size_t position, int32_t *values, size_t most) {
    const karat_tensor tensor = map_operand(map, position);
    const size_t count = tensor_count(&tensor);
    if (!karat_dtype_is_integer(tensor.dtype) || count > most) {
        map_refuse(map, "its input %zu is not a list of at most %zu integers", position, most);
        return 0;
    }
    for (size_t i = 0; i < count; i++) {
        values[i] = (int32_t)KARAT_CLAMP(tensor_get_integer(&tensor, i), -INT32_MAX, INT32_MAX);
    }
    return count;
}

karat_tensor map_scalar(mapping *map, const karat_tensor *like, double stored) {
    karat_tensor scalar = {.dtype = like->dtype};
    tensor_allocate(&scalar, map->graph->memory);
    tensor_set(&scalar, 0, stored);
    return scalar;
}

int32_t map_option(const mapping *map, size_t field, size_t bytes, int32_t fallback) {
    return (int32_t)flat_integer(map->source->options, field, bytes, fallback);
}

void map_activation(mapping *map, size_t field) {
    static const karat_activation fused[] = {KARAT_ACTIVATION_NONE, KARAT_ACTIVATION_RELU,
                                             KARAT_ACTIVATION_RELU_N1_TO_1, KARAT_ACTIVATION_RELU6};
    const size_t code = (size_t)map_option(map, field, 1, 0);
    if (code >= COUNT_OF(fused) ||
        (code != 0 && op_param_named(map->call->op, "activation") == NULL)) {
        map_refuse(map, "%s does not have its fused activation", map->call->op->name);
    } else {
        map->call->params.activation = fused[code];
    }
}

size_t map_axis(mapping *map, int64_t axis, size_t rank) {
    const size_t from_front = (size_t)axis + (axis < 0 ? rank : 0);
    if (from_front >= rank) {
        map_refuse(map, "its axis is out of range");
        return 0;
    }
    return from_front;
}

void map_view(mapping *map, karat_tensor *input, karat_shape shape) {
    size_t count = 0;
    if (karat_shape_count(&shape, &count) != KARAT_OK || count != tensor_count(input) ||
        input->quantization.scales != NULL) {
        map_refuse(map, "its input does not have a shape that Karat's %s can take",
                   map->call->op->name);
    } else {
        input->shape = shape;
    }
}

void map_copy_quantization(mapping *map) {
    const karat_tensor *data = &map->call->inputs[map->call->op->data_input];
    if (data->dtype == map->call->output.dtype) {
        call_default_output(map->call);
    }
}

static const struct row *find_row(const char *name) {
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (strcmp(rows[i].name, name) == 0) {
            return &rows[i];
        }
    }
    return NULL;
}

/* A per-channel output has scales for its declared shape alone, so it cannot take another. */
static void resolve(mapping *map, const karat_tensor *declared) {
    op_call *call = map->call;
    pool *memory = map->graph->memory;
    problem why;
    if (declared->quantization.scales != NULL) {
        map_refuse(map, "its output is quantized per channel");
    } else if (!call_resolve(call, &why)) {
        map_refuse(map, "%s", why.text);
    } else if (tensor_count(&call->output) != tensor_count(declared)) {
        map_refuse(map, "%s gives %s, but the model declares %s", call->op->name,
                   shape_text(&call->output.shape, memory), shape_text(&declared->shape, memory));
    }
}

void map_operator(mapping *map) {
    const struct row *row = find_row(map->source->name);
    const model_tensor *output = model_tensor_at(map->graph, map->source->outputs, map->part);
    if (row == NULL) {
        map_refuse(map, "Karat has no such op");
    } else if (output == NULL || output->unusable != NULL) {
        map_refuse(map, "its output %s", output == NULL ? "is missing" : output->unusable);
    } else {
        op_call_init(map->call, row->op);
        map->call->output = output->value;
        map->call->output.data = NULL;
        row->map(map);
        if (map->refusal == NULL) {
            resolve(map, &output->value);
        }
    }
}
