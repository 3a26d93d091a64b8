#include "ops/rows.h"

static karat_status prepare_cumsum(const op_call *call, karat_setup *setup) {
    const op_params *given = &call->params;
    const karat_cumsum_params params = {sizeof params, given->axis, given->requantize,
                                        given->exclusive, given->reverse};
    return karat_cumsum_prepare(&params, call->inputs, &call->output, setup);
}

static karat_status prepare_add_n(const op_call *call, karat_setup *setup) {
    const karat_add_n_params params = {sizeof params, call->params.requantize};
    return karat_add_n_prepare(&params, call->inputs, call->input_count, &call->output, setup);
}

/* clang-format off */

static const op_param axis = {FIELD(axis, PARAM_INT), .lowest = -KARAT_MAX_RANK,
    .help = "the axis to sum along"};
static const op_param exclusive = {FIELD(exclusive, PARAM_BOOL), .fallback = "false",
    .help = "an element is left out of its own sum"};
static const op_param reverse = {FIELD(reverse, PARAM_BOOL), .fallback = "false",
    .help = "the sums run from the axis's end"};

#define ACCUMULATE(op, text, to_plan, input)                                                       \
    ROW(op, text, FAMILY_ACCUMULATE, shape_of_x, to_plan, 1, input),                               \
    .traits = COMPUTES | FOLDS_TERMS | SUMS_TERMS | RESCALED_FORM

const op_def accumulate_rows[] = {
    {ACCUMULATE(OP_CUMSUM, "cumsum", prepare_cumsum, "x"),
        .params = {&axis, &exclusive, &reverse, &param_requantize},
        .summary = "the running sums along an axis", .dtypes = REAL OR_FIXED_INT8,
        .example = "x=[1,2,3] -p axis=0"},
    {ACCUMULATE(OP_ADD_N, "add_n", prepare_add_n, NULL), .params = {&param_requantize},
        .summary = "the sum of inputs that share their shape, dtype and quantization",
        .dtypes = REAL OR_FIXED_INT8, .example = "x0=[1,2] x1=[3,4] x2=[5,6]"},
    {0},
};

/* clang-format on */
