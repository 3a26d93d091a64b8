#include "conform/faults/kinds.h"
#include "ops/softmax/terms.h"

#include <math.h>

static void exponentials_of(const reference *oracle, element *work, float pivot) {
    work->pivot = pivot;
    softmax_sum(oracle, work);
    work->real = (float)work->real;
}

static void subtract_nothing(const reference *oracle, element *work) {
    exponentials_of(oracle, work, 0);
}

static void subtract_first(const reference *oracle, element *work) {
    exponentials_of(oracle, work, work->terms[0][0]);
}

static void subtract_at_least_zero(const reference *oracle, element *work) {
    combine_terms(oracle, work);
    exponentials_of(oracle, work, fmaxf(work->pivot, 0));
}

static void divide_in_float32(const reference *oracle, element *work) {
    scale_result(oracle, work);
    if (oracle->call.op->id == OP_SOFTMAX) {
        double exponent = softmax_exponent(oracle, softmax_input(oracle, work), work->pivot);
        work->scaled.real = (float)portable_exp(exponent) / (float)work->real;
    }
}

static void log_of_softmax(const reference *oracle, element *work) {
    scale_result(oracle, work);
    work->scaled.real = portable_log((float)portable_exp(work->scaled.real));
}

static bool ignore_beta(planted *kernel) {
    reference *oracle = &kernel->oracle;
    bool changes = oracle->call.params.beta != 1;
    op_form form = oracle->params.form;
    oracle->call.params.beta = 1;
    oracle->params = resolve_parameters(&oracle->call, kernel->memory);
    return changes && oracle->params.form == form;
}

static const fault faults[] = {
    {"Adding up the exponentials in # bits", EVERY_OP, FIXED | X_INT16, PLAIN,
     OWN(overflow_faults, OP_SOFTMAX), .variants = {16}, .steps.combine = wrap_sum},
    {"Not subtracting the row's maximum", NORMALIZES_ROWS, REAL | X_FLOAT, COMMON,
     OWN(special_value_faults, OP_SOFTMAX, OP_LOG_SOFTMAX),
     .steps = {.combine = subtract_nothing, .scale = divide_in_float32}},
    {"Subtracting the row's first value instead of its maximum", NORMALIZES_ROWS, REAL | X_FLOAT,
     PLAIN, OWN(special_value_faults, OP_SOFTMAX, OP_LOG_SOFTMAX),
     .steps = {.combine = subtract_first, .scale = divide_in_float32}},
    {"Starting the row's maximum at 0", NORMALIZES_ROWS, REAL | X_FLOAT, PLAIN,
     OWN(special_value_faults, OP_SOFTMAX, OP_LOG_SOFTMAX),
     .steps = {.combine = subtract_at_least_zero, .scale = divide_in_float32}},
    {"Taking the logarithm of a softmax that has underflowed", EVERY_OP, X_FLOAT | Y_FLOAT, COMMON,
     OWN(special_value_faults, OP_LOG_SOFTMAX), .steps.scale = log_of_softmax},
    {"Ignoring beta", EVERY_OP, ANY, COMMON, OWN(unexplained_faults, OP_SOFTMAX),
     .unscored = NEVER_SCORED, .plant = ignore_beta},
};

static const exemption exemptions[] = {
    {OP_LOG_SOFTMAX, "Letting a probability"},
    {0},
};

const family_faults softmax_family_faults = {faults, COUNT_OF(faults), .exemptions = exemptions};
