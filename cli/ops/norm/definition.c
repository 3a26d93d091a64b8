/* The ops that take the root of a sum of squares: over a row, or over a pool's window. */
#include "ops/fixed_math.h"
#include "ops/pieces.h"

#include <math.h>

static const definition *pools(void) {
    return family_definitions[FAMILY_POOL];
}

static karat_status shape(const op_call *call, karat_shape *result) {
    return call_has(call, IS_POOL) ? pools()->shape(call, result) : broadcast_shape(call, result);
}

static op_form form(const op_call *call, op_form usual) {
    return call_is_all(call, KARAT_INT8) && is_quantized_as(&call->output, 0x1p-7F, 0) ? usual
                                                                                       : FORM_REAL;
}

/* The fixed form's scaling is the output's alone: each row's own factor comes on top. */
static void resolve(const op_call *call, pool *memory, resolved *result) {
    if (call_has(call, IS_POOL)) {
        pools()->resolve(call, memory, result);
        return;
    }
    resolve_rows(&call->inputs[0].shape, result);
    if (result->form == FORM_FIXED) {
        set_scaling(result, scaling_of(128, call->params.requantize), memory);
    }
}

static void locate(const reference *oracle, element *work) {
    (call_has(&oracle->call, IS_POOL) ? pools()->steps.locate : locate_row)(oracle, work);
}

static void combine(const reference *oracle, element *work) {
    double sum = 0;
    for (size_t k = 0; k < work->count; k++) {
        sum += (double)work->terms[0][k] * work->terms[0][k];
    }
    work->real = isinf((float)sum) ? INFINITY : sum;
    work->integer = oracle->params.form == FORM_FIXED ? wrap_to_bits((int64_t)sum, 32) : 0;
}

static void scale(const reference *oracle, element *work) {
    if (call_has(&oracle->call, IS_POOL)) {
        work->scaled.real = sqrt(work->real / (double)work->divisor);
        return;
    }
    const float x = work->terms[0][work->index % oracle->params.depth];
    if (oracle->params.form == FORM_FIXED) {
        const scaling root = fixed_inverse_sqrt((int32_t)work->integer);
        work->scaled.integer = fixed_scaled((int64_t)x, root.multiplier, root.shift + 7,
                                            oracle->params.scalings[0].rule);
    } else {
        work->scaled.real = x / (sqrt(work->real) < 1e-6F ? 1e-6F : sqrt(work->real));
    }
}

/* The root halves the sum's relative error. A pool's squares may underflow, too. */
static double error(const reference *oracle, const element *work, double *of_row) {
    (void)of_row;
    const double roundings = (double)work->count / 2 + 2 * ELEMENTARY_ULPS;
    return fabs(work->scaled.real) * roundings * FLOAT32_UNIT +
           (call_has(&oracle->call, IS_POOL) && work->real > 0 ? sqrt(FLOAT32_TINY) : FLOAT32_TINY);
}

static void list_sizes(field_list *list) {
    if (!call_has(list->call, IS_POOL)) {
        add_integer(list, "batches", (int64_t)list->values.batches);
        add_integer(list, "depth", (int64_t)list->values.depth);
    }
}

const definition norm_definition = {
    .shape = shape,
    .check = check_rescaling,
    .form = form,
    .resolve = resolve,
    .steps = {.locate = locate, .combine = combine, .scale = scale},
    .error = error,
    .list_sizes = list_sizes,
};
