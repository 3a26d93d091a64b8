/* The cases of the dense layer and the convolutions. */
#include "ops/linear/recipes.h"

#include "conform/generate/window.h"

/* A depthwise convolution's GROUPS is its multiplier. The others' channels are those of a group. */
enum { IN = WINDOW_FEATURE_COUNT, OUT, GROUPS, BIAS, PER_CHANNEL, LONG_SUMS, DENSE_INPUT };
enum { MATRIX, LEADING_AXES, SPLIT_ROWS };

/* Past this many products of int16 and int8, a sum can overflow 32 bits. */
enum { LONG_SUM = 512 };

/* clang-format off */
static const signature signatures[] = {
    {"int16", KARAT_INT16, KARAT_INT8, .y = KARAT_INT16},
    {"int4", KARAT_INT8, KARAT_INT4, .y = KARAT_INT8},
    {"int16_bias32", KARAT_INT16, KARAT_INT8, KARAT_INT16, .flags = NARROW_BIAS},
    {"int8_float32_rule", KARAT_INT8, KARAT_INT8, KARAT_INT8, UNUSUAL,
     .params = "requantize=float32"},
    {"int8_float64_rule", KARAT_INT8, KARAT_INT8, KARAT_INT8, UNUSUAL,
     .params = "requantize=float64"},
    {"int8_multipliers", KARAT_INT8, KARAT_INT8, KARAT_INT8, .flags = UNUSUAL | MULTIPLIERS},
    {"int8_weight_offset", KARAT_INT8, KARAT_INT8, KARAT_INT8, .flags = UNUSUAL | OFFSETS},
    {"int16_offsets", KARAT_INT16, KARAT_INT8, KARAT_INT16, .flags = UNUSUAL | OFFSETS},
    {"float32_by_int8", KARAT_FLOAT32, KARAT_INT8, KARAT_FLOAT32, .flags = UNUSUAL},
    {"int8_to_int16", KARAT_INT8, KARAT_INT8, KARAT_INT16, .flags = UNUSUAL},
    {0},
};

static const size_class multipliers[] = {
    {"= 1", 1, .high = 1}, {"> 1, % 4 > 0", 2, .high = 3}, {"% 4 = 0", 4, 8, 4, 0}, {0}};

static const feature layer_features[MOST_OWN_FEATURES] = {
    [IN] = {"in_channels", remainders, .guards_fast_path = true},
    [OUT] = {"out_channels", .sizes = remainders},
    [GROUPS] = {"groups", one_or_more, .guards_fast_path = true},
    [BIAS] = {"bias", .kinds = {"a bias", "no bias"}},
    [PER_CHANNEL] = {"per_channel", .kinds = {"one weight scale", "per-channel scales"}},
    [LONG_SUMS] = {"terms", .kinds = {"sums of up to 512 terms", "sums of over 512 terms"},
                   .guards_fast_path = true},
};

static const feature dense_features[MOST_OWN_FEATURES] = {
    [BATCHES] = {"rows", .sizes = few_remainders},
    [DENSE_INPUT] = {"input", .kinds = {"x of two axes", "x of other leading axes",
                                        "rows that span two axes"}},
};

static const feature depthwise_features[MOST_OWN_FEATURES] = {
    [IN] = {"in_channels", .sizes = remainders},
    [OUT] = {"out_channels", one_or_more, .uncrossed = true},
    [GROUPS] = {"depth_multiplier", multipliers, .guards_fast_path = true},
};

#define ONE_PIXEL "height=1 width=1 window_height=1 window_width=1 "
#define FEW_PIXELS "height=3 width=4 window_height=3 window_width=3 "
#define MIXING "fully_connected conv2d transpose_conv2d"

static const recipe recipes[] = {
    {"ties", "rounding: accumulators exactly halfway between two outputs, of both signs",
     TIES, FOR_QUANTIZED, .params = "out_channels=13 rows=6 padding=same"},
    {"steps",
     "rounding: accumulators solved to be the last before a step of the output, or the first after",
     NEAR_TIES, FOR_QUANTIZED, .params = FEW_PIXELS "in_channels=4 out_channels=48"},
    {"fine_steps",
     "rounding: huge accumulators beside a step, where the multiplier's last bit counts",
     FINE_TIES, FOR_QUANTIZED, .params = ONE_PIXEL "rows=1 in_channels=2 out_channels=64"},
    {"ties_no_bias", "rounding: ties without a bias, under a multiplier of one half",
     HALVES, FOR_QUANTIZED, .each = "out_channels=13", .with = "no bias"},
    {"steps_no_bias", "rounding: weights solved to put accumulators beside a step of the output",
     NEAR_TIES, FOR_QUANTIZED, FEW_PIXELS "in_channels=5", "out_channels=32,8", .with = "no bias"},
    {"channel_scales", "per_channel: scales that differ widely",
     CHANNELS, FOR_QUANTIZED, "out_channels=9", .with = "per-channel scales"},
    {"group_scales", "per_channel: scales and biases that differ from one group to the next",
     CHANNELS, .params = "out_channels=3", .each = "groups=3", .with = "per-channel scales"},
    {"long_runs", "overflow: a thousand products near the extremes, all of one sign",
     EXTREME, FOR_QUANTIZED, ONE_PIXEL "batches=2 rows=3 in_channels=1100 out_channels=5",
     .ops = MIXING},
    {"wide_window", "overflow: hundreds of products near the extremes, all of one sign",
     EXTREME, FOR_QUANTIZED, "window_height=29 window_width=31 height=29 width=32 in_channels=3",
     .ops = "depthwise_conv2d"},
    {"cancelled_runs", "overflow: sums past the 24 bits of a float, which the bias then cancels",
     CANCELLED, FOR_QUANTIZED, ONE_PIXEL "rows=1 in_channels=2400 out_channels=12", .ops = MIXING},
    {"amplified",
     "overflow: a multiplier above 1, which shifts left, and results far past each end",
     AMPLIFIED, FOR_QUANTIZED, .params = "out_channels=16"},
    {"special", "special_value: NaN and infinities reach the outputs that read them, and no others",
     SPECIAL, FOR_FLOATS, .params = FEW_PIXELS "batches=9 rows=9 in_channels=3 out_channels=3"},
    {"tail_in", "tail: input channels around a multiple of the vector width",
     .params = FEW_PIXELS "out_channels=3", .each = "in_channels=67,31,33,63,65,44,127"},
    {"blocks_in", "tail: input channels that whole vectors fill",
     .params = ONE_PIXEL "out_channels=3", .each = "in_channels=64,32,16"},
    {"tail_out", "tail: output channels around a multiple of the vector width",
     .params = FEW_PIXELS "in_channels=3", .each = "out_channels=67,31,64,33,32,63,65"},
    {"square", "layout: every size alike, so that swapped axes do not crash",
     .params = "height=3 width=3 window_height=3 window_width=3 rows=3 out_channels=3 padding=same",
     .each = "in_channels=3"},
    {"out", "per_channel: more than 256 output channels, each with its scale",
     CHANNELS, .params = ONE_PIXEL "in_channels=3", .each = "out_channels=259",
     .with = "per-channel scales"},
    {"in", "index: more input channels than 8 or 16 bits count",
     .params = ONE_PIXEL "rows=1 out_channels=2", .each = "in_channels=65537,32769,257,129",
     .ops = MIXING},
    {"out", "index: more output channels than 8 or 16 bits count", .suits = FOR_QUANTIZED,
     .params = ONE_PIXEL "rows=1 in_channels=1", .each = "out_channels=65537,32769,129",
     .with = "no bias"},
    {"rows", "index: more rows than 8 or 16 bits count",
     .params = "in_channels=1 out_channels=1", .each = "rows=65537,32769,257,129"},
    {"tail_rows", "tail: rows that no tile divides", .each = "rows=17,9,31,33"},
    {0},
};
/* clang-format on */

static karat_dtype bias_dtype(const signature *dtypes) {
    if (karat_dtype_is_float(dtypes->x) || karat_dtype_is_float(dtypes->other)) {
        return dtypes->x == dtypes->other ? dtypes->x : KARAT_FLOAT32;
    }
    return dtypes->x == KARAT_INT16 && !(dtypes->flags & NARROW_BIAS) ? KARAT_INT64 : KARAT_INT32;
}

static void set_inputs(draft *made, karat_shape x, karat_shape weights) {
    op_call *call = &made->call;
    const size_t axis = weights_channel_axis(call);
    call->inputs[0] = (karat_tensor){.dtype = made->signature->x, .shape = x};
    call->inputs[1] = (karat_tensor){.dtype = made->signature->other, .shape = weights};
    call->inputs[2] =
        (karat_tensor){bias_dtype(made->signature), .shape = {1, {weights.sizes[axis]}}};
    call->input_count = made->chosen[BIAS] ? 2 : 3;
    if (made->chosen[PER_CHANNEL] && is_symmetric(made, &call->inputs[1])) {
        outline_per_channel(made, &call->inputs[1], axis);
    }
}

/* Multipliers that the user gives for each channel settle their number. */
static size_t count_out_channels(const draft *made, size_t chosen) {
    const karat_multipliers *given = &made->call.multipliers;
    const size_t count = KARAT_MAX(given->multiplier_count, given->shift_count);
    return count > 1 ? count : chosen;
}

/* For long sums, adds whole blocks of channels, and asks for values that make use of them. */
static size_t count_in_channels(draft *made, size_t taps) {
    if (!made->chosen[LONG_SUMS] || draft_holds(made, "in_channels")) {
        return made->chosen[IN];
    }
    if (made->values == SPREAD && takes_scale(made->signature->x)) {
        made->values = EXTREME;
    }
    const size_t terms = draw_size(made, LONG_SUM + 128, 2 * LONG_SUM + 256);
    return made->chosen[IN] == 1 ? 1 : made->chosen[IN] + terms / taps / 4 * 4;
}

static void lay_out_dense(draft *made) {
    const size_t rows = made->chosen[BATCHES];
    const size_t in = count_in_channels(made, 1);
    const size_t out = count_out_channels(made, made->chosen[OUT]);
    karat_shape x = {2, {rows, in}};
    if (made->chosen[DENSE_INPUT] == LEADING_AXES) {
        x = rows % 2 == 0 ? (karat_shape){3, {2, rows / 2, in}}
                          : (karat_shape){4, {1, rows, 1, in}};
    } else if (made->chosen[DENSE_INPUT] == SPLIT_ROWS) {
        x = in % 2 == 0 ? (karat_shape){3, {rows, in / 2, 2}} : (karat_shape){3, {rows, in, 1}};
    }
    set_inputs(made, x,
               made->call.params.transpose_weights ? (karat_shape){2, {out, in}}
                                                   : (karat_shape){2, {in, out}});
}

/* How many places a window has in a transposed convolution's output. */
static size_t count_places(const op_params *params, size_t axis, size_t taps) {
    const size_t stride = (size_t)params->stride[axis];
    const size_t extent = (size_t)params->output_size[axis];
    if (params->padding.mode == KARAT_PADDING_SAME) {
        return (extent + stride - 1) / stride;
    }
    const size_t padded = extent + (size_t)params->padding.cells[2 * axis] +
                          (size_t)params->padding.cells[2 * axis + 1];
    return padded > taps ? (padded - taps) / stride + 1 : 1;
}

static void lay_out_convolution(draft *made) {
    op_params *params = &made->call.params;
    const size_t groups = count_out_channels(made, 0) != 0 ? 1 : made->chosen[GROUPS];
    karat_shape x = {4, {made->chosen[BATCHES]}};
    karat_shape weights = {4, {count_out_channels(made, made->chosen[OUT] * groups)}};
    lay_out_window(made, &weights.sizes[1], &x.sizes[1]);
    if (made->call.op->id == OP_DEPTHWISE_CONV2D) {
        const size_t out = count_out_channels(made, made->chosen[OUT]);
        const size_t in = out == 0 || draft_holds(made, "in_channels") ? made->chosen[IN] : 0;
        x.sizes[3] = KARAT_MAX(in, out / KARAT_MAX(groups, (size_t)1));
        weights.sizes[0] = 1;
        weights.sizes[3] = x.sizes[3] * groups;
    } else {
        weights.sizes[3] = count_in_channels(made, weights.sizes[1] * weights.sizes[2]);
        x.sizes[3] = weights.sizes[3] * groups;
    }
    for (size_t axis = 0; made->call.op->id == OP_TRANSPOSE_CONV2D && axis < 2; axis++) {
        if (!draft_holds(made, "output_size")) {
            params->output_size[axis] = (int32_t)KARAT_MIN(x.sizes[1 + axis], MAX_ELEMENTS);
        }
        x.sizes[1 + axis] = count_places(params, axis, weights.sizes[1 + axis]);
    }
    set_inputs(made, x, weights);
}

static void measure(const op_call *call, int64_t *values) {
    SCOPED pool scratch = {0};
    const resolved params = resolve_parameters(call, &scratch);
    const op_id op = call->op->id;
    const karat_shape *x = &call->inputs[0].shape;
    const bool depthwise = op == OP_DEPTHWISE_CONV2D;
    const size_t groups = depthwise ? 1 : KARAT_MAX(params.groups, (size_t)1);
    values[IN] = (int64_t)(params.input_channels / groups);
    values[OUT] = (int64_t)(params.output_channels / groups);
    values[BIAS] = call->input_count < 3;
    if (karat_tensor_is_quantized(&call->inputs[1])) {
        values[PER_CHANNEL] = call->inputs[1].quantization.scales != NULL;
    }
    values[LONG_SUMS] = depthwise ? NOT_APPLICABLE : params.depth > LONG_SUM;
    if (op == OP_FULLY_CONNECTED) {
        const bool split = x->rank == 0 || x->sizes[x->rank - 1] != params.depth;
        values[BATCHES] = (int64_t)params.batches;
        values[DENSE_INPUT] = split ? SPLIT_ROWS : x->rank == 2 ? MATRIX : LEADING_AXES;
        return;
    }
    measure_window(call, &params, values);
    values[GROUPS] = depthwise ? values[OUT] / KARAT_MAX(values[IN], (int64_t)1) : (int64_t)groups;
}

/* A model holds no padding but `same` and `valid`, and its dense weights are [N, K]. */
static bool in_tflite_micro(const op_call *call) {
    const karat_shape *x = &call->inputs[0].shape;
    const karat_tensor *weights = &call->inputs[1];
    if (call->op->id == OP_FULLY_CONNECTED) {
        return call->params.transpose_weights &&
               (weights->dtype != KARAT_INT4 || weights->quantization.scales == NULL);
    }
    return call->params.padding.mode != KARAT_PADDING_EXPLICIT &&
           (call->op->id != OP_TRANSPOSE_CONV2D || x->sizes[3] == weights->shape.sizes[3]);
}

static const generator dense = {
    .signatures = signatures,
    .recipes = {recipes},
    .features = {layer_features, dense_features},
    .measure = measure,
    .lay_out = lay_out_dense,
    .fill = fill_linear,
    .in_tflite_micro = in_tflite_micro,
};

static const generator convolution = {
    .signatures = signatures,
    .recipes = {recipes, image_recipes},
    .features = {window_features, layer_features},
    .measure = measure,
    .lay_out = lay_out_convolution,
    .fill = fill_linear,
    .in_tflite_micro = in_tflite_micro,
};

static const generator depthwise = {
    .signatures = signatures,
    .recipes = {recipes, image_recipes},
    .features = {window_features, layer_features, depthwise_features},
    .measure = measure,
    .lay_out = lay_out_convolution,
    .fill = fill_linear,
    .in_tflite_micro = in_tflite_micro,
};

#define LAYER_SIGNATURES(int4, widened)                                                            \
    "int8 float32 int16 uint8" int4 " int16_bias32 float16 bfloat16 int8_float32_rule "            \
    "int8_float64_rule int8_multipliers int8_weight_offset int16_offsets float32_by_int8" widened  \
        AND_RULES

const op_generator linear_generators[] = {
    {OP_FULLY_CONNECTED, &dense, LAYER_SIGNATURES(" int4", " int8_to_float32 int8_to_int16"),
     "float32 int8 int16 int16_bias32 int4"},
    {OP_CONV2D, &convolution, LAYER_SIGNATURES(" int4", ""),
     "float32 int8 int16 int16_bias32 int4"},
    {OP_DEPTHWISE_CONV2D, &depthwise, LAYER_SIGNATURES(" int4", ""), "float32 int8 int16 int4"},
    {OP_TRANSPOSE_CONV2D, &convolution, LAYER_SIGNATURES("", ""), "float32 int8 int16"},
    {0},
};
