/* Which op each TFLite operator becomes. */
#include "tflite/mapping.h"
#include <string.h>

#define NO_OP OP_COUNT /* for an operator that gives no tensor */

static const struct row {
    const char *name;
    op_id op; /* of the first call */
    mapper *map;
} rows[] = {
    {"CONV_2D", OP_CONV2D, map_conv},
    {"DEPTHWISE_CONV_2D", OP_DEPTHWISE_CONV2D, map_conv},
    {"TRANSPOSE_CONV", OP_TRANSPOSE_CONV2D, map_transpose_conv},
    {"FULLY_CONNECTED", OP_FULLY_CONNECTED, map_fully_connected},
    {"BATCH_MATMUL", OP_FULLY_CONNECTED, map_batch_matmul},
    {"MAX_POOL_2D", OP_MAX_POOL2D, map_pool},
    {"AVERAGE_POOL_2D", OP_AVG_POOL2D, map_pool},
    {"L2_POOL_2D", OP_L2_POOL2D, map_pool},

    {"ADD", OP_ADD, map_arithmetic},
    {"SUB", OP_SUB, map_arithmetic},
    {"MUL", OP_MUL, map_arithmetic},
    {"DIV", OP_DIV, map_arithmetic},
    {"ADD_N", OP_ADD_N, map_plain},
    {"POW", OP_POW, map_plain},
    {"FLOOR_DIV", OP_FLOOR_DIV, map_plain},
    {"FLOOR_MOD", OP_FLOOR_MOD, map_plain},
    {"SQUARED_DIFFERENCE", OP_SQUARED_DIFFERENCE, map_plain},
    {"SQUARE", OP_MUL, map_square},
    {"MINIMUM", OP_MINIMUM, map_extreme},
    {"MAXIMUM", OP_MAXIMUM, map_extreme},
    {"LOGICAL_AND", OP_MINIMUM, map_plain},
    {"LOGICAL_OR", OP_MAXIMUM, map_plain},
    {"LOGICAL_NOT", OP_EQUAL, map_logical_not},
    {"EQUAL", OP_EQUAL, map_plain},
    {"NOT_EQUAL", OP_NOT_EQUAL, map_plain},
    {"LESS", OP_LESS, map_plain},
    {"LESS_EQUAL", OP_LESS_EQUAL, map_plain},
    {"GREATER", OP_GREATER, map_plain},
    {"GREATER_EQUAL", OP_GREATER_EQUAL, map_plain},
    {"SELECT", OP_WHERE, map_select},
    {"SELECT_V2", OP_WHERE, map_select},
    {"NEG", OP_NEG, map_plain},
    {"ABS", OP_ABS, map_plain},
    {"CEIL", OP_CEIL, map_plain},
    {"FLOOR", OP_FLOOR, map_plain},
    {"ROUND", OP_ROUND, map_plain},
    {"SQRT", OP_SQRT, map_plain},
    {"RSQRT", OP_RSQRT, map_plain},
    {"EXP", OP_EXP, map_plain},
    {"LOG", OP_LOG, map_plain},
    {"SIN", OP_SIN, map_plain},
    {"COS", OP_COS, map_plain},
    {"TANH", OP_TANH, map_tanh},
    {"LOGISTIC", OP_SIGMOID, map_logistic},
    {"ELU", OP_ELU, map_plain},
    {"HARD_SWISH", OP_HARD_SWISH, map_plain},
    {"RELU", OP_CLAMP, map_relu},
    {"RELU6", OP_CLAMP, map_relu},
    {"RELU_N1_TO_1", OP_CLAMP, map_relu},
    {"RELU_0_TO_1", OP_CLAMP, map_relu},
    {"LEAKY_RELU", OP_LEAKY_RELU, map_leaky_relu},
    {"PRELU", OP_PRELU, map_plain},
    {"QUANTIZE", OP_CONVERT, map_quantize},
    {"DEQUANTIZE", OP_CONVERT, map_quantize},
    {"CAST", OP_CAST, map_cast},

    {"SOFTMAX", OP_SOFTMAX, map_softmax},
    {"LOG_SOFTMAX", OP_LOG_SOFTMAX, map_log_softmax},
    {"L2_NORMALIZATION", OP_L2_NORMALIZE, map_l2_normalize},
    {"MEAN", OP_MEAN, map_reduce},
    {"SUM", OP_SUM, map_reduce},
    {"REDUCE_MAX", OP_REDUCE_MAX, map_reduce_extreme},
    {"REDUCE_MIN", OP_REDUCE_MIN, map_reduce_extreme},
    {"REDUCE_ANY", OP_REDUCE_MAX, map_reduce_extreme},
    {"REDUCE_ALL", OP_REDUCE_MIN, map_reduce_extreme},
    {"ARG_MAX", OP_ARG_MAX, map_arg},
    {"ARG_MIN", OP_ARG_MIN, map_arg},
    {"CUMSUM", OP_CUMSUM, map_cumsum},

    {"RESHAPE", OP_RESHAPE, map_reshape},
    {"SQUEEZE", OP_RESHAPE, map_reshape},
    {"EXPAND_DIMS", OP_RESHAPE, map_reshape},
    {"SHAPE", OP_RESHAPE, map_shape},
    {"BROADCAST_ARGS", OP_WHERE, map_broadcast_args},
    {"TRANSPOSE", OP_TRANSPOSE, map_transpose},
    {"SPACE_TO_DEPTH", OP_TRANSPOSE, map_depth_blocks},
    {"DEPTH_TO_SPACE", OP_TRANSPOSE, map_depth_blocks},
    {"SPACE_TO_BATCH_ND", OP_PAD, map_space_to_batch},
    {"BATCH_TO_SPACE_ND", OP_TRANSPOSE, map_batch_to_space},
    {"PAD", OP_PAD, map_pad},
    {"PADV2", OP_PAD, map_pad},
    {"MIRROR_PAD", OP_MIRROR_PAD, map_mirror_pad},
    {"CONCATENATION", OP_CONCAT, map_concat},
    {"PACK", OP_CONCAT, map_pack},
    {"BROADCAST_TO", OP_WHERE_ZEROS, map_broadcast},
    {"FILL", OP_WHERE_ZEROS, map_broadcast},
    {"ZEROS_LIKE", OP_WHERE_ZEROS, map_zeros_like},
    {"TILE", OP_WHERE_ZEROS, map_tile},
    {"RESIZE_NEAREST_NEIGHBOR", OP_RESIZE_NEAREST, map_resize},
    {"RESIZE_BILINEAR", OP_RESIZE_BILINEAR, map_resize},

    {"SLICE", OP_SLICE, map_slice},
    {"STRIDED_SLICE", OP_SLICE, map_strided_slice},
    {"SPLIT", OP_SLICE, map_split},
    {"SPLIT_V", OP_SLICE, map_split},
    {"UNPACK", OP_SLICE, map_unstack},
    {"REVERSE_V2", OP_SLICE, map_reverse},
    {"GATHER", OP_GATHER, map_gather},
    {"GATHER_ND", OP_GATHER_ND, map_gather_nd},
    {"EMBEDDING_LOOKUP", OP_GATHER, map_embedding_lookup},
    {"DYNAMIC_UPDATE_SLICE", OP_UPDATE_SLICE, map_update_slice},

    {"UNIDIRECTIONAL_SEQUENCE_LSTM", OP_LSTM, map_lstm},
    {"SVDF", OP_SVDF, map_svdf},
    {"READ_VARIABLE", OP_RESHAPE, map_read_variable},
    {"ASSIGN_VARIABLE", NO_OP, map_assign_variable},
    {"VAR_HANDLE", NO_OP, map_variable_handle},
};

static const struct row *find_row(const char *name) {
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (strcmp(rows[i].name, name) == 0) {
            return &rows[i];
        }
    }
    return NULL;
}

/* The last call's tensor becomes the model's own, with its shape and quantization. */
static void end_as_output(mapping *map, tflite_tensor *output) {
    const size_t last = map_end_into(map, GRAPH_NONE);
    const karat_tensor *got = &map->call->output;
    if (map->refusal != NULL) {
        return;
    }
    if (got->dtype != map->declared.dtype || tensor_count(got) != tensor_count(&map->declared)) {
        map_refuse(map, "%s gives %s, but the model declares %s", map->call->op->name,
                   tensor_type_text(got, map->memory),
                   tensor_type_text(&map->declared, map->memory));
        return;
    }
    graph_tensor *placed = &map->reader->made->tensors[last];
    placed->value.shape = map->declared.shape;
    placed->value.quantization = map->declared.quantization;
    placed->name = tflite_text(output->name, map->memory);
    output->placed = last;
}

static void map_output(mapping *map, const struct row *row) {
    tflite_tensor *output = tflite_tensor_at(map->subgraph, map->source->outputs, map->part);
    if (output == NULL || output->unusable != NULL) {
        map_refuse(map, "its output %s", output == NULL ? "is missing" : output->unusable);
    } else if (output->is_variable || output->value.quantization.scales != NULL) {
        map_refuse(map, "its output is %s",
                   output->is_variable ? "a variable" : "quantized per channel");
    } else {
        map->declared = output->value;
        map->declared.data = NULL;
        map_begin(map, row->op);
        row->map(map);
        end_as_output(map, output);
    }
}

const char *map_operator(tflite_reader *reader, tflite_subgraph *subgraph, size_t index) {
    graph *made = reader->made;
    const size_t calls_before = made->call_count;
    mapping map = {reader, made->memory, subgraph, &subgraph->operators[index],
                   .node.source = index};
    const struct row *row = find_row(map.source->name);
    if (row == NULL) {
        return "Karat has no such op";
    }
    do {
        if (row->op == NO_OP) {
            row->map(&map);
        } else {
            map_output(&map, row);
        }
    } while (map.refusal == NULL && ++map.part < map.source->outputs.count);
    if (map.refusal != NULL) {
        made->call_count = calls_before;
    }
    return map.refusal;
}
