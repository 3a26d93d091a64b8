/* The shapes of outputs, and which input elements each output element is made of. */
#include "ops/pieces.h"

karat_status broadcast_into(karat_shape *shape, karat_shape other) {
    if (shape->rank < other.rank) {
        KARAT_SWAP(*shape, other);
    }
    for (size_t back = 1; back <= other.rank; back++) {
        size_t *common = &shape->sizes[shape->rank - back];
        const size_t size = other.sizes[other.rank - back];
        if (size != 1 && *common != 1 && size != *common) {
            return KARAT_ERROR_BROADCAST;
        }
        *common = size != 1 ? size : *common;
    }
    return KARAT_OK;
}

karat_status measure_broadcast(const op_call *call, resolved *result) {
    for (size_t i = 0; i < call->input_count; i++) {
        REQUIRE(broadcast_into(&result->shape, call->inputs[i].shape));
    }
    return KARAT_OK;
}

void locate_broadcast(const reference *oracle, element *work) {
    const op_call *call = &oracle->call;
    size_t *places[3] = {work->at[0], work->at[1], &work->third_at};
    for (size_t i = 0; i < 3; i++) {
        *places[i] = i < call->input_count
                         ? broadcast_index(&call->inputs[i].shape, &call->output.shape, work->index)
                         : NOWHERE;
    }
}

karat_status measure_rows(const op_call *call, resolved *result) {
    const karat_shape *x = &call->inputs[0].shape;
    result->shape = *x;
    result->depth = shape_last(x);
    result->batches = x->rank > 0 ? shape_product(x, 0, x->rank - 1) : 1;
    return KARAT_OK;
}

void locate_row(const reference *oracle, element *work) {
    work->count = oracle->params.depth;
    for (size_t k = 0; k < work->count; k++) {
        work->at[0][k] = work->index - work->index % work->count + k;
    }
}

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
        if (!result->reduced[axis] || call->params.keep_dims) {
            result->shape.sizes[result->shape.rank++] = result->reduced[axis] ? 1 : x->sizes[axis];
        }
    }
    return KARAT_OK;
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

karat_status slide_window(const op_params *params, size_t axis, size_t input, int64_t size,
                          window_axis *window) {
    const op_padding *padding = &params->padding;
    *window = (window_axis){.input = (int64_t)input,
                            .size = size,
                            .stride = KARAT_MAX(params->stride[axis], 1),
                            .dilation = KARAT_MAX(params->dilation[axis], 1)};
    const int64_t reach = (size - 1) * window->dilation + 1;
    if (padding->mode == KARAT_PADDING_EXPLICIT) {
        window->before = padding->cells[2 * axis];
        window->after = padding->cells[2 * axis + 1];
    } else if (padding->mode == KARAT_PADDING_SAME && input > 0) {
        const int64_t positions = (window->input + window->stride - 1) / window->stride;
        const int64_t missing = (positions - 1) * window->stride + reach - window->input;
        window->before = missing > 0 ? missing / 2 : 0;
        window->after = missing > 0 ? missing - missing / 2 : 0;
    }
    if (size <= 0 || params->stride[axis] < 0 || params->dilation[axis] < 0 || window->before < 0 ||
        window->after < 0 || padding->mode < 0 || padding->mode > KARAT_PADDING_EXPLICIT) {
        return KARAT_ERROR_WINDOW;
    }
    const int64_t padded = window->before + window->input + window->after;
    window->output = padded < reach ? 0 : (padded - reach) / window->stride + 1;
    return padded > 0 && padded < reach ? KARAT_ERROR_WINDOW_FIT : KARAT_OK;
}

karat_shape image_shape(const resolved *params) {
    return (karat_shape){4,
                         {params->batches, (size_t)params->window[0].output,
                          (size_t)params->window[1].output, params->output_channels}};
}

pixel output_pixel(const resolved *params, size_t index) {
    size_t height = (size_t)params->window[0].output;
    size_t width = (size_t)params->window[1].output;
    size_t number = index / params->output_channels;
    return (pixel){number / width / height,
                   {(int64_t)(number / width % height), (int64_t)(number % width)}};
}

size_t pixel_place(const resolved *params, size_t batch, int64_t row, int64_t column) {
    size_t height = (size_t)params->window[0].input;
    size_t width = (size_t)params->window[1].input;
    return ((batch * height + (size_t)row) * width + (size_t)column) * params->input_channels;
}
