#include "ops/rows.h"

static karat_status shape_of_nll_loss(const op_call *call, karat_shape *shape) {
    const karat_nll_loss_params params = {sizeof params, call->params.reduction};
    return karat_nll_loss_shape(&params, &call->inputs[0].shape, shape);
}

static karat_status prepare_nll_loss(const op_call *call, karat_setup *setup) {
    const karat_nll_loss_params params = {sizeof params, call->params.reduction};
    return karat_nll_loss_prepare(&params, &call->inputs[0], &call->inputs[1], &call->output,
                                  setup);
}

/* clang-format off */

static const char *const reductions[] = {"mean", "sum", "none", NULL};
static const op_param reduction = {FIELD(reduction, PARAM_WORD), .words = reductions,
    .fallback = "mean", .help = "how the rows' losses are combined"};

const op_def loss_rows[] = {
    {ROW(OP_NLL_LOSS, "nll_loss", FAMILY_LOSS, shape_of_nll_loss, prepare_nll_loss, 2,
        "x", "target"), .traits = COMPUTES | FOLDS_TERMS | SUMS_TERMS,
        .params = {&reduction}, .summary = "-x[i, target[i]] for x [N, C] and target [N]",
        .dtypes = REAL "; targets are whole numbers",
        .example = "x=[[-1,-2],[-3,-4]] target='{\"dtype\":\"int32\",\"data\":[1,0]}'"},
    {0},
};

/* clang-format on */
