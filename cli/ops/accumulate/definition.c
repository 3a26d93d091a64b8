#include "ops/pieces.h"

#include <math.h>

enum { LEFT_SHIFT = 20 };

static bool runs_along_axis(const op_call *call) {
    return call->op->id == OP_CUMSUM;
}

static karat_status shape(const op_call *call, karat_shape *result) {
    *result = call->inputs[0].shape;
    return runs_along_axis(call) && !axis_exists(call->params.axis, result->rank) ? KARAT_ERROR_AXIS
                                                                                  : KARAT_OK;
}

static karat_status check(const op_call *call) {
    for (size_t i = 1; i < call->input_count; i++) {
        const karat_shape *first = &call->inputs[0].shape;
        const karat_shape *other = &call->inputs[i].shape;
        bool same = first->rank == other->rank;
        for (size_t axis = 0; same && axis < first->rank; axis++) {
            same = first->sizes[axis] == other->sizes[axis];
        }
        if (!same || !tensors_alike(&call->inputs[0], &call->inputs[i])) {
            return same ? KARAT_ERROR_NOT_ALIKE : KARAT_ERROR_SHAPE;
        }
    }
    return check_rescaling(call);
}

static op_form form(const op_call *call, op_form usual) {
    return call_is_all(call, KARAT_INT8) ? usual : FORM_REAL;
}

static void resolve(const op_call *call, pool *memory, resolved *result) {
    const karat_tensor *x = &call->inputs[0];
    result->depth = call->input_count;
    if (runs_along_axis(call)) {
        const size_t axis = axis_from_front(call->params.axis, x->shape.rank);
        result->batches = shape_product(&x->shape, 0, axis);
        result->depth = x->shape.sizes[axis];
        result->input_channels = shape_product(&x->shape, axis + 1, KARAT_MAX_RANK);
    }
    if (result->form == FORM_FIXED) {
        const double common = 2.0 * x->quantization.scale;
        result->left_shift = LEFT_SHIFT;
        result->input_scalings[0] = scaling_of(0.5, call->params.requantize);
        set_scaling(result,
                    scaling_of(ldexp(common, -LEFT_SHIFT) / call->output.quantization.scale,
                               call->params.requantize),
                    memory);
    }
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
    usual_load(oracle, work);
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
static void combine(const reference *oracle, element *work) {
    usual_combine(oracle, work);
    if (oracle->params.form == FORM_FIXED) {
        const int64_t steps = work->integer + oracle->params.input_offsets[0];
        work->integer = wrap_to_bits(steps * (1 << LEFT_SHIFT) / 2, 32);
    }
}

static void list_sizes(field_list *list) {
    if (runs_along_axis(list->call)) {
        add_integer(list, "batches", (int64_t)list->values.batches);
        add_integer(list, "depth", (int64_t)list->values.depth);
        add_integer(list, "input_channels", (int64_t)list->values.input_channels);
    }
}

static void list_arithmetic(field_list *list) {
    if (list->values.form == FORM_FIXED) {
        add_integer(list, "left_shift", list->values.left_shift);
        add_scaling(list, "a_", &list->values.input_scalings[0]);
    }
}

const definition accumulate_definition = {
    .shape = shape,
    .check = check,
    .form = form,
    .resolve = resolve,
    .steps = {.locate = locate, .load = load, .combine = combine},
    .list_sizes = list_sizes,
    .list_arithmetic = list_arithmetic,
};
