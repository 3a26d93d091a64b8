/* The cases of l2_normalize. */
#include "ops/recipes.h"

/* clang-format off */
static const signature signatures[] = {
    {"int8", KARAT_INT8, .y = KARAT_INT8, .y_scale = 0x1p-7F},
    {"int16", KARAT_INT16, .y = KARAT_INT16, .y_scale = 0x1p-15F},
    {"uint8", KARAT_UINT8, .y = KARAT_UINT8, .y_scale = 0x1p-7F, 128},
    {"int8_single_rounding", KARAT_INT8, .y = KARAT_INT8, UNUSUAL, "requantize=single_rounding",
     .y_scale = 0x1p-7F},
    {0},
};

static const recipe recipes[] = {
    {"short_rows", "special_value: rows of zeros, of one value, and shorter than 1e-6",
     EXTREME, .params = "rank=2 rows=12 length=3"},
    {"special", "special_value: NaN and infinities reach their own rows only",
     SPECIAL, FOR_FLOATS, .params = "rank=2 rows=9 length=5"},
    {"rows", "index: more rows than a byte counts",
     .params = "rank=2 length=2", .each = "rows=257"},
    {0},
};
/* clang-format on */

static void fill(draft *made) {
    karat_tensor *x = &made->call.inputs[0];
    const size_t length = shape_last(&x->shape);
    fill_span(made, x, draw_span(made, 4));
    thin_out(made, x);
    for (size_t i = 0; made->values == EXTREME && i < tensor_count(x); i++) {
        const size_t row = i / length;
        const double alone = i % length == row % length ? (row % 8 < 4 ? 1 : -1) : 0;
        const double choices[] = {alone, 0, tensor_get_real(x, i) * 1e-7,
                                  tensor_get_real(x, i) / 50};
        set_real(x, i, choices[row % 4]);
    }
    plant_specials(made, x, 8, 0);
    cover_span(made, &made->call.output, (span){-1, 1});
}

static bool in_tflite_micro(const op_call *call) {
    return call->output.shape.rank >= 1 && call->output.shape.rank <= 4;
}

static const generator rows = {
    .signatures = signatures,
    .recipes = {recipes, length_recipes},
    .features = {shape_features},
    .measure = measure_elementwise,
    .lay_out = lay_out_elementwise,
    .fill = fill,
    .in_tflite_micro = in_tflite_micro,
};

const op_generator norm_generators[] = {
    {OP_L2_NORMALIZE, &rows, "float32 int8 float16 int16 uint8 int8_single_rounding",
     "float32 int8"},
    {0},
};
