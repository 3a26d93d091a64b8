/* What the recipes of several families share. */
#ifndef CLI_OPS_RECIPES_H
#define CLI_OPS_RECIPES_H

#include "conform/generate/common.h"

/* Lists of signatures. */
#define UNIFORM_SIGNATURES "float32 int8 int16 uint8 float16 bfloat16"
#define FEW_SIGNATURES "float32 int8 int16 float16"
#define AND_INTEGERS " int32 int64"
#define AND_RULES " int8_single_rounding int8_dequantize"

/* A `fill` for an op that copies or blends the stored values of all inputs but its indices. */
void fill_copied(draft *made);

/* For an op that reduces the axes which its param `axes` lists. */
extern const feature reduction_features[MOST_OWN_FEATURES];
void lay_out_axes(draft *made);
void measure_axes(const op_call *call, int64_t *values);

#endif
