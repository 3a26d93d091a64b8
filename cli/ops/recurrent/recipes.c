/* The cases of lstm and svdf. Each starts from a state that is not zero. */
#include "ops/recipes.h"

#include "ops/recurrent/inputs.h"
#include <math.h>

enum { BATCHES, FEATURES, UNITS, STEPS, CLIP, CELL_SCALE };
enum { MEMORY = STEPS, FILTER_RANK, BIAS };

/* clang-format off */
/* `other` is the dtype of lstm's weights, and of svdf's state. */
static const signature signatures[] = {
    {"int16", KARAT_INT16, KARAT_INT8, .y = KARAT_INT16},
    {"int8_int16_state", KARAT_INT8, KARAT_INT16, .y = KARAT_INT8},
    {0},
};

static const feature lstm_features[MOST_OWN_FEATURES] = {
    [BATCHES] = {"batches", .sizes = one_or_more},
    [FEATURES] = {"features", .sizes = remainders},
    [UNITS] = {"units", .sizes = few_remainders},
    [STEPS] = {"steps", .sizes = one_or_more},
    [CLIP] = {"clip", .kinds = {"no cell_clip", "a cell_clip"}},
    [CELL_SCALE] = {"cell_scale", .kinds = {"a cell scale of 2^-11", "a cell scale of 2^-12",
                                            "a finer cell scale", "a coarser cell scale"}},
};

static const feature svdf_features[MOST_OWN_FEATURES] = {
    [BATCHES] = {"batches", .sizes = one_or_more},
    [FEATURES] = {"features", .sizes = remainders},
    [UNITS] = {"units", .sizes = few_remainders},
    [MEMORY] = {"memory", .sizes = few_remainders},
    [FILTER_RANK] = {"filters_per_unit", .sizes = one_or_more},
    [BIAS] = {"bias", .kinds = {"a bias", "no bias"}},
};

static const recipe recipes[] = {
    {"tail", "tail: sums just past a multiple of the vector width",
     .params = "units=3", .each = "features=67,31"},
    {"units", "tail: more units than a kernel takes at once",
     .params = "features=2", .each = "units=67,35"},
    {"long", "index: more terms than 8 bits count", .params = "units=2", .each = "features=257"},
    {"many", "index: more outputs than 8 bits count",
     .params = "features=2 units=3", .each = "batches=87"},
    {0},
};
/* clang-format on */

static karat_tensor matrix(karat_dtype dtype, size_t rows, size_t columns) {
    return (karat_tensor){dtype, .shape = {2, {rows, columns}}};
}

static bool is_float(const draft *made) {
    return made->signature->x == KARAT_FLOAT32;
}

/* Marks a tensor whose zero point is 0 whatever is chosen. */
static karat_tensor symmetric(const draft *made, karat_tensor tensor, float scale) {
    tensor.quantization.scale = is_float(made) ? 0 : scale;
    return tensor;
}

/* Within `reach` of 0. A quantized tensor keeps its scale unless it is to be fitted. */
static void fill_around_zero(draft *made, karat_tensor *tensor, double reach, bool fit_scale) {
    if (fit_scale && !is_float(made)) {
        tensor->quantization.scale =
            (float)short_decimal(reach / (double)karat_dtype_highest(tensor->dtype));
    }
    tensor_allocate(tensor, made->memory);
    for (size_t i = 0; i < tensor_count(tensor); i++) {
        set_real(tensor, i, draw_between(made, -reach, reach));
    }
}

static void fill_bias(draft *made, karat_tensor *bias, const karat_tensor *x,
                      const karat_tensor *weights) {
    const double unit = (double)tensor_scale_at(x, 0) * tensor_scale_at(weights, 0);
    fill_around_zero(made, bias, fmin(0.6 / unit, 1e9), false);
}

/* So large that a sum of `depth` products with x has about this size. */
static double weight_reach(const karat_tensor *x, size_t depth, double size) {
    double squares = 1e-9;
    for (size_t i = 0; i < tensor_count(x); i++) {
        squares += tensor_get_real(x, i) * tensor_get_real(x, i);
    }
    return size * sqrt(3 * (double)tensor_count(x) / squares / (double)depth);
}

static void lay_out_lstm(draft *made) {
    static const float cell_scales[] = {0x1p-11F, 0x1p-12F, 0x1p-14F, 0x1p-9F};
    op_call *call = &made->call;
    karat_tensor *in = call->inputs;
    const size_t *sizes = made->chosen;
    const karat_dtype dtype = made->signature->x;
    const karat_dtype of_bias = dtype == KARAT_INT16 ? KARAT_INT64 : KARAT_INT32;
    in[LSTM_X] =
        (karat_tensor){dtype, .shape = {3, {sizes[BATCHES], sizes[STEPS], sizes[FEATURES]}}};
    if (call->params.time_major) {
        KARAT_SWAP(in[LSTM_X].shape.sizes[0], in[LSTM_X].shape.sizes[1]);
    }
    in[LSTM_HIDDEN] = matrix(dtype, sizes[BATCHES], sizes[UNITS]);
    outline_quantization(made, &in[LSTM_HIDDEN]);
    call->output.quantization = in[LSTM_HIDDEN].quantization;
    in[LSTM_CELL] =
        symmetric(made, matrix(is_float(made) ? dtype : KARAT_INT16, sizes[BATCHES], sizes[UNITS]),
                  cell_scales[sizes[CELL_SCALE]]);
    for (size_t gate = 0; gate < KARAT_GATES; gate++) {
        in[LSTM_WEIGHTS + gate] = symmetric(
            made, matrix(made->signature->other, sizes[UNITS], sizes[FEATURES]), 0x1p-12F);
        in[LSTM_RECURRENT + gate] =
            symmetric(made, matrix(made->signature->other, sizes[UNITS], sizes[UNITS]), 0x1p-12F);
        in[LSTM_BIASES + gate] =
            (karat_tensor){is_float(made) ? dtype : of_bias, .shape = {1, {sizes[UNITS]}}};
    }
    call->input_count = LSTM_INPUTS;
    if (!draft_holds(made, "cell_clip")) {
        call->params.cell_clip =
            sizes[CLIP] ? (float)short_decimal(draw_between(made, 0.5, 0.9)) : 0;
    }
}

static void measure_lstm(const op_call *call, int64_t *values) {
    const karat_shape *x = &call->inputs[LSTM_X].shape;
    const float scale = call->inputs[LSTM_CELL].quantization.scale;
    values[BATCHES] = (int64_t)x->sizes[call->params.time_major];
    values[STEPS] = (int64_t)x->sizes[!call->params.time_major];
    values[FEATURES] = (int64_t)x->sizes[2];
    values[UNITS] = (int64_t)call->output.shape.sizes[2];
    values[CLIP] = call->params.cell_clip > 0;
    if (call_is_fixed(call)) {
        values[CELL_SCALE] = scale == 0x1p-11F   ? 0
                             : scale == 0x1p-12F ? 1
                             : scale < 0x1p-12F  ? 2
                                                 : 3;
    }
}

static void fill_lstm(draft *made) {
    karat_tensor *in = made->call.inputs;
    fill_span(made, &in[LSTM_X], draw_span(made, 2));
    fill_span(made, &in[LSTM_HIDDEN], (span){-draw_between(made, 0.45, 0.6), 0.7});
    made->call.output.quantization = in[LSTM_HIDDEN].quantization;
    fill_around_zero(made, &in[LSTM_CELL], 1.9, false);
    for (size_t i = LSTM_WEIGHTS; i < LSTM_BIASES; i++) {
        const karat_tensor *x = &in[i < LSTM_RECURRENT ? LSTM_X : LSTM_HIDDEN];
        const double size = draw_between(made, 0.8, 2.5);
        fill_around_zero(made, &in[i], weight_reach(x, in[i].shape.sizes[1], size), true);
    }
    for (size_t gate = 0; gate < KARAT_GATES; gate++) {
        fill_bias(made, &in[LSTM_BIASES + gate], &in[LSTM_X], &in[LSTM_WEIGHTS + gate]);
    }
}

static void lay_out_svdf(draft *made) {
    op_call *call = &made->call;
    karat_tensor *in = call->inputs;
    const size_t *sizes = made->chosen;
    if (!draft_holds(made, "rank")) {
        call->params.rank = (int32_t)sizes[FILTER_RANK];
    }
    const size_t filters = sizes[UNITS] * (size_t)call->params.rank;
    in[SVDF_X] = matrix(made->signature->x, sizes[BATCHES], sizes[FEATURES]);
    in[SVDF_STATE] = matrix(made->signature->other, sizes[BATCHES], filters * sizes[MEMORY]);
    in[SVDF_FEATURE] =
        symmetric(made, matrix(made->signature->x, filters, sizes[FEATURES]), 0x1p-7F);
    in[SVDF_TIME] =
        symmetric(made, matrix(made->signature->other, filters, sizes[MEMORY]), 0x1p-7F);
    in[SVDF_BIAS] =
        (karat_tensor){is_float(made) ? KARAT_FLOAT32 : KARAT_INT32, .shape = {1, {sizes[UNITS]}}};
    call->input_count = SVDF_BIAS + (sizes[BIAS] == 0);
}

static void measure_svdf(const op_call *call, int64_t *values) {
    values[BATCHES] = (int64_t)call->output.shape.sizes[0];
    values[FEATURES] = (int64_t)call->inputs[SVDF_X].shape.sizes[1];
    values[UNITS] = (int64_t)call->output.shape.sizes[1];
    values[MEMORY] = (int64_t)call->inputs[SVDF_TIME].shape.sizes[1];
    values[FILTER_RANK] = call->params.rank;
    values[BIAS] = call->input_count <= SVDF_BIAS;
}

/* Some features pass the state's range, and some outputs that of the output or the activation. */
static void fill_svdf(draft *made) {
    op_call *call = &made->call;
    karat_tensor *in = call->inputs;
    const size_t terms = (size_t)call->params.rank * in[SVDF_TIME].shape.sizes[1];
    const double size = call->params.activation == KARAT_ACTIVATION_RELU6 ? 4 : 1;
    fill_span(made, &in[SVDF_X], draw_span(made, 2));
    fill_span(made, &in[SVDF_STATE], (span){-draw_between(made, 1.2, 1.7), 2.1});
    fill_around_zero(made, &in[SVDF_FEATURE],
                     weight_reach(&in[SVDF_X], in[SVDF_X].shape.sizes[1], 1.1), true);
    const double reach = weight_reach(&in[SVDF_STATE], terms, size);
    /* Products of two int16 must leave room in 32 bits for their sum. */
    const double headroom = in[SVDF_TIME].dtype == KARAT_INT16 ? (double)terms : 1;
    in[SVDF_TIME] = symmetric(
        made, in[SVDF_TIME],
        (float)short_decimal(reach * headroom / (double)karat_dtype_highest(in[SVDF_TIME].dtype)));
    fill_around_zero(made, &in[SVDF_TIME], reach, false);
    fill_bias(made, &in[SVDF_BIAS], &in[SVDF_STATE], &in[SVDF_TIME]);
    cover_span(made, &call->output, (span){-draw_between(made, 1.4, 1.9) * size, 2.2 * size});
}

static bool svdf_in_tflite_micro(const op_call *call) {
    return !call_is_fixed(call) ||
           (call->input_count > SVDF_BIAS && call->params.activation == KARAT_ACTIVATION_NONE);
}

static const generator lstm = {
    .signatures = signatures,
    .recipes = {recipes},
    .features = {lstm_features},
    .measure = measure_lstm,
    .lay_out = lay_out_lstm,
    .fill = fill_lstm,
};

static const generator svdf = {
    .signatures = signatures,
    .recipes = {recipes},
    .features = {svdf_features},
    .measure = measure_svdf,
    .lay_out = lay_out_svdf,
    .fill = fill_svdf,
    .in_tflite_micro = svdf_in_tflite_micro,
};

const op_generator recurrent_generators[] = {
    {OP_LSTM, &lstm, "float32 int8 int16 int8_single_rounding", "float32 int8 int16"},
    {OP_SVDF, &svdf, "float32 int8 int8_int16_state int8_single_rounding",
     "float32 int8 int8_int16_state"},
    {0},
};
