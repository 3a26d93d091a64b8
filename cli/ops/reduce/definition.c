#include "ops/pieces.h"
#include "ops/reduce/axes.h"

karat_status measure_reduction(const op_call *call, resolved *result) {
    const karat_shape *x = &call->inputs[0].shape;
    const op_list *axes =
        call_has(call, GIVES_INDICES) ? &(op_list){1, {call->params.axis}} : &call->params.axes;
    for (int32_t i = 0; i < axes->count; i++) {
        const size_t axis = axis_from_front(axes->values[i], x->rank);
        if (!axis_exists(axes->values[i], x->rank) || result->reduced[axis]) {
            return KARAT_ERROR_AXIS;
        }
        result->reduced[axis] = true;
    }
    result->depth = 1;
    for (size_t axis = 0; axis < x->rank; axis++) {
        result->reduced[axis] |= axes->count < 0;
        result->depth *= result->reduced[axis] ? x->sizes[axis] : 1;
    }
    return KARAT_OK;
}

karat_status reduced_shape(const op_call *call, karat_shape *result) {
    const karat_shape *x = &call->inputs[0].shape;
    resolved sizes = {0};
    REQUIRE(measure_reduction(call, &sizes));
    for (size_t axis = 0; axis < x->rank; axis++) {
        if (!sizes.reduced[axis] || call->params.keep_dims) {
            result->sizes[result->rank++] = sizes.reduced[axis] ? 1 : x->sizes[axis];
        }
    }
    return KARAT_OK;
}

static karat_status check(const op_call *call) {
    resolved sizes = {0};
    measure_reduction(call, &sizes);
    return call_has(call, AVERAGES) && sizes.depth == 0 ? KARAT_ERROR_EMPTY_MEAN
                                                        : check_rescaling(call);
}

/* The division by the count goes into the multiplier, which loses bits by it. */
static scaling mean_scaling(scaling how, size_t count) {
    int bits = 0;
    while (count >> (bits + 1) != 0 && bits < 32 && bits < 31 + how.shift) {
        bits++;
    }
    if (count > 0) {
        how.multiplier = (int32_t)(((int64_t)how.multiplier << bits) / (int64_t)count);
        how.shift -= bits;
        how.factor64 /= (double)count;
        how.factor32 = (float)how.factor64;
    }
    return how;
}

static void resolve(const op_call *call, pool *memory, resolved *result) {
    measure_reduction(call, result);
    if (result->form == FORM_FIXED && result->averages) {
        const double factor =
            (double)call->inputs[0].quantization.scale / call->output.quantization.scale;
        set_scaling(result,
                    mean_scaling(scaling_of(factor, call->params.requantize), result->depth),
                    memory);
    }
}

/* The output's index counts along the kept axes of x, and a term's along the reduced ones. */
void locate_reduction(const reference *oracle, element *work) {
    const karat_shape *x = &oracle->call.inputs[0].shape;
    work->count = oracle->params.depth;
    for (size_t k = 0; k < work->count; k++) {
        size_t rest[2] = {work->index, k};
        size_t place = 0;
        size_t stride = 1;
        for (size_t axis = x->rank; axis-- > 0;) {
            size_t *counter = &rest[oracle->params.reduced[axis]];
            place += *counter % x->sizes[axis] * stride;
            *counter /= x->sizes[axis];
            stride *= x->sizes[axis];
        }
        work->at[0][k] = place;
    }
}

void list_reduction(field_list *list) {
    int32_t axes[KARAT_MAX_RANK];
    size_t count = 0;
    for (int32_t axis = 0; axis < KARAT_MAX_RANK; axis++) {
        if (list->values.reduced[axis]) {
            axes[count++] = axis;
        }
    }
    add_list(list, "axes", axes, count);
    add_integer(list, "depth", (int64_t)list->values.depth);
}

const definition reduce_definition = {
    .shape = reduced_shape,
    .check = check,
    .form = asked_form,
    .resolve = resolve,
    .steps.locate = locate_reduction,
    .list_sizes = list_reduction,
};
