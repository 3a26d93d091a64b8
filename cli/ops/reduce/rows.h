/* What the rows of the sums share with those of the extrema. */
#ifndef CLI_OPS_REDUCE_ROWS_H
#define CLI_OPS_REDUCE_ROWS_H

#include "ops/rows.h"

extern const op_param param_axes, param_keep_reduced;

karat_reduce_params reduce_params(const op_call *call);
karat_status shape_of_reduce(const op_call *call, karat_shape *shape);

#endif
