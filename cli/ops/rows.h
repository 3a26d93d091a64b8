/* What the rows of all families share. Like them, it is built into the runner firmware too. */
#ifndef CLI_OPS_ROWS_H
#define CLI_OPS_ROWS_H

#include "model/op.h"

extern const op_param param_activation, param_requantize, param_arithmetic, param_stride,
    param_padding, param_axes, param_keep_reduced;

karat_status shape_of_broadcast(const op_call *call, karat_shape *shape);
karat_status shape_of_x(const op_call *call, karat_shape *shape);
karat_window window_of(const op_params *params);

/* In reduce/rows.c. */
karat_reduce_params reduce_params(const op_call *call);
karat_status shape_of_reduce(const op_call *call, karat_shape *shape);

#define FIELD(field, kind) .name = #field, .type = (kind), .offset = offsetof(op_params, field)

/* The first fields of a row. Its traits, params, summary, dtypes and example follow. */
#define ROW(op, text, kind, to_shape, to_plan, required, ...)                                      \
    .id = (op), .name = (text), .family = (kind), .shape = (to_shape), .prepare = (to_plan),       \
    .required_inputs = (required), .inputs = {__VA_ARGS__}

#define RESCALED_FORM (HAS_FIXED_FORM | RESCALES)
#define ASKED_FORM (HAS_FIXED_FORM | FIXED_IF_ASKED)
#define ASKED_PARAMS &param_arithmetic, &param_requantize

#define REAL "any, computed in float32"
#define REAL_OR_FIXED REAL "; fixed point for quantized int8, uint8 and int16"
#define OR_FIXED_INT8 "; fixed point for quantized int8"
#define IF_ASKED(dtypes) "; with integer arithmetic, fixed point " dtypes
#define OR_INTEGERS "; unquantized int32 and int64 as integers"
#define COPIED "any but bit; the output's must be the same"
#define COPIED_PER_TENSOR "any but bit, not per channel; the output's must be the same"
#define IMAGE "x=[[[[1],[2],[3]],[[4],[5],[6]]]]"

#endif
