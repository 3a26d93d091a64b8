/* Shapes and values for the dense layer and the convolutions. */
#include "conform/generate/linear.h"

#include "conform/generate/draft.h"
#include "conform/generate/fit.h"
#include <math.h>

static karat_dtype bias_dtype(const form *dtypes) {
    if (karat_dtype_is_float(dtypes->x) || karat_dtype_is_float(dtypes->other)) {
        return dtypes->x == dtypes->other ? dtypes->x : KARAT_FLOAT32;
    }
    return dtypes->x == KARAT_INT16 && !(dtypes->traits & NARROW_BIAS) ? KARAT_INT64 : KARAT_INT32;
}

static void set_inputs(draft *made, karat_shape x, karat_shape weights, size_t channels) {
    op_call *call = &made->call;
    call->inputs[0] = (karat_tensor){.dtype = made->form->x, .shape = x};
    call->inputs[1] = (karat_tensor){.dtype = made->form->other, .shape = weights};
    call->inputs[2] = (karat_tensor){.dtype = bias_dtype(made->form), .shape = {1, {channels}}};
    call->input_count = made->recipe->no_bias ? 2 : 3;
}

/* How many channels the request's multipliers or shifts are for; 0 if they suit any. */
static size_t given_channels(const draft *made) {
    const karat_multipliers *given = &made->call.multipliers;
    const size_t count = KARAT_MAX(given->multiplier_count, given->shift_count);
    return count > 1 ? count : 0;
}

void lay_out_dense(draft *made) {
    op_params *params = &made->call.params;
    const size_t *sizes = made->sizes;
    const size_t channels = given_channels(made) != 0 ? given_channels(made) : sizes[OUT];
    const bool transposed = rng_one_in(&made->source, 2);
    if (!draft_has_param(made, "transpose_weights")) {
        params->transpose_weights = transposed;
    }
    size_t terms = sizes[IN];
    karat_shape x = {2, {sizes[WIDTH], terms}};
    if (sizes[HEIGHT] > 1) {
        x = (karat_shape){3, {sizes[HEIGHT], sizes[WIDTH], terms}};
    } else if (sizes[TALL] > 1 && !params->keep_dims) {
        /* A row spans two axes. */
        x = (karat_shape){3, {sizes[WIDTH], sizes[TALL], terms}};
        terms *= sizes[TALL];
    }
    karat_shape weights = {2, {terms, channels}};
    if (params->transpose_weights) {
        weights = (karat_shape){2, {channels, terms}};
    }
    set_inputs(made, x, weights, channels);
}

size_t image_extent(const draft *made, size_t axis, size_t places, size_t taps) {
    const op_params *params = &made->call.params;
    const size_t stride = (size_t)params->stride[axis];
    const size_t slack = KARAT_MIN(made->recipe->slack, stride - 1);
    if (params->padding.mode == KARAT_PADDING_SAME) {
        return places * stride - slack;
    }
    const size_t padded =
        (places - 1) * stride + (taps - 1) * (size_t)params->dilation[axis] + 1 + slack;
    const size_t padding =
        (size_t)params->padding.cells[2 * axis] + (size_t)params->padding.cells[2 * axis + 1];
    return padded > padding ? padded - padding : 1;
}

/* The inverse, for a transposed convolution whose output size is given. */
static size_t window_places(const op_params *params, size_t axis, size_t taps) {
    const size_t stride = (size_t)params->stride[axis];
    const size_t extent = (size_t)params->output_size[axis];
    if (params->padding.mode == KARAT_PADDING_SAME) {
        return (extent + stride - 1) / stride;
    }
    const size_t padded = extent + (size_t)params->padding.cells[2 * axis] +
                          (size_t)params->padding.cells[2 * axis + 1];
    return padded > taps ? (padded - taps) / stride + 1 : 1;
}

void lay_out_convolution(draft *made) {
    op_params *params = &made->call.params;
    const op_id op = made->call.op->id;
    const size_t *sizes = made->sizes;
    const size_t groups = given_channels(made) != 0 ? 1 : sizes[GROUPS];
    size_t channels = given_channels(made) != 0 ? given_channels(made) : sizes[OUT] * groups;
    karat_shape x = {4, {sizes[BATCH], 0, 0, sizes[IN] * groups}};
    karat_shape weights = {4, {channels, sizes[TALL], sizes[WIDE], sizes[IN]}};
    if (op == OP_DEPTHWISE_CONV2D) {
        if (given_channels(made) == 0 && made->recipe->sizes[IN] > 0) {
            channels = sizes[IN] * groups;
        }
        x.sizes[3] = channels / groups;
        weights = (karat_shape){4, {1, sizes[TALL], sizes[WIDE], channels}};
    }
    for (size_t axis = 0; axis < 2; axis++) {
        size_t *taps = &weights.sizes[1 + axis];
        const size_t extent = image_extent(made, axis, sizes[HEIGHT + axis], *taps);
        x.sizes[1 + axis] = extent;
        if (op == OP_TRANSPOSE_CONV2D) {
            if (!draft_has_param(made, "output_size")) {
                params->output_size[axis] = (int32_t)KARAT_MIN(extent, MAX_ELEMENTS);
            } else {
                *taps = KARAT_MIN(*taps, (size_t)params->output_size[axis]);
            }
            x.sizes[1 + axis] = window_places(params, axis, *taps);
        }
    }
    set_inputs(made, x, weights, channels);
}

size_t weights_channel_axis(const op_call *call) {
    if (call->op->id == OP_FULLY_CONNECTED) {
        return call->params.transpose_weights ? 0 : 1;
    }
    return call->op->id == OP_DEPTHWISE_CONV2D ? 3 : 0;
}

static size_t count_channels(const op_call *call) {
    return call->inputs[1].shape.sizes[weights_channel_axis(call)];
}

static bool has_long_runs(const draft *made) {
    return made->recipe->values == EXTREME || made->recipe->values == CANCELLED;
}

/* About how many products make one output. */
static double count_terms(const op_call *call) {
    double terms = (double)tensor_count(&call->inputs[1]) / (double)count_channels(call);
    if (call->op->id == OP_TRANSPOSE_CONV2D) {
        terms /= (double)call->params.stride[0] * call->params.stride[1];
    }
    return fmax(terms, 1);
}

static double root_mean_square(const karat_tensor *tensor) {
    double sum = 0;
    const size_t count = tensor_count(tensor);
    for (size_t i = 0; i < count; i++) {
        const double real = get_real(tensor, i);
        sum += real * real;
    }
    return sqrt(sum / (double)count);
}

/* The multiplier that the recipe or the request fixes, or 0 if it is to be fitted. */
static double fixed_multiplier(const draft *made) {
    const karat_multipliers *given = &made->call.multipliers;
    if (!is_scaled(made, &made->call.inputs[0]) || !is_scaled(made, &made->call.inputs[1])) {
        return 0;
    }
    if (given->multiplier_count > 0 && given->shift_count > 0 && given->multipliers[0] > 0) {
        return ldexp(given->multipliers[0], KARAT_CLAMP(given->shifts[0], -31, 30) - 31);
    }
    switch (made->recipe->values) {
    case TIES:
        return made->part % 2 == 0 ? 0.25 : 0.125;
    case HALVES:
        return 0.5;
    case AMPLIFIED:
        return 2.37;
    default:
        return 0;
    }
}

/* Results lean above 0 where the activation or the zero point would cut off the rest. */
static double wanted_lean(draft *made) {
    const karat_activation activation = made->call.params.activation;
    const double any = draw_between(made, -0.7, 0.7);
    if (activation == KARAT_ACTIVATION_RELU || activation == KARAT_ACTIVATION_RELU6) {
        return 1;
    }
    if (activation != KARAT_ACTIVATION_NONE || is_symmetric(made, &made->call.output)) {
        return 0;
    }
    if (made->recipe->values == LOW_ZERO || made->recipe->values == HIGH_ZERO) {
        return made->recipe->values == LOW_ZERO ? 1.9 : -1.9;
    }
    return any;
}

/* Every channel's real weights are alike in size, so the larger a scale, the smaller its values. */
static void fill_weights(draft *made, double lean) {
    karat_tensor *weights = &made->call.inputs[1];
    const values kind = made->recipe->values;
    const size_t axis = weights_channel_axis(&made->call);
    const double size = draw_between(made, 0.2, 0.9);
    span reals = {-size, size};
    if (is_scaled(made, weights) && !is_symmetric(made, weights)) {
        reals.high *= draw_between(made, 0.7, 0.95);
    }
    tensor_allocate(weights, made->memory);
    cover_span(made, weights, reals);
    const bool often = made->call.op->id != OP_FULLY_CONNECTED || (made->form->traits & EXOTIC);
    const bool usual =
        often && is_symmetric(made, weights) && count_channels(&made->call) < LONG_COUNT;
    if (is_scaled(made, weights) && fixed_multiplier(made) == 0 && kind != ONE_SCALE &&
        !has_long_runs(made) && (kind == CHANNELS ? weights->dtype == KARAT_INT8 : usual)) {
        spread_scales(made, weights, axis, kind == CHANNELS ? 24 : 2);
    }
    if (has_long_runs(made)) {
        fill_levels(made, weights, axis, reals);
        return;
    }
    const double shift = fmin(lean / sqrt(count_terms(&made->call)), 0.9);
    for (size_t i = 0, count = tensor_count(weights); i < count; i++) {
        const double real = draw_between(made, -size * (1 - shift), size);
        set_real(weights, i, short_decimal(real));
    }
}

/* Narrows x and the weights so that the accumulators, times the multiplier, fill the output. */
static double narrow_to_multiplier(draft *made, double multiplier) {
    karat_tensor *x = &made->call.inputs[0];
    karat_tensor *weights = &made->call.inputs[1];
    const double x_steps = x->dtype == KARAT_INT16 ? 32767 : 127;
    const double y_steps = made->call.output.dtype == KARAT_INT16 ? 32767 : 127;
    const double deviation = y_steps / 2.6 / multiplier;
    const double product = 2.6 * deviation / sqrt(count_terms(&made->call));
    const double weight_reach = fmax(1, fmin(round(sqrt(product * 127 / x_steps)), 127));
    fill_near_zero(made, weights, (int64_t)weight_reach);
    fill_near_zero(made, x, (int64_t)fmax(1, fmin(round(product / weight_reach), 2 * x_steps)));
    if (made->recipe->values != AMPLIFIED) {
        snap_scale(x);
        snap_scale(weights);
    }
    return deviation * tensor_scale_at(x, 0) * tensor_scale_at(weights, 0);
}

static void fill_bias(draft *made, double deviation, double lean) {
    const karat_tensor *weights = &made->call.inputs[1];
    karat_tensor *bias = &made->call.inputs[2];
    const double x_scale = tensor_scale_at(&made->call.inputs[0], 0);
    const float *scales = weights->quantization.scales;
    double width = deviation;
    if (made->recipe->values == FINE_TIES && !karat_dtype_is_float(bias->dtype)) {
        width =
            x_scale * tensor_scale_at(weights, 0) * (bias->dtype == KARAT_INT64 ? 0x1p35 : 0x1p27);
    }
    tensor_allocate(bias, made->memory);
    for (size_t i = 0; i < bias->shape.sizes[0]; i++) {
        /* None is so small that dropping it would not show. */
        const double size = draw_between(made, 0.1, 0.8);
        const double real = width * (lean + (rng_one_in(&made->source, 2) ? size : -size));
        const double unit = x_scale * (scales != NULL ? scales[i] : tensor_scale_at(weights, 0));
        set_real(bias, i, karat_dtype_is_float(bias->dtype) ? short_decimal(real) : real / unit);
    }
}

/* Multipliers that differ from the scales' own, so that a kernel which ignores them fails. */
static void give_multipliers(draft *made) {
    op_call *call = &made->call;
    const float *scales = call->inputs[1].quantization.scales;
    const size_t count = scales != NULL ? count_channels(call) : 1;
    int32_t *multipliers = pool_alloc(made->memory, count, sizeof *multipliers);
    int32_t *shifts = pool_alloc(made->memory, count, sizeof *shifts);
    for (size_t i = 0; i < count; i++) {
        const double weight_scale =
            scales != NULL ? scales[i] : tensor_scale_at(&call->inputs[1], 0);
        const double own =
            tensor_scale_at(&call->inputs[0], 0) * weight_scale / tensor_scale_at(&call->output, 0);
        int shift = 0;
        multipliers[i] = (int32_t)ldexp(frexp(own * draw_between(made, 0.7, 0.95), &shift), 31);
        shifts[i] = shift;
    }
    call->multipliers = (karat_multipliers){multipliers, count, shifts, count};
}

/* An infinity among the weights would meet the padding, which runtimes treat differently. */
static void plant_specials(draft *made) {
    karat_tensor *x = &made->call.inputs[0];
    const size_t count = tensor_count(x);
    for (size_t i = 0; i < 7 && karat_dtype_is_float(x->dtype); i++) {
        tensor_set(x, count * i / 7, special_value(x->dtype, (i + made->part) % 7));
    }
}

/* Results so far past each end that their low 16 bits are back in range. */
static void plant_outliers(draft *made, double multiplier) {
    karat_tensor *bias = &made->call.inputs[2];
    const size_t channels = bias->shape.sizes[0];
    for (size_t i = 1; i <= 2 && channels >= 6 * i && made->call.input_count == 3; i++) {
        set_real(bias, i, (i == 1 ? 65536 : -65536) / multiplier);
    }
}

void fill_linear(draft *made) {
    op_call *call = &made->call;
    karat_tensor *x = &call->inputs[0];
    const values kind = made->recipe->values;
    const double multiplier = fixed_multiplier(made);
    const double lean = wanted_lean(made);
    span reals = draw_span(made, 2);
    if (has_long_runs(made)) {
        /* As far from the zero point as the dtype allows, unless 32 bits would have to wrap. */
        const bool wraps = x->dtype == KARAT_INT16 && call->inputs[2].dtype == KARAT_INT32;
        fill_span(made, x, (span){0, 4});
        fill_levels(made, x, 0, (span){2.8, 4});
        if (wraps) {
            fill_near_zero(made, x, 4096);
        }
    } else {
        fill_span(made, x, reals);
    }
    if (call->op->id != OP_DEPTHWISE_CONV2D) {
        thin_out(made, x);
    }
    fill_weights(made, call->input_count == 2 && lean == 1 ? 1.5 : 0);
    const double deviation = multiplier != 0 ? narrow_to_multiplier(made, multiplier)
                                             : root_mean_square(x) * sqrt(count_terms(call)) *
                                                   root_mean_square(&call->inputs[1]);
    if (call->input_count == 3) {
        fill_bias(made, deviation, multiplier != 0 && lean != 1 ? lean / 2 : lean);
    }
    for (size_t i = 0; tensor_count(x) > 4 * LONG_COUNT && i < call->input_count; i++) {
        coarsen(&call->inputs[i]);
    }
    if (multiplier != 0) {
        fit_output_at_ratio(made, 1 / multiplier);
    } else {
        fit_output(made);
    }
    if (made->form->traits & MULTIPLIERS) {
        give_multipliers(made);
    }
    if (kind == SPECIAL) {
        plant_specials(made);
    } else if (kind == CANCELLED && multiplier == 0) {
        cancel_sums(made);
        fit_output(made);
    } else if (kind == AMPLIFIED && multiplier != 0) {
        plant_outliers(made, multiplier);
    } else if (kind == NEAR_TIES || kind == FINE_TIES) {
        steer_to_steps(made);
    }
}
