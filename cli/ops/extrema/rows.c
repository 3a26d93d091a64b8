#include "ops/rows.h"

static karat_status prepare_reduce_max(const op_call *call, karat_setup *setup) {
    const karat_reduce_params params = reduce_params(call);
    return karat_reduce_max_prepare(&params, call->inputs, &call->output, setup);
}

static karat_status prepare_reduce_min(const op_call *call, karat_setup *setup) {
    const karat_reduce_params params = reduce_params(call);
    return karat_reduce_min_prepare(&params, call->inputs, &call->output, setup);
}

static karat_status shape_of_arg(const op_call *call, karat_shape *shape) {
    const karat_arg_params params = {sizeof params, call->params.axis};
    return karat_arg_shape(&params, &call->inputs[0].shape, shape);
}

static karat_status prepare_arg_max(const op_call *call, karat_setup *setup) {
    const karat_arg_params params = {sizeof params, call->params.axis};
    return karat_arg_max_prepare(&params, call->inputs, &call->output, setup);
}

static karat_status prepare_arg_min(const op_call *call, karat_setup *setup) {
    const karat_arg_params params = {sizeof params, call->params.axis};
    return karat_arg_min_prepare(&params, call->inputs, &call->output, setup);
}

/* clang-format off */

static const op_param axis = {FIELD(axis, PARAM_INT), .lowest = -KARAT_MAX_RANK,
    .help = "the axis to search along, which the output lacks"};

#define SEARCH (COMPUTES | FOLDS_TERMS | REDUCES_AXES)
#define EXTREMUM(op, text, to_plan)                                                                \
    ROW(op, text, FAMILY_EXTREMA, shape_of_reduce, to_plan, 1, "x"), .traits = SEARCH,             \
    .params = {&param_axes, &param_keep_reduced}, .dtypes = COPIED_PER_TENSOR,                     \
    .example = "x=[[1,4],[3,2]] -p axes=[1]"
#define ARG(op, text, to_plan)                                                                     \
    ROW(op, text, FAMILY_EXTREMA, shape_of_arg, to_plan, 1, "x"),                                  \
    .traits = SEARCH | GIVES_INDICES, .params = {&axis},                                           \
    .dtypes = "any but bit, not per channel; the output is int32 or int64",                        \
    .example = "x=[[1,4],[3,2]] -p axis=1"

const op_def extrema_rows[] = {
    {EXTREMUM(OP_REDUCE_MAX, "reduce_max", prepare_reduce_max),
        .summary = "the highest value over some axes; NaN is passed over"},
    {EXTREMUM(OP_REDUCE_MIN, "reduce_min", prepare_reduce_min),
        .summary = "the lowest value over some axes; NaN is passed over"},
    {ARG(OP_ARG_MAX, "arg_max", prepare_arg_max),
        .summary = "the index of the first highest value along an axis"},
    {ARG(OP_ARG_MIN, "arg_min", prepare_arg_min),
        .summary = "the index of the first lowest value along an axis"},
    {0},
};

/* clang-format on */
