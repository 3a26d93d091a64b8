#include "ops/recipes.h"

const op_generator *const family_generators[FAMILY_COUNT] = {
    [FAMILY_WHERE] = where_generators,       [FAMILY_BINARY] = binary_generators,
    [FAMILY_COMPARISON] = binary_generators, [FAMILY_UNARY] = unary_generators,
    [FAMILY_LINEAR] = linear_generators,     [FAMILY_POOL] = pool_generators,
    [FAMILY_SOFTMAX] = softmax_generators,   [FAMILY_LOSS] = loss_generators,
    [FAMILY_REDUCE] = reduce_generators,     [FAMILY_LAYOUT] = layout_generators,
    [FAMILY_MATMUL] = matmul_generators,     [FAMILY_LSTM] = lstm_generators,
    [FAMILY_SVDF] = svdf_generators,         [FAMILY_NORM] = norm_generators,
    [FAMILY_EXTREMA] = extrema_generators,   [FAMILY_ACCUMULATE] = accumulate_generators,
    [FAMILY_RESIZE] = resize_generators,     [FAMILY_INDEXING] = indexing_generators,
};

const form few_forms[] = {
    {"float32", KARAT_FLOAT32, KARAT_FLOAT32, .y = KARAT_FLOAT32},
    {"int8", KARAT_INT8, KARAT_INT8, .y = KARAT_INT8},
    {"int16", KARAT_INT16, KARAT_INT16, .y = KARAT_INT16},
    {"float16", KARAT_FLOAT16, KARAT_FLOAT16, .y = KARAT_FLOAT16},
    {0},
};
