/* Values for the dense layer and the convolutions. */
#include "ops/linear/recipes.h"

#include <math.h>

static size_t count_channels(const op_call *call) {
    return call->inputs[1].shape.sizes[weights_channel_axis(call)];
}

static bool has_long_runs(const draft *made) {
    return made->values == EXTREME || made->values == CANCELLED;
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
        const double real = tensor_get_real(tensor, i);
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
    switch (made->values) {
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
    const double any = draw_between(made, -0.7, 0.7);
    if (has_relu(made)) {
        return 1;
    }
    if (made->call.params.activation != KARAT_ACTIVATION_NONE ||
        is_symmetric(made, &made->call.output)) {
        return 0;
    }
    return zero_point_is_at_end(made, &made->call.output) ? copysign(1.9, any) : any;
}

/* Every channel's real weights are alike in size, so the larger a scale, the smaller its values. */
static void fill_weights(draft *made, double lean) {
    karat_tensor *weights = &made->call.inputs[1];
    const value_kind kind = made->values;
    const size_t axis = weights_channel_axis(&made->call);
    const double size = draw_between(made, 0.2, 0.9);
    span reals = {-size, size};
    if (is_scaled(made, weights) && !is_symmetric(made, weights)) {
        reals.high *= draw_between(made, 0.7, 0.95);
    }
    const bool per_channel = weights->quantization.scales != NULL;
    tensor_allocate(weights, made->memory);
    reals = cover_span(made, weights, reals);
    if (per_channel) {
        const bool close = fixed_multiplier(made) != 0 || has_long_runs(made);
        spread_scales(made, weights, axis, close ? 1 : kind == CHANNELS ? 24 : 2);
    }
    if (has_long_runs(made)) {
        fill_levels(made, weights, axis, reals);
        return;
    }
    const double shift = fmin(lean / sqrt(count_terms(&made->call)), 0.9);
    for (size_t i = 0, count = tensor_count(weights); i < count; i++) {
        const double real = draw_between(made, reals.low * (1 - shift), reals.high);
        set_real(weights, i, short_decimal(real));
    }
}

/* Narrows x and the weights so that the accumulators, times the multiplier, fill the output. */
static double narrow_to_multiplier(draft *made, double multiplier) {
    karat_tensor *x = &made->call.inputs[0];
    karat_tensor *weights = &made->call.inputs[1];
    const double x_steps = x->dtype == KARAT_INT16 ? 32767 : 127;
    const double y_steps = made->call.output.dtype == KARAT_INT16 ? 32767 : 127;
    const double weight_steps = fmin((double)karat_dtype_highest(weights->dtype), 127);
    const double deviation = y_steps / 2.6 / multiplier;
    const double product = 2.6 * deviation / sqrt(count_terms(&made->call));
    const double weight_reach = fmax(1, fmin(round(sqrt(product * 127 / x_steps)), weight_steps));
    fill_near_zero(made, weights, (int64_t)weight_reach);
    fill_near_zero(made, x, (int64_t)fmax(1, fmin(round(product / weight_reach), 2 * x_steps)));
    if (made->values != AMPLIFIED) {
        snap_scale(x);
        snap_scale(weights);
    }
    return deviation * tensor_scale_at(x, 0) * tensor_scale_at(weights, 0);
}

static void fill_bias(draft *made, double deviation, double lean) {
    karat_tensor *bias = &made->call.inputs[2];
    double width = deviation;
    if (made->values == FINE_TIES && !karat_dtype_is_float(bias->dtype)) {
        width = accumulator_unit(&made->call, 0) * (bias->dtype == KARAT_INT64 ? 0x1p35 : 0x1p27);
    }
    tensor_allocate(bias, made->memory);
    for (size_t i = 0; i < bias->shape.sizes[0]; i++) {
        /* None is so small that dropping it would not show. */
        const double size = draw_between(made, 0.1, 0.8);
        const double real = width * (lean + (rng_one_in(&made->source, 2) ? size : -size));
        const double unit = accumulator_unit(&made->call, i);
        set_real(bias, i, karat_dtype_is_float(bias->dtype) ? short_decimal(real) : real / unit);
    }
}

/* Multipliers that differ from the scales' own, so that a kernel which ignores them fails. */
static void give_multipliers(draft *made) {
    op_call *call = &made->call;
    const size_t count = tensor_channel_count(&call->inputs[1]);
    int32_t *multipliers = pool_alloc(made->memory, count, sizeof *multipliers);
    int32_t *shifts = pool_alloc(made->memory, count, sizeof *shifts);
    for (size_t i = 0; i < count; i++) {
        const double own = accumulator_unit(call, i) / tensor_scale_at(&call->output, 0);
        int shift = 0;
        multipliers[i] = (int32_t)ldexp(frexp(own * draw_between(made, 0.7, 0.95), &shift), 31);
        shifts[i] = shift;
    }
    call->multipliers = (karat_multipliers){multipliers, count, shifts, count};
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
    const value_kind kind = made->values;
    const double multiplier = fixed_multiplier(made);
    const double lean = wanted_lean(made);
    span reals = draw_span(made, 2);
    made->addend = call->input_count == 3 ? 2 : 0;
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
    fill_weights(made, call->input_count == 2 && lean >= 1 ? 1.5 : 0);
    const double deviation = multiplier != 0 ? narrow_to_multiplier(made, multiplier)
                                             : root_mean_square(x) * sqrt(count_terms(call)) *
                                                   root_mean_square(&call->inputs[1]);
    if (call->input_count == 3) {
        fill_bias(made, deviation, multiplier != 0 && lean != 1 ? lean / 2 : lean);
    }
    for (size_t i = 0; tensor_count(x) > 4 * LONG_COUNT && i < call->input_count; i++) {
        coarsen(&call->inputs[i]);
    }
    fit_output_at_ratio(made, multiplier != 0 ? 1 / multiplier : 0);
    if (made->signature->flags & MULTIPLIERS) {
        give_multipliers(made);
    }
    /* An infinity among the weights would meet the padding, which runtimes treat differently. */
    plant_specials(made, x, 7, 0);
    if (kind == CANCELLED && multiplier == 0) {
        cancel_sums(made);
        fit_output(made);
    } else if (kind == AMPLIFIED && multiplier != 0) {
        plant_outliers(made, multiplier);
    } else if (kind == NEAR_TIES || kind == FINE_TIES) {
        steer_to_steps(made);
    }
}
