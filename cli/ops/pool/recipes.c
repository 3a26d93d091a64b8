/* The cases of the pools. */
#include "ops/recipes.h"

#include "conform/generate/window.h"
#include <math.h>

enum { IN_CHANNELS = WINDOW_FEATURE_COUNT, OUT_CHANNELS };

/* clang-format off */
static const feature features[MOST_OWN_FEATURES] = {
    [IN_CHANNELS] = {"in_channels", .sizes = remainders},
    [OUT_CHANNELS] = {"out_channels", one_or_more, .uncrossed = true},
};

static const recipe recipes[] = {
    {"ties", "rounding: sums of both signs that lie halfway between two averages",
     TIES, FOR_QUANTIZED, "window=2 stride=2 in_channels=9", .ops = "avg_pool2d"},
    {"ties_of_six", "rounding: ties where the count is no power of two",
     TIES, FOR_QUANTIZED, "window=[2,3] padding=same in_channels=9", .ops = "avg_pool2d"},
    {"negative", "padding: every value is below 0, so that a 0 from the padding or the start shows",
     NEGATIVE, .params = "window=[3,2] padding=same"},
    {"long_runs", "overflow: one window of hundreds of values near the extremes",
     EXTREME, .params = "window_height=17 window_width=19 height=17 width=20 in_channels=7"},
    {"special", "special_value: NaN, infinities and zeros of both signs",
     SPECIAL, FOR_FLOATS, .params = "window=[1,2] stride=[1,2] in_channels=7"},
    {"tail_channels", "tail: channels around a multiple of the vector width",
     .params = "height=2 width=3 window=2", .each = "in_channels=67,31,64,33,32,63,65"},
    {"channels", "index: more channels than 8 or 16 bits count",
     .params = "height=1 width=2 window=[1,2]", .each = "in_channels=257,129,32769,65537"},
    {0},
};
/* clang-format on */

static void lay_out(draft *made) {
    size_t window[2];
    karat_shape x = {4, {made->chosen[BATCHES], 0, 0, made->chosen[IN_CHANNELS]}};
    x.sizes[3] = made->chosen[OUT_CHANNELS] != 0 ? made->chosen[OUT_CHANNELS] : x.sizes[3];
    lay_out_window(made, window, &x.sizes[1]);
    for (size_t axis = 0; axis < 2; axis++) {
        made->call.params.window[axis] = (int32_t)window[axis];
    }
    made->call.inputs[0] = (karat_tensor){.dtype = made->signature->x, .shape = x};
    made->call.input_count = 1;
}

static void measure(const op_call *call, int64_t *values) {
    SCOPED pool scratch = {0};
    const resolved params = resolve_parameters(call, &scratch);
    measure_window(call, &params, values);
    values[IN_CHANNELS] = values[OUT_CHANNELS] = (int64_t)call->output.shape.sizes[3];
}

/* Pooling draws values together, so each channel keeps to a part of the range. */
static void fill_channels(draft *made, karat_tensor *x, span reals) {
    const size_t channels = x->shape.sizes[3];
    const double width = reals.high - reals.low;
    for (size_t i = 0, count = tensor_count(x); i < count; i++) {
        const double start = reals.low + 0.6 * width * fmod((double)(i % channels) * 0.49, 1);
        set_real(x, i, short_decimal(start + draw_between(made, 0, 0.4 * width)));
    }
}

/* An output reaches an end of the range only if its whole window does. */
static void hold_at_ends(karat_tensor *x) {
    const size_t channels = x->shape.sizes[3];
    for (size_t i = 0; karat_tensor_is_quantized(x) && i < tensor_count(x); i++) {
        if (i % channels < 2 && channels > 2) {
            set_real(x, i, i % channels == 0 ? INFINITY : -INFINITY);
        }
    }
}

static void fill(draft *made) {
    karat_tensor *x = &made->call.inputs[0];
    span reals = draw_span(made, 4);
    if (made->call.params.activation != KARAT_ACTIVATION_NONE && made->values == SPREAD) {
        /* Even the maxima of some channels stay below the activation's lower end. */
        const bool centred = made->call.params.activation == KARAT_ACTIVATION_RELU_N1_TO_1;
        reals.low = (centred && made->call.op->id == OP_MAX_POOL2D ? -1.7 : -0.9) * reals.high;
    }
    fill_span(made, x, reals);
    reals = cover_span(made, x, reals);
    if (made->values == EXTREME) {
        fill_levels(made, x, 3, reals);
        hold_at_ends(x);
    } else if (x->shape.sizes[3] > 2 && made->values != TIES) {
        fill_channels(made, x, reals);
    }
    if (made->values == SPECIAL && karat_dtype_is_float(x->dtype)) {
        /* Two in a row fill a window; the large ones are left out, whose sum may overflow. */
        for (size_t i = 0, count = tensor_count(x); i < count / 2; i++) {
            const size_t turn = i < count / 4 ? i % x->shape.sizes[3] : rng_below(&made->source, 7);
            tensor_set(x, i, special_value(x->dtype, (turn + made->part) % 7));
        }
    }
    if (tensor_count(x) > 4 * LONG_COUNT) {
        coarsen(x);
    }
    if (made->signature->y == made->signature->x) {
        fit_shared_output(made);
    } else {
        fit_output(made);
    }
}

static bool in_tflite_micro(const op_call *call) {
    return call->params.padding.mode != KARAT_PADDING_EXPLICIT;
}

static const generator pools = {
    .recipes = {recipes, image_recipes},
    .features = {window_features, features},
    .measure = measure,
    .lay_out = lay_out,
    .fill = fill,
    .keeps_quantization = true,
    .in_tflite_micro = in_tflite_micro,
};

const op_generator pool_generators[] = {
    {OP_MAX_POOL2D, &pools, UNIFORM_SIGNATURES " int8_to_float32", "float32 int8 int16"},
    {OP_AVG_POOL2D, &pools, UNIFORM_SIGNATURES " int8_dequantize int8_to_float32",
     "float32 int8 int16"},
    {OP_L2_POOL2D, &pools, FEW_SIGNATURES, "float32"},
    {0},
};
