/* What the cases of the sums share with those of the extrema. */
#ifndef CLI_OPS_REDUCE_RECIPES_H
#define CLI_OPS_REDUCE_RECIPES_H

#include "ops/recipes.h"

extern const feature reduction_features[MOST_OWN_FEATURES];

void lay_out_axes(draft *made);
void measure_axes(const op_call *call, const resolved *params, int64_t *values);

#endif
