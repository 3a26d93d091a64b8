#include "oracle/definition.h"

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
    return KARAT_OK;
}

static karat_status shape(const op_call *call, karat_shape *result) {
    resolved sizes = {0};
    REQUIRE(measure(call, &sizes));
    *result = call->inputs[0].shape;
    result->sizes[1] = (size_t)sizes.window[0].output;
    result->sizes[2] = (size_t)sizes.window[1].output;
    return KARAT_OK;
}

static karat_status check(const op_call *call) {
    REQUIRE(check_rescaling(call));
    return call_is_fixed(call) ? check_alike(call) : KARAT_OK;
}

static void resolve(const op_call *call, pool *memory, resolved *result) {
    (void)memory;
    measure(call, result);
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
    .shape = shape,
    .check = check,
    .resolve = resolve,
    .steps.locate = locate_pool,
};
