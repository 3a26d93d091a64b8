#include "ops/pieces.h"

static karat_status measure(const op_call *call, resolved *result) {
    const karat_shape *x = &call->inputs[0].shape;
    if (x->rank != 4) {
        return KARAT_ERROR_RANK;
    }
    result->batches = x->sizes[0];
    result->input_channels = result->output_channels = result->groups = x->sizes[3];
    result->depth = result->most_terms = 1;
    for (size_t i = 0; i < 2; i++) {
        window_axis *axis = &result->window[i];
        REQUIRE(slide_window(&call->params, i, x->sizes[1 + i], call->params.window[i], axis));
        const int64_t last_start = (axis->output - 1) * axis->stride - axis->before;
        if (axis->output > 0 &&
            (axis->input == 0 || axis->size <= axis->before || last_start >= axis->input)) {
            return KARAT_ERROR_EMPTY_WINDOW;
        }

        /* A window may be far larger than its image, and has terms only where they overlap. */
        result->depth *= (size_t)axis->size;
        result->most_terms *= (size_t)axis->input;
    }
    result->shape = image_shape(result);
    result->input_offsets[0] = result->output_offset = 0; /* the fixed form pools stored values */
    return KARAT_OK;
}

static void locate_pool(const reference *oracle, element *work) {
    const resolved *params = &oracle->params;
    pixel output = output_pixel(params, work->index);
    int64_t begin[2];
    int64_t end[2];
    for (size_t i = 0; i < 2; i++) {
        const window_axis *axis = &params->window[i];
        int64_t start = output.position[i] * axis->stride - axis->before;
        begin[i] = clamp_integer(start, 0, axis->input);
        end[i] = clamp_integer(start + axis->size, 0, axis->input);
    }
    work->channel = work->index % params->output_channels;
    work->count = 0;
    for (int64_t row = begin[0]; row < end[0]; row++) {
        for (int64_t column = begin[1]; column < end[1]; column++) {
            work->at[0][work->count++] =
                pixel_place(params, output.batch, row, column) + work->channel;
        }
    }
}

const definition pool_definition = {
    .measure = measure,
    .check = check_unscaled,
    .locate = locate_pool,
};
