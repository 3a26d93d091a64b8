#include "ops/rows.h"

static karat_status prepare_l2_normalize(const op_call *call, karat_setup *setup) {
    const karat_l2_normalize_params params = {sizeof params, call->params.requantize};
    return karat_l2_normalize_prepare(&params, call->inputs, &call->output, setup);
}

/* clang-format off */

const op_def norm_rows[] = {
    {ROW(OP_L2_NORMALIZE, "l2_normalize", FAMILY_NORM, shape_of_x, prepare_l2_normalize, 1, "x"),
        .traits = COMPUTES | FOLDS_TERMS | NORMALIZES_ROWS | HAS_FIXED_FORM,
        .params = {&param_requantize},
        .summary = "each row of the last axis over its length, or over 1e-6 if that is more",
        .dtypes = REAL "; fixed point from int8 to int8 with scale 1/128 and zero point 0",
        .example = "x=[3,4]"},
    {0},
};

/* clang-format on */
