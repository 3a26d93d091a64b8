#include "oracle/resolved.h"

#include <math.h>

bool is_plain_integer(const karat_tensor *tensor) {
    return karat_dtype_is_integer(tensor->dtype) && !karat_tensor_is_quantized(tensor);
}

size_t axis_from_front(int32_t axis, size_t rank) {
    return axis < 0 ? rank + axis : (size_t)axis;
}

static bool is_plain_wide(const karat_tensor *tensor) {
    return is_plain_integer(tensor) && karat_dtype_bits(tensor->dtype) >= 32;
}

static bool takes_integer_form(const op_call *call) {
    const karat_tensor *first = &call->inputs[0];
    const karat_tensor *last = &call->inputs[call->input_count - 1];
    switch (call->op->id) {
    case OP_CONVERT:
        return is_plain_integer(first) && is_plain_integer(&call->output);
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_NEG:
    case OP_ABS:
    case OP_MINIMUM:
    case OP_MAXIMUM:
    case OP_CLAMP:
        return is_plain_wide(first) && is_plain_wide(last) && is_plain_wide(&call->output);
    default:
        return call->op->family == FAMILY_COMPARISON && is_plain_wide(first) && is_plain_wide(last);
    }
}

/* What turns a difference from the row's maximum into Q5.26. */
static double softmax_factor(const op_call *call) {
    return (double)call->params.beta * call->inputs[0].quantization.scale * 0x1p26;
}

/* A softmax has the fixed form only if its multiplier is above 1. */
static bool takes_fixed_form(const op_call *call) {
    if (call->op->id != OP_SOFTMAX || !call_is_fixed(call)) {
        return call_is_fixed(call);
    }
    scaling how = scaling_of(fmax(softmax_factor(call), 0), call->params.requantize);
    return ldexp(how.multiplier, how.shift - 31) > 1;
}

op_form call_form(const op_call *call) {
    if (call->op->family == FAMILY_WHERE || call->op->family == FAMILY_LAYOUT) {
        return FORM_COPY;
    }
    if (takes_fixed_form(call)) {
        return FORM_FIXED;
    }
    return takes_integer_form(call) ? FORM_INTEGER : FORM_REAL;
}

bool call_is_wide(const op_call *call) {
    return call->op->family == FAMILY_LINEAR && call->inputs[0].dtype == KARAT_INT16 &&
           (call->input_count < 3 || call->inputs[2].dtype != KARAT_INT32);
}

static void resolve_padding(const op_call *call, size_t axis, window_axis *window) {
    const op_padding *padding = &call->params.padding;
    if (padding->mode == KARAT_PADDING_EXPLICIT) {
        window->before = padding->cells[2 * axis];
        window->after = padding->cells[2 * axis + 1];
    } else if (padding->mode == KARAT_PADDING_SAME) {
        bool backwards = call->op->id == OP_TRANSPOSE_CONV2D;
        int64_t positions = backwards ? window->input : window->output;
        int64_t extent = backwards ? window->output : window->input;
        int64_t reach = (positions - 1) * window->stride + (window->size - 1) * window->dilation;
        int64_t total = clamp_integer(reach + 1 - extent, 0, INT64_MAX);
        window->before = total / 2;
        window->after = total - window->before;
    }
}

static void resolve_window(const op_call *call, resolved *result) {
    const karat_shape *x = &call->inputs[0].shape;
    const karat_shape *weights = &call->inputs[1].shape;
    bool is_pool = call->op->family == FAMILY_POOL;
    result->batches = x->sizes[0];
    result->input_channels = x->sizes[3];
    result->output_channels = call->output.shape.sizes[3];
    size_t group_channels = is_pool || call->op->id == OP_DEPTHWISE_CONV2D ? 1 : weights->sizes[3];
    result->groups = group_channels > 0 ? x->sizes[3] / group_channels : 1;
    result->depth = group_channels;
    for (size_t axis = 0; axis < 2; axis++) {
        window_axis *window = &result->window[axis];
        window->input = (int64_t)x->sizes[1 + axis];
        window->output = (int64_t)call->output.shape.sizes[1 + axis];
        window->size = is_pool ? call->params.window[axis] : (int64_t)weights->sizes[1 + axis];
        window->stride = clamp_integer(call->params.stride[axis], 1, INT32_MAX);
        window->dilation = clamp_integer(call->params.dilation[axis], 1, INT32_MAX);
        resolve_padding(call, axis, window);
        result->depth *= (size_t)window->size;
    }
}

static void resolve_dense(const op_call *call, resolved *result) {
    const karat_shape *weights = &call->inputs[1].shape;
    const karat_shape *y = &call->output.shape;
    bool transposed = call->params.transpose_weights;
    result->input_channels = result->depth = weights->sizes[transposed ? 1 : 0];
    result->output_channels = weights->sizes[transposed ? 0 : 1];
    result->batches = karat_shape_product(y, 0, y->rank - 1);
    result->groups = 1;
    result->window[0] = result->window[1] =
        (window_axis){.input = 1, .output = 1, .size = 1, .stride = 1, .dilation = 1};
}

static void resolve_reduction(const op_call *call, resolved *result) {
    const karat_shape *x = &call->inputs[0].shape;
    const op_list *axes = &call->params.axes;
    for (int32_t i = 0; i < axes->count; i++) {
        result->reduced[axis_from_front(axes->values[i], x->rank)] = true;
    }
    result->depth = 1;
    for (size_t axis = 0; axis < x->rank; axis++) {
        result->reduced[axis] |= axes->count < 0;
        result->depth *= result->reduced[axis] ? x->sizes[axis] : 1;
    }
}

static void resolve_sizes(const op_call *call, resolved *result) {
    const karat_shape *x = &call->inputs[0].shape;
    op_family family = call->op->family;
    if (call->op->id == OP_FULLY_CONNECTED) {
        resolve_dense(call, result);
    } else if (family == FAMILY_LINEAR || family == FAMILY_POOL) {
        resolve_window(call, result);
    } else if (family == FAMILY_REDUCE) {
        resolve_reduction(call, result);
    } else if (family == FAMILY_SOFTMAX || family == FAMILY_LOSS) {
        result->depth = x->rank > 0 ? x->sizes[x->rank - 1] : 1;
        result->batches = x->rank > 0 ? karat_shape_product(x, 0, x->rank - 1) : 1;
    }
}

static int32_t stored_limit(const karat_tensor *output, float limit) {
    const karat_quantization *quantization = &output->quantization;
    float steps = roundf(limit / (quantization->scale > 0 ? quantization->scale : 1));
    double lowest = fmax((double)karat_dtype_lowest(output->dtype), INT32_MIN);
    double highest = fmin((double)karat_dtype_highest(output->dtype), INT32_MAX);
    return (int32_t)fmin(fmax((double)steps + quantization->zero_point, lowest), highest);
}

static void resolve_clamp(const op_call *call, resolved *result) {
    static const float limits[][2] = {
        [KARAT_ACTIVATION_NONE] = {-INFINITY, INFINITY},
        [KARAT_ACTIVATION_RELU] = {0, INFINITY},
        [KARAT_ACTIVATION_RELU6] = {0, 6},
        [KARAT_ACTIVATION_RELU_N1_TO_1] = {-1, 1},
    };
    bool is_clamp = call->op->id == OP_CLAMP;
    result->real_min = is_clamp ? call->params.min.real : limits[call->params.activation][0];
    result->real_max = is_clamp ? call->params.max.real : limits[call->params.activation][1];
    result->activation_min = stored_limit(&call->output, result->real_min);
    result->activation_max = stored_limit(&call->output, result->real_max);
}

static void resolve_offsets(const op_call *call, pool *memory, resolved *result) {
    for (size_t i = 0; i < 2 && i < call->input_count; i++) {
        int64_t offset = -(int64_t)call->inputs[i].quantization.zero_point;
        result->input_offsets[i] = (int32_t)wrap_to_bits(offset, 32);
    }
    result->output_offset = call->output.quantization.zero_point;
    if (call->op->family != FAMILY_LINEAR) {
        return;
    }
    const karat_quantization *weights = &call->inputs[1].quantization;
    bool per_channel = weights->zero_points != NULL && result->form == FORM_FIXED;
    result->weight_offsets = pool_alloc(memory, result->output_channels, sizeof(int32_t));
    for (size_t c = 0; c < result->output_channels; c++) {
        result->weight_offsets[c] =
            per_channel ? -weights->zero_points[c] : result->input_offsets[1];
    }
}

static scaling linear_scaling(const op_call *call, const resolved *result, size_t channel) {
    const karat_quantization *weights = &call->inputs[1].quantization;
    float x = call->inputs[0].quantization.scale;
    float w = weights->scales != NULL ? weights->scales[channel] : weights->scale;
    float y = call->output.quantization.scale;
    bool rounds_product = call->op->id == OP_FULLY_CONNECTED &&
                          (weights->scales == NULL || result->output_channels == 1);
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
    }
    return how;
}

/* sub rounds each quotient to float32, where add keeps float64. */
static scaling sum_scaling(const op_call *call, resolved *result) {
    karat_requantize rule = call->params.requantize;
    bool in_float32 = call->op->id == OP_SUB;
    bool has_int16 = call->inputs[0].dtype == KARAT_INT16 || call->inputs[1].dtype == KARAT_INT16 ||
                     call->output.dtype == KARAT_INT16;
    float scales[2] = {call->inputs[0].quantization.scale, call->inputs[1].quantization.scale};
    float y = call->output.quantization.scale;
    float larger = fmaxf(scales[0], scales[1]);
    result->left_shift = has_int16 ? 15 : 20;
    for (size_t i = 0; i < 2; i++) {
        double factor =
            in_float32 ? (double)(scales[i] / (2 * larger)) : scales[i] / (2.0 * larger);
        result->input_scalings[i] = scaling_of(factor, rule);
    }
    float raise = (float)(1 << result->left_shift);
    return scaling_of(
        in_float32 ? (double)(2 * larger / (raise * y)) : 2.0 * larger / ((double)raise * y), rule);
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

static scaling softmax_scaling(const op_call *call, resolved *result) {
    karat_requantize rule = call->params.requantize;
    double cap = rule == KARAT_REQUANTIZE_SINGLE_ROUNDING ? 0x1p30 - 1 : 0x1p31 - 1;
    scaling how = scaling_of(fmin(softmax_factor(call), cap), rule);
    result->diff_min = -(int32_t)fmin(floor(ldexp(31, 26 - how.shift)), INT32_MAX);
    return how;
}

static scaling single_scaling(const op_call *call, resolved *result) {
    karat_requantize rule = call->params.requantize;
    float x = call->inputs[0].quantization.scale;
    float y = call->output.quantization.scale;
    switch (call->op->id) {
    case OP_ADD:
    case OP_SUB:
        return sum_scaling(call, result);
    case OP_MUL:
        return scaling_of((double)x * call->inputs[1].quantization.scale / y, rule);
    case OP_LEAKY_RELU:
        result->alpha_scaling = scaling_of(x * fabsf(call->params.alpha) / y, rule);
        return scaling_of(x / y, rule);
    case OP_MEAN:
        return mean_scaling(scaling_of((double)x / y, rule), result->depth);
    case OP_SOFTMAX:
        return softmax_scaling(call, result);
    default:
        return scaling_of((double)x / y, rule);
    }
}

resolved resolve_parameters(const op_call *call, pool *memory) {
    resolved result = {.form = call_form(call)};
    resolve_sizes(call, &result);
    resolve_clamp(call, &result);
    resolve_offsets(call, memory, &result);
    if (result.form == FORM_FIXED) {
        bool linear = call->op->family == FAMILY_LINEAR;
        result.scaling_count = linear ? result.output_channels : 1;
        result.scalings = pool_alloc(memory, result.scaling_count, sizeof(scaling));
        for (size_t c = 0; c < result.scaling_count; c++) {
            result.scalings[c] =
                linear ? linear_scaling(call, &result, c) : single_scaling(call, &result);
        }
    }
    return result;
}

axis_walk resolve_walk(const op_call *call, size_t output_axis) {
    const op_params *params = &call->params;
    const karat_shape *x = &call->inputs[0].shape;
    axis_walk walk = {.axis = output_axis, .step = 1};
    if (call->op->id == OP_TRANSPOSE) {
        walk.axis = axis_from_front(params->perm.values[output_axis], x->rank);
    } else if (call->op->id == OP_PAD) {
        walk.first = -(int64_t)params->paddings.values[output_axis][0];
    } else if (call->op->id == OP_SLICE) {
        int64_t size = (int64_t)x->sizes[output_axis];
        int64_t start =
            params->start.count < 0 ? KARAT_SLICE_OPEN : params->start.values[output_axis];
        walk.step = params->step.count < 0 ? 1 : params->step.values[output_axis];
        if (start == KARAT_SLICE_OPEN) {
            start = walk.step > 0 ? 0 : -1;
        }
        walk.first = clamp_integer(start < 0 ? start + size : start, 0, size - 1);
    }
    return walk;
}
