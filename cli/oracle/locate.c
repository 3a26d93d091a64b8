/* Which input elements each output element is made of. */
#include "oracle/definition.h"

/* The element of `input` that NumPy's broadcasting pairs with an output element. */
static size_t broadcast_place(const karat_shape *input, const karat_shape *output, size_t index) {
    size_t place = 0;
    size_t stride = 1;
    for (size_t back = 1; back <= input->rank; back++) {
        size_t size = output->sizes[output->rank - back];
        if (input->sizes[input->rank - back] != 1) {
            place += index % size * stride;
            stride *= size;
        }
        index /= size;
    }
    return place;
}

void locate_broadcast(const reference *oracle, element *work) {
    const op_call *call = &oracle->call;
    size_t *places[3] = {work->at[0], work->at[1], &work->third_at};
    for (size_t i = 0; i < 3; i++) {
        *places[i] = i < call->input_count
                         ? broadcast_place(&call->inputs[i].shape, &call->output.shape, work->index)
                         : NOWHERE;
    }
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

size_t place_of(const karat_shape *shape, const size_t *coordinates) {
    size_t place = 0;
    for (size_t axis = 0; axis < shape->rank; axis++) {
        place = place * shape->sizes[axis] + coordinates[axis];
    }
    return place;
}

void locate_terms(const reference *oracle, element *work) {
    work->count = 1;
    work->source = 0;
    definition_of(&oracle->call)->steps.locate(oracle, work);
    work->divisor = work->count;
}
