#include "ops/rows.h"

static karat_status prepare_softmax(const op_call *call, karat_setup *setup) {
    const karat_softmax_params params = {sizeof params, call->params.beta, call->params.requantize};
    return karat_softmax_prepare(&params, call->inputs, &call->output, setup);
}

static karat_status prepare_log_softmax(const op_call *call, karat_setup *setup) {
    return karat_log_softmax_prepare(call->inputs, &call->output, setup);
}

/* clang-format off */

static const op_param beta = {FIELD(beta, PARAM_FLOAT), .fallback = "1",
    .help = "multiplies x first"};

#define SOFTMAX(op, text, to_plan, more)                                                           \
    ROW(op, text, FAMILY_SOFTMAX, shape_of_broadcast, to_plan, 1, "x"),                            \
    .traits = COMPUTES | FOLDS_TERMS | NORMALIZES_ROWS | (more)

static const op_def rows[] = {
    {SOFTMAX(OP_SOFTMAX, "softmax", prepare_softmax, HAS_FIXED_FORM),
        .params = {&beta, &param_requantize}, .summary = "softmax over the last axis",
        .dtypes = REAL "; fixed point from int8 to int8 with scale 1/256 and zero point -128",
        .example = "x=[1,2,3]"},
    {SOFTMAX(OP_LOG_SOFTMAX, "log_softmax", prepare_log_softmax, 0),
        .summary = "the logarithm of softmax over the last axis", .dtypes = REAL,
        .example = "x=[1,2,3]"},
};

/* clang-format on */

const op_rows softmax_rows = {rows, sizeof rows / sizeof rows[0]};
