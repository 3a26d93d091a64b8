/* The ops that take the root of a sum of squares: over a row, or over a pool's window. */
#include "ops/fixed_math.h"
#include "ops/pieces.h"

#include <math.h>

static const definition *pools(void) {
    return family_definitions[FAMILY_POOL];
}

static karat_status measure(const op_call *call, resolved *result) {
    return call_has(call, IS_POOL) ? pools()->measure(call, result) : measure_rows(call, result);
}

static op_form form(const op_call *call, op_form usual) {
    return call_is_all(call, KARAT_INT8) && is_quantized_as(&call->output, 0x1p-7F, 0) ? usual
                                                                                       : FORM_REAL;
}

/* The scaling is the output's alone: each row's own factor comes on top. */
static void resolve_fixed(const op_call *call, resolved *result) {
    result->scalings[0] = scaling_of(128, call->params.requantize);
}

static void locate(const reference *oracle, element *work) {
    (call_has(&oracle->call, IS_POOL) ? pools()->locate : locate_row)(oracle, work);
}

static void combine(const reference *oracle, element *work) {
    double sum = 0;
    for (size_t k = 0; k < work->count; k++) {
        sum += (double)work->terms[0][k] * work->terms[0][k];
    }
    work->real = isinf((float)sum) ? INFINITY : sum;
    work->integer = oracle->params.form == FORM_FIXED ? wrap_to_bits((int64_t)sum, 32) : 0;
}

static float own_term(const reference *oracle, const element *work) {
    return work->terms[0][work->index % oracle->params.depth];
}

static void scale_real(const reference *oracle, element *work) {
    if (call_has(&oracle->call, IS_POOL)) {
        work->scaled.real = sqrt(work->real / (double)work->divisor);
    } else {
        const double length = sqrt(work->real);
        work->scaled.real = own_term(oracle, work) / (length < 1e-6F ? 1e-6F : length);
    }
}

static void scale_fixed(const reference *oracle, element *work) {
    const scaling root = fixed_inverse_sqrt((int32_t)work->integer);
    work->scaled.integer = fixed_scaled((int64_t)own_term(oracle, work), root.multiplier,
                                        root.shift + 7, oracle->params.scalings[0].rule);
}

/* The root halves the sum's relative error. A pool's squares may underflow, too. */
static double error(const reference *oracle, const element *work, double *of_row) {
    (void)of_row;
    const double roundings = (double)work->count / 2 + 2 * ELEMENTARY_ULPS;
    return fabs(work->scaled.real) * roundings * FLOAT32_UNIT +
           (call_has(&oracle->call, IS_POOL) && work->real > 0 ? sqrt(FLOAT32_TINY) : FLOAT32_TINY);
}

const definition norm_definition = {
    .measure = measure,
    .form = form,
    .resolve_fixed = resolve_fixed,
    .locate = locate,
    .steps[FORM_REAL] = {.combine = combine, .scale = scale_real},
    .steps[FORM_FIXED] = {.combine = combine, .scale = scale_fixed},
    .error = error,
};
