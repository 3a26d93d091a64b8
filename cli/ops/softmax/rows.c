#include "ops/rows.h"

static karat_status prepare_softmax(const op_call *call, karat_setup *setup) {
    const karat_softmax_params params = {sizeof params, call->params.beta, call->params.requantize,
                                         call->params.arithmetic};
    return karat_softmax_prepare(&params, call->inputs, &call->output, setup);
}

static karat_status prepare_log_softmax(const op_call *call, karat_setup *setup) {
    const karat_log_softmax_params params = {sizeof params, call->params.requantize,
                                             call->params.arithmetic};
    return karat_log_softmax_prepare_with(&params, call->inputs, &call->output, setup);
}

/* clang-format off */

static const op_param beta = {FIELD(beta, PARAM_FLOAT), .fallback = "1",
    .help = "multiplies x first"};

#define SOFTMAX(op, text, to_plan, more)                                                           \
    ROW(op, text, FAMILY_SOFTMAX, shape_of_x, to_plan, 1, "x"),                                    \
    .traits = COMPUTES | FOLDS_TERMS | NORMALIZES_ROWS | (more)

const op_def softmax_rows[] = {
    {SOFTMAX(OP_SOFTMAX, "softmax", prepare_softmax, HAS_FIXED_FORM),
        .params = {&beta, &param_requantize, &param_arithmetic},
        .summary = "softmax over the last axis",
        .dtypes = REAL "; fixed point from int8 to int8 with scale 1/256 and zero point -128"
                  IF_ASKED("from int8 to int16 with scale 2^-16 and zero point -32768, and from "
                           "int16 to int16 with scale 2^-15 and zero point 0"),
        .example = "x=[1,2,3]"},
    {SOFTMAX(OP_LOG_SOFTMAX, "log_softmax", prepare_log_softmax, ASKED_FORM),
        .params = {ASKED_PARAMS},
        .summary = "the logarithm of softmax over the last axis",
        .dtypes = REAL IF_ASKED("from int8 to int8 with scale 1/16 and zero point 127"),
        .example = "x=[1,2,3]"},
    {0},
};

/* clang-format on */
