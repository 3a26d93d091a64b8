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
    exponentials_of(oracle, work, fmaxf(work->pivot, 0));
}

static void divide_in_float32(const reference *oracle, element *work) {
    if (oracle->call.op->id == OP_SOFTMAX) {
        double exponent = softmax_exponent(oracle, softmax_input(oracle, work), work->pivot);
        work->scaled.real = (float)portable_exp(exponent) / (float)work->real;
    }
}

static void log_of_softmax(const reference *oracle, element *work) {
    (void)oracle;
    work->scaled.real = portable_log((float)portable_exp(work->scaled.real));
}

static bool ignore_beta(planted *kernel) {
    const bool changes = kernel->oracle.call.params.beta != 1;
    const op_form form = kernel->oracle.params.form;
    kernel->oracle.call.params.beta = 1;
    resolve_again(kernel);
    return changes && kernel->oracle.params.form == form;
}

static const fault faults[] = {
    {"Adding up the exponentials in # bits", OWN(overflow_faults, OP_SOFTMAX), FIXED | X_INT16,
     PLAIN, .variants = {16}, .after.combine = wrap_sum},
    {"Not subtracting the row's maximum", OWN(special_value_faults, OP_SOFTMAX, OP_LOG_SOFTMAX),
     REAL | X_FLOAT, COMMON, .after = {.combine = subtract_nothing, .scale = divide_in_float32}},
    {"Subtracting the row's first value instead of its maximum",
     OWN(special_value_faults, OP_SOFTMAX, OP_LOG_SOFTMAX), REAL | X_FLOAT, PLAIN,
     .after = {.combine = subtract_first, .scale = divide_in_float32}},
    {"Starting the row's maximum at 0", OWN(special_value_faults, OP_SOFTMAX, OP_LOG_SOFTMAX),
     REAL | X_FLOAT, PLAIN,
     .after = {.combine = subtract_at_least_zero, .scale = divide_in_float32}},
    {"Taking the logarithm of a softmax that has underflowed",
     OWN(special_value_faults, OP_LOG_SOFTMAX), X_FLOAT | Y_FLOAT, COMMON,
     .after.scale = log_of_softmax},
    {"Ignoring beta", OWN(unexplained_faults, OP_SOFTMAX), ANY, COMMON, .unscored = NEVER_SCORED,
     .plant = ignore_beta},
};

static const mistake_set exemptions[] = {
    {"Letting a probability", OPS(OP_LOG_SOFTMAX)},
    {0},
};

const family_faults softmax_family_faults = {faults, COUNT_OF(faults), .exemptions = exemptions};
