#include "ops/rows.h"

static karat_pool2d_params pool2d_params(const op_call *call) {
    return (karat_pool2d_params){
        .struct_size = sizeof(karat_pool2d_params),
        .size = {call->params.window[0], call->params.window[1]},
        .window = window_of(&call->params),
        .activation = call->params.activation,
        .requantize = call->params.requantize,
    };
}

static karat_status shape_of_pool2d(const op_call *call, karat_shape *shape) {
    const karat_pool2d_params params = pool2d_params(call);
    return karat_pool2d_shape(&params, &call->inputs[0].shape, shape);
}

static karat_status prepare_max_pool2d(const op_call *call, karat_setup *setup) {
    const karat_pool2d_params params = pool2d_params(call);
    return karat_max_pool2d_prepare(&params, call->inputs, &call->output, setup);
}

static karat_status prepare_avg_pool2d(const op_call *call, karat_setup *setup) {
    const karat_pool2d_params params = pool2d_params(call);
    return karat_avg_pool2d_prepare(&params, call->inputs, &call->output, setup);
}

static karat_status prepare_l2_pool2d(const op_call *call, karat_setup *setup) {
    const karat_pool2d_params params = pool2d_params(call);
    return karat_l2_pool2d_prepare(&params, call->inputs, &call->output, setup);
}

/* clang-format off */

static const op_param window = {FIELD(window, PARAM_PAIR), .lowest = 1,
    .help = "the window's size"};

#define POOL(op, text, to_plan, more)                                                              \
    ROW(op, text, FAMILY_POOL, shape_of_pool2d, to_plan, 1, "x"), .dtypes = REAL_OR_FIXED,         \
    .traits = COMPUTES | IS_POOL | HAS_WINDOW | FOLDS_TERMS | HAS_ACTIVATION | HAS_FIXED_FORM |    \
              (more),                                                                              \
    .params = {&window, &param_stride, &param_padding, &param_activation, &param_requantize},      \
    .example = IMAGE " -p window=2"

const op_def pool_rows[] = {
    {POOL(OP_MAX_POOL2D, "max_pool2d", prepare_max_pool2d, TAKES_EXTREME),
        .summary = "the highest value in each window of NHWC x, padding left out"},
    {POOL(OP_AVG_POOL2D, "avg_pool2d", prepare_avg_pool2d, SUMS_TERMS | AVERAGES),
        .summary = "the mean of each window of NHWC x, padding left out"},
    {ROW(OP_L2_POOL2D, "l2_pool2d", FAMILY_NORM, shape_of_pool2d, prepare_l2_pool2d, 1, "x"),
        .traits = COMPUTES | IS_POOL | HAS_WINDOW | FOLDS_TERMS | HAS_ACTIVATION,
        .params = {&window, &param_stride, &param_padding, &param_activation},
        .summary = "the root of the mean square of each window of NHWC x, padding left out",
        .dtypes = REAL, .example = IMAGE " -p window=2"},
    {0},
};

/* clang-format on */
