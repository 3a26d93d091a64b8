/* What each family gives the engines that generate and shrink. */
#ifndef CLI_OPS_RECIPES_H
#define CLI_OPS_RECIPES_H

#include "conform/generate/common.h"

extern const op_generator where_generators[], binary_generators[], unary_generators[],
    linear_generators[], pool_generators[], softmax_generators[], loss_generators[],
    reduce_generators[], layout_generators[];
extern const op_generator matmul_generators[], lstm_generators[], svdf_generators[];

#endif
