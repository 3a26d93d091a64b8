#include "ops/rows.h"

karat_reduce_params reduce_params(const op_call *call) {
    const op_list *axes = &call->params.axes;
    karat_reduce_params params = {
        .struct_size = sizeof params,
        .all_axes = axes->count < 0,
        .keep_dims = call->params.keep_dims,
        .axis_count = (size_t)KARAT_MAX(axes->count, 0),
        .requantize = call->params.requantize,
        .arithmetic = call->params.arithmetic,
    };
    karat_copy_bytes(params.axes, axes->values, sizeof params.axes);
    return params;
}

karat_status shape_of_reduce(const op_call *call, karat_shape *shape) {
    const karat_reduce_params params = reduce_params(call);
    return karat_reduce_shape(&params, &call->inputs[0].shape, shape);
}

static karat_status prepare_sum(const op_call *call, karat_setup *setup) {
    const karat_reduce_params params = reduce_params(call);
    return karat_sum_prepare(&params, call->inputs, &call->output, setup);
}

static karat_status prepare_mean(const op_call *call, karat_setup *setup) {
    const karat_reduce_params params = reduce_params(call);
    return karat_mean_prepare(&params, call->inputs, &call->output, setup);
}

/* clang-format off */

const op_param param_axes = {FIELD(axes, PARAM_LIST), .fallback = "all",
    .help = "the axes to reduce"};
const op_param param_keep_reduced = {FIELD(keep_dims, PARAM_BOOL), .fallback = "false",
    .help = "the reduced axes stay, with size 1"};

#define REDUCE(op, text, to_plan, more)                                                            \
    ROW(op, text, FAMILY_REDUCE, shape_of_reduce, to_plan, 1, "x"),                                \
    .traits = COMPUTES | FOLDS_TERMS | REDUCES_AXES | (more)

const op_def reduce_rows[] = {
    {REDUCE(OP_SUM, "sum", prepare_sum, SUMS_TERMS | ASKED_FORM | RESCALES),
        .params = {&param_axes, &param_keep_reduced, ASKED_PARAMS},
        .summary = "the sum over some axes",
        .dtypes = REAL IF_ASKED("for quantized int8, uint8 and int16"),
        .example = "x=[[1,2],[3,4]] -p axes=[1]"},
    {REDUCE(OP_MEAN, "mean", prepare_mean, SUMS_TERMS | AVERAGES | RESCALED_FORM),
        .params = {&param_axes, &param_keep_reduced, &param_requantize},
        .summary = "the mean over some axes",
        .dtypes = REAL_OR_FIXED, .example = "x=[[1,2],[3,4]] -p axes=[1]"},
    {0},
};

/* clang-format on */
