/* Slips that belong to none of the causes. Knowing them keeps a cause from being guessed. */
#include "conform/faults/kinds.h"

static bool ignore_beta(planted *kernel) {
    reference *oracle = &kernel->oracle;
    bool changes = oracle->call.params.beta != 1;
    op_form form = oracle->params.form;
    oracle->call.params.beta = 1;
    oracle->params = resolve_parameters(&oracle->call, kernel->memory);
    return changes && oracle->params.form == form;
}

static const char *const names[] = {
    [OP_ADD] = "add",         [OP_SUB] = "sub",
    [OP_MINIMUM] = "minimum", [OP_MAXIMUM] = "maximum",
    [OP_LESS] = "less",       [OP_LESS_EQUAL] = "less_equal",
    [OP_GREATER] = "greater", [OP_GREATER_EQUAL] = "greater_equal",
};

static bool compute_other_op(planted *kernel) {
    bool changes = kernel->oracle.call.op->id != (op_id)kernel->variant;
    kernel->oracle.call.op = op_of(kernel->variant);
    return changes;
}

static void skip_division(const reference *oracle, element *work) {
    locate_terms(oracle, work);
    work->divisor = 1;
}

static const fault faults[] = {
    {"Ignoring beta", OP(OP_SOFTMAX), ANY, COMMON, .unscored = NEVER_SCORED, .plant = ignore_beta},
    {"Computing #", OP(OP_ADD) | OP(OP_SUB), ANY, PLAIN, .unscored = NEVER_SCORED,
     .variants = {OP_ADD, OP_SUB}, .words = names, .plant = compute_other_op},
    {"Computing #", OP(OP_MINIMUM) | OP(OP_MAXIMUM), ANY, PLAIN, .unscored = NEVER_SCORED,
     .variants = {OP_MINIMUM, OP_MAXIMUM}, .words = names, .plant = compute_other_op},
    {"Computing #", ORDERINGS, ANY, PLAIN, .unscored = NEVER_SCORED,
     .variants = {OP_LESS, OP_LESS_EQUAL, OP_GREATER, OP_GREATER_EQUAL}, .words = names,
     .plant = compute_other_op},
    {"Not dividing by the count", OP(OP_MEAN) | OP(OP_NLL_LOSS) | OP(OP_AVG_POOL2D), REAL, PLAIN,
     .unscored = NEVER_SCORED, .steps.locate = skip_division},
};

const fault_kind unexplained_faults = {"unexplained", faults, COUNT_OF(faults)};
