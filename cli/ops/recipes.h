/* What each family gives the engines that generate and shrink. */
#ifndef CLI_OPS_RECIPES_H
#define CLI_OPS_RECIPES_H

#include "conform/generate/common.h"

extern const op_generator where_generators[], binary_generators[], unary_generators[],
    linear_generators[], pool_generators[], softmax_generators[], loss_generators[],
    reduce_generators[], layout_generators[];
extern const op_generator matmul_generators[], lstm_generators[], svdf_generators[];
extern const op_generator norm_generators[], extrema_generators[], accumulate_generators[],
    resize_generators[], indexing_generators[];

/* What families lend each other. */
extern const form few_forms[]; /* float32, int8, int16 and float16 throughout */
extern const generator few_pools;

/* A `fill` for an op that copies or blends the stored values of all inputs but its indices. */
void fill_copied(draft *made);

#endif
