/* Which op each TFLite operator becomes. */
#include "tflite/mapping.h"
#include <string.h>

static const struct row {
    const char *name;
    const char *op; /* of the first call; NULL for an operator that gives no tensor */
    mapper *map;
} rows[] = {
    {"CONV_2D", "conv2d", map_conv},
    {"DEPTHWISE_CONV_2D", "depthwise_conv2d", map_conv},
    {"TRANSPOSE_CONV", "transpose_conv2d", map_transpose_conv},
    {"FULLY_CONNECTED", "fully_connected", map_fully_connected},
    {"BATCH_MATMUL", "fully_connected", map_batch_matmul},
    {"MAX_POOL_2D", "max_pool2d", map_pool},
    {"AVERAGE_POOL_2D", "avg_pool2d", map_pool},
    {"L2_POOL_2D", "l2_pool2d", map_pool},

    {"ADD", "add", map_arithmetic},
    {"SUB", "sub", map_arithmetic},
    {"MUL", "mul", map_arithmetic},
    {"DIV", "div", map_arithmetic},
    {"ADD_N", "add_n", map_plain},
    {"POW", "pow", map_plain},
    {"FLOOR_DIV", "floor_div", map_plain},
    {"FLOOR_MOD", "floor_mod", map_plain},
    {"SQUARED_DIFFERENCE", "squared_difference", map_plain},
    {"SQUARE", "mul", map_square},
    {"MINIMUM", "minimum", map_extreme},
    {"MAXIMUM", "maximum", map_extreme},
    {"LOGICAL_AND", "minimum", map_plain},
    {"LOGICAL_OR", "maximum", map_plain},
    {"LOGICAL_NOT", "equal", map_logical_not},
    {"EQUAL", "equal", map_plain},
    {"NOT_EQUAL", "not_equal", map_plain},
    {"LESS", "less", map_plain},
    {"LESS_EQUAL", "less_equal", map_plain},
    {"GREATER", "greater", map_plain},
    {"GREATER_EQUAL", "greater_equal", map_plain},
    {"SELECT", "where", map_select},
    {"SELECT_V2", "where", map_select},
    {"NEG", "neg", map_plain},
    {"ABS", "abs", map_plain},
    {"CEIL", "ceil", map_plain},
    {"FLOOR", "floor", map_plain},
    {"ROUND", "round", map_plain},
    {"SQRT", "sqrt", map_plain},
    {"RSQRT", "rsqrt", map_plain},
    {"EXP", "exp", map_plain},
    {"LOG", "log", map_plain},
    {"SIN", "sin", map_plain},
    {"COS", "cos", map_plain},
    {"TANH", "tanh", map_tanh},
    {"LOGISTIC", "sigmoid", map_logistic},
    {"ELU", "elu", map_plain},
    {"HARD_SWISH", "hard_swish", map_plain},
    {"RELU", "clamp", map_relu},
    {"RELU6", "clamp", map_relu},
    {"RELU_N1_TO_1", "clamp", map_relu},
    {"RELU_0_TO_1", "clamp", map_relu},
    {"LEAKY_RELU", "leaky_relu", map_leaky_relu},
    {"PRELU", "prelu", map_plain},
    {"QUANTIZE", "convert", map_quantize},
    {"DEQUANTIZE", "convert", map_quantize},
    {"CAST", "cast", map_cast},

    {"SOFTMAX", "softmax", map_softmax},
    {"LOG_SOFTMAX", "log_softmax", map_log_softmax},
    {"L2_NORMALIZATION", "l2_normalize", map_l2_normalize},
    {"MEAN", "mean", map_reduce},
    {"SUM", "sum", map_reduce},
    {"REDUCE_MAX", "reduce_max", map_reduce_extreme},
    {"REDUCE_MIN", "reduce_min", map_reduce_extreme},
    {"REDUCE_ANY", "reduce_max", map_reduce_extreme},
    {"REDUCE_ALL", "reduce_min", map_reduce_extreme},
    {"ARG_MAX", "arg_max", map_arg},
    {"ARG_MIN", "arg_min", map_arg},
    {"CUMSUM", "cumsum", map_cumsum},

    {"RESHAPE", "reshape", map_reshape},
    {"SQUEEZE", "reshape", map_reshape},
    {"EXPAND_DIMS", "reshape", map_reshape},
    {"SHAPE", "reshape", map_shape},
    {"BROADCAST_ARGS", "where", map_broadcast_args},
    {"TRANSPOSE", "transpose", map_transpose},
    {"SPACE_TO_DEPTH", "transpose", map_space_to_depth},
    {"DEPTH_TO_SPACE", "transpose", map_depth_to_space},
    {"SPACE_TO_BATCH_ND", "pad", map_space_to_batch},
    {"BATCH_TO_SPACE_ND", "transpose", map_batch_to_space},
    {"PAD", "pad", map_pad},
    {"PADV2", "pad", map_pad},
    {"MIRROR_PAD", "mirror_pad", map_mirror_pad},
    {"CONCATENATION", "concat", map_concat},
    {"PACK", "concat", map_pack},
    {"BROADCAST_TO", "where_zeros", map_broadcast},
    {"FILL", "where_zeros", map_broadcast},
    {"ZEROS_LIKE", "where_zeros", map_zeros_like},
    {"TILE", "where_zeros", map_tile},
    {"RESIZE_NEAREST_NEIGHBOR", "resize_nearest", map_resize},
    {"RESIZE_BILINEAR", "resize_bilinear", map_resize},

    {"SLICE", "slice", map_slice},
    {"STRIDED_SLICE", "slice", map_strided_slice},
    {"SPLIT", "slice", map_split},
    {"SPLIT_V", "slice", map_split_sized},
    {"UNPACK", "slice", map_unstack},
    {"REVERSE_V2", "slice", map_reverse},
    {"GATHER", "gather", map_gather},
    {"GATHER_ND", "gather_nd", map_gather_nd},
    {"EMBEDDING_LOOKUP", "gather", map_embedding_lookup},
    {"DYNAMIC_UPDATE_SLICE", "update_slice", map_update_slice},

    {"UNIDIRECTIONAL_SEQUENCE_LSTM", "lstm", map_lstm},
    {"SVDF", "svdf", map_svdf},
    {"READ_VARIABLE", "reshape", map_read_variable},
    {"ASSIGN_VARIABLE", NULL, map_assign_variable},
    {"VAR_HANDLE", NULL, map_variable_handle},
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
    output->placed = last + 1;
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
        if (map->refusal == NULL) {
            row->map(map);
        }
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
        if (row->op == NULL) {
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
