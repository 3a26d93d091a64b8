#include "ops/pieces.h"

#include <math.h>

enum { ONE = 1 << 10 };

static bool blends(const op_call *call) {
    return call_has(call, COMPUTES);
}

static karat_status measure(const op_call *call, resolved *result) {
    const karat_shape *x = &call->inputs[0].shape;
    REQUIRE(x->rank == 4 ? KARAT_OK : KARAT_ERROR_RANK);
    for (size_t i = 0; i < 2; i++) {
        const size_t input = x->sizes[1 + i];
        const int32_t output = call->params.output_size[i];
        if (output < 1 || input == 0) {
            return output < 1 ? KARAT_ERROR_PARAMETER : KARAT_ERROR_EMPTY_AXIS;
        }
        if (output > KARAT_MAX_RESIZE_SIDE || input > KARAT_MAX_RESIZE_SIDE) {
            return KARAT_ERROR_TOO_LARGE;
        }
        result->window[i] = (window_axis){.input = (int64_t)input, .output = output};
    }
    result->batches = x->sizes[0];
    result->input_channels = result->output_channels = x->sizes[3];
    result->depth = blends(call) ? 4 : 1;
    result->shape = image_shape(result);
    result->input_offsets[0] = result->output_offset = 0; /* the fixed form blends stored values */
    return KARAT_OK;
}

static karat_status check(const op_call *call) {
    if (!blends(call)) {
        return check_copied(call);
    }
    if (call->params.align_corners && call->params.half_pixel_centers) {
        return KARAT_ERROR_SAMPLING;
    }
    return check_unscaled(call);
}

/* Where an output lies on an axis of x. The nearest resize rounds it; the other blends there. */
static double sample_place(const reference *oracle, size_t axis, int64_t output) {
    const op_params *params = &oracle->call.params;
    const window_axis *sizes = &oracle->params.window[axis];
    const int corners = params->align_corners && sizes->output > 1 ? 1 : 0;
    const double inputs = (double)sizes->input - corners;
    const double outputs = (double)sizes->output - corners;
    const float centre = params->half_pixel_centers ? 0.5F : 0;
    if (oracle->params.form == FORM_FIXED) {
        const double step = round(ONE * inputs / outputs);
        return floor(((double)output + centre) * step) / ONE - centre;
    }
    const float place = ((float)output + centre) * ((float)inputs / (float)outputs);
    return blends(&oracle->call)   ? place - centre
           : params->align_corners ? roundf(place)
                                   : floorf(place);
}

/* The terms go down, then across: above left, below left, above right, below right. */
static void locate(const reference *oracle, element *work) {
    const resolved *params = &oracle->params;
    const pixel output = output_pixel(params, work->index);
    int64_t around[2][2];
    for (size_t axis = 0; axis < 2; axis++) {
        const double place = sample_place(oracle, axis, output.position[axis]);
        const int64_t last = params->window[axis].input - 1;
        around[axis][0] = clamp_integer((int64_t)floor(place), 0, last);
        around[axis][1] = clamp_integer((int64_t)ceil(place), 0, last);
    }
    work->channel = work->index % params->output_channels;
    work->count = params->depth;
    for (size_t k = 0; k < work->count; k++) {
        work->at[0][k] =
            pixel_place(params, output.batch, around[0][k % 2], around[1][k / 2]) + work->channel;
    }
}

/* Before the first input a share is negative. Both terms are that input then, so it cancels. */
static double weight_of(const reference *oracle, const element *work, size_t term) {
    const pixel output = output_pixel(&oracle->params, work->index);
    double weight = 1;
    for (size_t axis = 0; axis < 2; axis++) {
        const double place = sample_place(oracle, axis, output.position[axis]);
        const double last = (double)oracle->params.window[axis].input - 1;
        const double share = place - fmin(fmax(floor(place), 0), last);
        weight *= (term >> axis & 1) != 0 ? share : 1 - share;
    }
    return weight;
}

/* In the fixed form, the sum is exact: a weight has 20 bits behind its point. */
static void blend(const reference *oracle, element *work) {
    work->real = 0;
    for (size_t k = 0; k < work->count; k++) {
        work->real += weight_of(oracle, work, k) * work->terms[0][k];
    }
    work->integer = oracle->params.form == FORM_FIXED ? (int64_t)(work->real * ONE * ONE) : 0;
}

static void round_blend(const reference *oracle, element *work) {
    work->scaled.integer = oracle->call.params.requantize == KARAT_REQUANTIZE_SINGLE_ROUNDING
                               ? (work->integer + ONE * ONE / 2) >> 20
                               : rounded_shift(work->integer, 20);
}

/* A kernel may round a position otherwise, by a few ULP of its size, which moves the shares. */
static double error(const reference *oracle, const element *work, double *of_row) {
    (void)of_row;
    const pixel output = output_pixel(&oracle->params, work->index);
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t k = 0; k < work->count; k++) {
        low = fmin(low, work->terms[0][k]);
        high = fmax(high, work->terms[0][k]);
    }
    const double places = fabs(sample_place(oracle, 0, output.position[0])) +
                          fabs(sample_place(oracle, 1, output.position[1])) + 1;
    return FLOAT32_UNIT * (24 * fmax(high, -low) + 4 * places * (high - low)) + 8 * FLOAT32_TINY;
}

static void list_sizes(field_list *list) {
    const resolved *values = &list->values;
    add_size(list, "batches", values->batches);
    add_size(list, "input_channels", values->input_channels);
    add_integer(list, "input_height", values->window[0].input);
    add_integer(list, "input_width", values->window[1].input);
    add_integer(list, "output_height", values->window[0].output);
    add_integer(list, "output_width", values->window[1].output);
}

const definition resize_definition = {
    .measure = measure,
    .check = check,
    .locate = locate,
    .steps[FORM_REAL].combine = blend,
    .steps[FORM_FIXED] = {.combine = blend, .scale = round_blend},
    .error = error,
    .list_sizes = list_sizes,
};
