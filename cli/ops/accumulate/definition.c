#include "ops/pieces.h"

#include <math.h>

enum { LEFT_SHIFT = 20 };

static bool runs_along_axis(const op_call *call) {
    return call->op->id == OP_CUMSUM;
}

static karat_status measure(const op_call *call, resolved *result) {
    const karat_shape *x = &call->inputs[0].shape;
    result->shape = *x;
    result->depth = call->input_count;
    if (runs_along_axis(call)) {
        REQUIRE(axis_exists(call->params.axis, x->rank) ? KARAT_OK : KARAT_ERROR_AXIS);
        const size_t axis = axis_from_front(call->params.axis, x->rank);
        result->batches = shape_product(x, 0, axis);
        result->depth = x->sizes[axis];
        result->input_channels = shape_product(x, axis + 1, KARAT_MAX_RANK);
    }
    return KARAT_OK;
}

static karat_status check(const op_call *call) {
    for (size_t i = 1; i < call->input_count; i++) {
        if (check_sizes(&call->inputs[i], call->inputs[0].shape) != KARAT_OK) {
            return KARAT_ERROR_SHAPE;
        }
        if (!tensors_alike(&call->inputs[i], &call->inputs[0])) {
            return KARAT_ERROR_NOT_ALIKE;
        }
    }
    return KARAT_OK;
}

static op_form form(const op_call *call, op_form usual) {
    return call_is_all(call, KARAT_INT8) ? usual : FORM_REAL;
}

static void resolve_fixed(const op_call *call, resolved *result) {
    const double common = 2.0 * call->inputs[0].quantization.scale;
    result->left_shift = LEFT_SHIFT;
    result->input_scalings[result->input_scaling_count++] =
        scaling_of(0.5, call->params.requantize);
    result->scalings[0] = scaling_of(ldexp(common, -LEFT_SHIFT) / call->output.quantization.scale,
                                     call->params.requantize);
}

/* add_n's term k is from input k. */
static void locate(const reference *oracle, element *work) {
    const op_params *params = &oracle->call.params;
    const size_t depth = oracle->params.depth;
    const size_t step = oracle->params.input_channels;
    work->count = depth;
    size_t first = work->index;
    if (runs_along_axis(&oracle->call)) {
        const size_t position = work->index / step % depth;
        work->count =
            (params->reverse ? depth - position : position + 1) - (params->exclusive != 0);
        first = params->reverse ? first + (params->exclusive ? step : 0) : first - position * step;
    }
    for (size_t k = 0; k < work->count; k++) {
        work->at[0][k] = first + k * step;
    }
}

static void load(const reference *oracle, element *work) {
    load_numbers(oracle, work);
    for (size_t k = 1; !runs_along_axis(&oracle->call) && k < work->count; k++) {
        const karat_tensor *x = &oracle->call.inputs[k % oracle->call.input_count];
        const size_t at = work->at[0][k];
        work->terms[0][k] = at >= oracle->counts[0] ? 0
                            : oracle->params.form == FORM_FIXED
                                ? (float)(tensor_get(x, at) + oracle->params.input_offsets[0])
                                : decode_real(x, at);
    }
}

/* As in TFLite Micro, the fixed form has one more term: a stored 0. Halving a term is exact. */
static void combine_fixed(const reference *oracle, element *work) {
    fixed_combine(oracle, work);
    const int64_t steps = work->integer + oracle->params.input_offsets[0];
    work->integer = wrap_to_bits(steps * (1 << LEFT_SHIFT) / 2, 32);
}

static void list_sizes(field_list *list) {
    if (runs_along_axis(list->call)) {
        add_size(list, "batches", list->values.batches);
        add_size(list, "depth", list->values.depth);
        add_size(list, "input_channels", list->values.input_channels);
    }
}

const definition accumulate_definition = {
    .measure = measure,
    .check = check,
    .form = form,
    .resolve_fixed = resolve_fixed,
    .locate = locate,
    .steps[FORM_REAL].load = load,
    .steps[FORM_FIXED] = {.load = load, .combine = combine_fixed},
    .list_sizes = list_sizes,
};
