#include "ops/recipes.h"

const op_generator *const family_generators[FAMILY_COUNT] = {
    [FAMILY_WHERE] = where_generators,       [FAMILY_BINARY] = binary_generators,
    [FAMILY_COMPARISON] = binary_generators, [FAMILY_UNARY] = unary_generators,
    [FAMILY_LINEAR] = linear_generators,     [FAMILY_POOL] = pool_generators,
    [FAMILY_SOFTMAX] = softmax_generators,   [FAMILY_LOSS] = loss_generators,
    [FAMILY_REDUCE] = reduce_generators,     [FAMILY_LAYOUT] = layout_generators,
    [FAMILY_MATMUL] = matmul_generators,     [FAMILY_LSTM] = lstm_generators,
    [FAMILY_SVDF] = svdf_generators,
};
