#include "ops/rows.h"

static karat_batch_matmul_params params_of(const op_call *call) {
    return (karat_batch_matmul_params){sizeof(karat_batch_matmul_params), call->params.requantize,
                                       call->params.transpose_a, call->params.transpose_b};
}

static karat_status shape(const op_call *call, karat_shape *y) {
    const karat_batch_matmul_params params = params_of(call);
    return karat_batch_matmul_shape(&params, &call->inputs[0].shape, &call->inputs[1].shape, y);
}

static karat_status prepare(const op_call *call, karat_setup *setup) {
    const karat_batch_matmul_params params = params_of(call);
    return karat_batch_matmul_prepare(&params, &call->inputs[0], &call->inputs[1], &call->output,
                                      setup);
}

/* clang-format off */

static const op_param transpose_a = {FIELD(transpose_a, PARAM_BOOL), .fallback = "false",
    .help = "a is [..., K, M] instead of [..., M, K]"};
static const op_param transpose_b = {FIELD(transpose_b, PARAM_BOOL), .fallback = "false",
    .help = "b is [..., N, K] instead of [..., K, N]"};

const op_def matmul_rows[] = {
    {ROW(OP_BATCH_MATMUL, "batch_matmul", FAMILY_MATMUL, shape, prepare, 2, "a", "b"),
        .traits = COMPUTES | FOLDS_TERMS | SUMS_TERMS | MULTIPLIES | RESCALED_FORM,
        .params = {&transpose_a, &transpose_b, &param_requantize},
        .summary = "the matrices in the last two axes of a times those of b; the rest broadcast",
        .dtypes = "all float32, or all int8 or all int16 with one scale each; int16 has no zero "
                  "point and sums in 64 bits",
        .example = "a=[[1,2]] b=[[[1],[2]],[[3],[4]]]"},
    {0},
};

/* clang-format on */
