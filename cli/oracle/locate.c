/* Which input elements each output element is made of. */
#include "oracle/definition.h"

void locate_broadcast(const reference *oracle, element *work) {
    const op_call *call = &oracle->call;
    size_t *places[3] = {work->at[0], work->at[1], &work->third_at};
    for (size_t i = 0; i < 3; i++) {
        *places[i] = i < call->input_count
                         ? broadcast_index(&call->inputs[i].shape, &call->output.shape, work->index)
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

void locate_terms(const reference *oracle, element *work) {
    work->count = 1;
    work->source = 0;
    definition_of(&oracle->call)->steps.locate(oracle, work);
    work->divisor = work->count;
}
