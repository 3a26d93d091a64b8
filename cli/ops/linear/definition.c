#include "ops/pieces.h"

#include <math.h>

static bool is_dense(const op_call *call) {
    return call->op->id == OP_FULLY_CONNECTED;
}

static karat_status measure_dense(const op_call *call, resolved *result) {
    const karat_shape *x = &call->inputs[0].shape;
    const karat_shape *weights = &call->inputs[1].shape;
    const bool keeps_dims = call->params.keep_dims;
    if (weights->rank != 2 || (keeps_dims && x->rank == 0)) {
        return KARAT_ERROR_RANK;
    }
    const size_t depth = weights->sizes[call->params.transpose_weights ? 1 : 0];
    const size_t count = tensor_count(&call->inputs[0]);
    if (x->rank > 0 && shape_last(x) == depth) {
        result->batches = shape_product(x, 0, x->rank - 1);
    } else if (!keeps_dims && depth > 0 && count % depth == 0) {
        result->batches = count / depth;
    } else {
        return KARAT_ERROR_SHAPE;
    }
    result->input_channels = result->depth = depth;
    result->output_channels = weights->sizes[call->params.transpose_weights ? 0 : 1];
    result->groups = 1;
    result->window[0] = result->window[1] =
        (window_axis){.input = 1, .output = 1, .size = 1, .stride = 1, .dilation = 1};
    result->shape = keeps_dims ? *x : (karat_shape){2, {result->batches}};
    result->shape.sizes[result->shape.rank - 1] = result->output_channels;
    return KARAT_OK;
}

/* A transposed convolution's window is that of the convolution from its output back to x. */
static karat_status convolution_axis(const op_call *call, size_t axis, window_axis *window) {
    const size_t input = call->inputs[0].shape.sizes[1 + axis];
    const int64_t size = (int64_t)call->inputs[1].shape.sizes[1 + axis];
    if (call->op->id != OP_TRANSPOSE_CONV2D) {
        return slide_window(&call->params, axis, input, size, window);
    }
    const int32_t output = call->params.output_size[axis];
    const karat_status status =
        slide_window(&call->params, axis, (size_t)KARAT_MAX(output, 0), size, window);
    KARAT_SWAP(window->input, window->output);
    const bool fits = status == KARAT_OK && output >= 0 && window->input == (int64_t)input;
    return fits || status == KARAT_ERROR_WINDOW ? status : KARAT_ERROR_OUTPUT_SIZE;
}

static bool divides(size_t divisor, size_t number) {
    return divisor == number || (divisor > 0 && number % divisor == 0);
}

static karat_status measure_convolution(const op_call *call, resolved *result) {
    const karat_shape *x = &call->inputs[0].shape;
    const karat_shape *weights = &call->inputs[1].shape;
    const bool depthwise = call->op->id == OP_DEPTHWISE_CONV2D;
    if (x->rank != 4 || weights->rank != 4) {
        return KARAT_ERROR_RANK;
    }
    if (depthwise && weights->sizes[0] != 1) {
        return KARAT_ERROR_SHAPE;
    }
    const size_t group_channels = depthwise ? 1 : weights->sizes[3];
    result->transposed = call->op->id == OP_TRANSPOSE_CONV2D;
    result->batches = x->sizes[0];
    result->input_channels = x->sizes[3];
    result->output_channels = weights->sizes[depthwise ? 3 : 0];
    result->groups = group_channels > 0 ? x->sizes[3] / group_channels : 1;
    result->depth = group_channels * weights->sizes[1] * weights->sizes[2];
    if (!divides(group_channels, x->sizes[3]) || (result->groups == 0 && !depthwise) ||
        !divides(result->groups, result->output_channels)) {
        return KARAT_ERROR_GROUPS;
    }
    REQUIRE(convolution_axis(call, 0, &result->window[0]));
    REQUIRE(convolution_axis(call, 1, &result->window[1]));
    result->shape = image_shape(result);
    return KARAT_OK;
}

static karat_status measure(const op_call *call, resolved *result) {
    return is_dense(call) ? measure_dense(call, result) : measure_convolution(call, result);
}

static scaling linear_scaling(const op_call *call, size_t channel) {
    const karat_tensor *weights = &call->inputs[1];
    float x = call->inputs[0].quantization.scale;
    float w = tensor_channel_scale(weights, channel);
    float y = call->output.quantization.scale;
    bool rounds_product = is_dense(call) && tensor_channel_count(weights) == 1;
    double product = rounds_product ? (double)(x * w) : (double)x * w;
    scaling how = scaling_of(product / y, call->params.requantize);
    how.factor32 = x * w / y;
    how.factor64 = (double)x * w / y;
    how.wide = call_is_wide(call);
    const karat_multipliers *given = &call->multipliers;
    if (given->multiplier_count > 0 && given->shift_count > 0) {
        how.multiplier = given->multipliers[given->multiplier_count > 1 ? channel : 0];
        how.shift = given->shifts[given->shift_count > 1 ? channel : 0];
        how.factor64 = ldexp(how.multiplier, how.shift - 31);
        how.factor32 = (float)how.factor64;
        how.too_large = false;
    }
    return how;
}

static bool list_fits(const int32_t *values, size_t count, size_t channels, int32_t lowest,
                      int32_t highest) {
    bool fits = count <= 1 || count == channels;
    for (size_t i = 0; i < count; i++) {
        fits &= values[i] >= lowest && values[i] <= highest;
    }
    return fits;
}

/* Whether all the products in one output's sum have the same scale. */
static bool has_accumulator_scale(const op_call *call) {
    const karat_tensor *weights = &call->inputs[1];
    const size_t output_axis = call->op->id == OP_DEPTHWISE_CONV2D                 ? 3
                               : is_dense(call) && !call->params.transpose_weights ? 1
                                                                                   : 0;
    return call->inputs[0].quantization.scales == NULL &&
           (weights->quantization.scales == NULL || tensor_channel_axis(weights) == output_axis);
}

static karat_status check_fixed(const op_call *call) {
    if (!has_accumulator_scale(call) || call->output.quantization.scales != NULL) {
        return KARAT_ERROR_PER_CHANNEL;
    }
    const bool varies = call->inputs[1].quantization.scales || call->multipliers.shift_count > 1;
    for (size_t c = 0; c < shape_last(&call->output.shape) && (c == 0 || varies); c++) {
        const scaling how = linear_scaling(call, c);
        if (how.rule == KARAT_REQUANTIZE_FLOAT32
                ? !isfinite(how.factor32)
                : how.rule != KARAT_REQUANTIZE_FLOAT64 &&
                      (how.too_large || (how.wide && how.shift > 14))) {
            return KARAT_ERROR_MULTIPLIER;
        }
    }
    return KARAT_OK;
}

static karat_status check(const op_call *call) {
    const karat_tensor *bias = call->input_count > 2 ? &call->inputs[2] : NULL;
    const karat_multipliers *given = &call->multipliers;
    const size_t channels = shape_last(&call->output.shape);
    if (bias != NULL && (tensor_count(bias) != channels || shape_last(&bias->shape) != channels)) {
        return KARAT_ERROR_BIAS_SHAPE;
    }
    if ((given->multiplier_count == 0) != (given->shift_count == 0) ||
        !list_fits(given->multipliers, given->multiplier_count, channels, 0, INT32_MAX) ||
        !list_fits(given->shifts, given->shift_count, channels, -31, 30)) {
        return KARAT_ERROR_MULTIPLIER;
    }
    if (call_is_fixed(call)) {
        return check_fixed(call);
    }
    return bias != NULL && is_plain_integer(bias) && !has_accumulator_scale(call)
               ? KARAT_ERROR_BIAS_QUANTIZATION
               : KARAT_OK;
}

static void resolve_fixed(const op_call *call, resolved *result) {
    for (size_t c = 0; c < result->output_channels; c++) {
        result->scalings[c] = linear_scaling(call, c);
    }
}

static void locate_dense(const reference *oracle, element *work) {
    size_t depth = oracle->params.depth;
    size_t channels = oracle->params.output_channels;
    size_t row = work->index / channels;
    size_t channel = work->index % channels;
    size_t first = oracle->call.params.transpose_weights ? channel * depth : channel;
    size_t step = oracle->call.params.transpose_weights ? 1 : channels;
    for (size_t k = 0; k < depth; k++) {
        work->at[0][k] = row * depth + k;
        work->at[1][k] = first + k * step;
    }
    work->count = depth;
    work->channel = work->third_at = channel;
}

/* The row or column of x that a tap meets, or -1. */
static int64_t tap_position(const window_axis *axis, bool transposed, int64_t output, int64_t tap) {
    int64_t position = output * axis->stride - axis->before + tap * axis->dilation;
    if (transposed) {
        int64_t spread = output + axis->before - tap;
        position = spread % axis->stride == 0 ? spread / axis->stride : -1;
    }
    return position >= 0 && position < axis->input ? position : -1;
}

static void locate_convolution(const reference *oracle, element *work) {
    const resolved *params = &oracle->params;
    bool transposed = params->transposed;
    bool depthwise = oracle->call.op->id == OP_DEPTHWISE_CONV2D;
    pixel output = output_pixel(params, work->index);
    size_t channel = work->index % params->output_channels;
    size_t group = channel / (params->output_channels / params->groups);
    size_t group_channels = params->input_channels / params->groups;
    size_t count = 0;
    for (int64_t i = 0; i < params->window[0].size && group_channels > 0; i++) {
        int64_t row = tap_position(&params->window[0], transposed, output.position[0], i);
        for (int64_t j = 0; j < params->window[1].size; j++) {
            int64_t column = tap_position(&params->window[1], transposed, output.position[1], j);
            bool inside = row >= 0 && column >= 0;
            size_t tap = (size_t)(i * params->window[1].size + j);
            size_t x = pixel_place(params, output.batch, row, column) + group * group_channels;
            size_t weight = depthwise ? tap * params->output_channels + channel
                                      : channel * params->depth + tap * group_channels;
            for (size_t c = 0; c < group_channels && (inside || !transposed); c++, count++) {
                work->at[0][count] = inside ? x + c : NOWHERE;
                work->at[1][count] = weight + c;
            }
        }
    }
    work->count = count;
    work->channel = work->third_at = channel;
}

static void locate(const reference *oracle, element *work) {
    (is_dense(&oracle->call) ? locate_dense : locate_convolution)(oracle, work);
}

static void list_arithmetic(field_list *list) {
    const resolved *values = &list->values;
    if (values->form != FORM_FIXED) {
        return;
    }
    karat_shape each = {1, {values->output_channels}};
    add_list(list, "weight_offset", values->weight_offsets, values->output_channels);
    karat_tensor multipliers = *add_field(list, "multiplier", KARAT_INT32, each);
    karat_tensor shifts = *add_field(list, "shift", KARAT_INT32, each);
    karat_tensor factors = *add_field(list, "factor", KARAT_FLOAT32, each);
    for (size_t c = 0; c < values->output_channels; c++) {
        tensor_set_integer(&multipliers, c, values->scalings[c].multiplier);
        tensor_set_integer(&shifts, c, values->scalings[c].shift);
        tensor_set(&factors, c, values->scalings[c].factor32);
    }
    add_integer(list, "accumulator_bits", values->scalings[0].wide ? 64 : 32);
}

const definition linear_definition = {
    .measure = measure,
    .check = check,
    .resolve_fixed = resolve_fixed,
    .locate = locate,
    .list_arithmetic = list_arithmetic,
};
