/* The cases of the extrema and their places. */
#include "ops/recipes.h"

#include "ops/extrema/search.h"
#include <math.h>

/* clang-format off */
static const recipe recipes[] = {
    {"one_sign", "saturation: every value lies on the far side of 0, so that a start of 0 shows",
     NEGATIVE, .params = "rank=2 rows=6 length=5"},
    {"ties", "special_value: the extreme value occurs several times",
     TIES, .params = "rank=2 rows=12 length=9"},
    {"special", "special_value: NaN is passed over, but for a search that starts from one",
     SPECIAL, FOR_FLOATS, .params = "rank=2 rows=12 length=3"},
    {"rows", "tail: outputs around a multiple of the vector width, and more than 8 bits count",
     .params = "rank=2 length=3", .each = "rows=257,67,31"},
    {0},
};
/* clang-format on */

static void lay_out_arg(draft *made) {
    lay_out_elementwise(made);
    settle_axis(made, &made->call.inputs[0].shape);
}

static void measure_arg(const op_call *call, int64_t *values) {
    measure_shape(&call->inputs[0].shape, values);
    values[AXIS] = measure_axis(call);
}

/* Among many terms the extreme would always be the range's end, so most keep away from it. */
static void fill(draft *made) {
    karat_tensor *x = &made->call.inputs[0];
    const double side = seeks_lowest(&made->call) ? -1 : 1;
    const size_t count = tensor_count(x);
    const size_t depth = resolve_parameters(&made->call, made->memory).depth;
    fill_span(made, x, draw_span(made, 4));
    const bool is_float = karat_dtype_is_float(x->dtype);
    const double lowest = is_float ? -4 : (double)karat_dtype_lowest(x->dtype);
    const double half = is_float ? 4 : ((double)karat_dtype_highest(x->dtype) - lowest) / 2;
    for (size_t i = 0; i < count; i++) {
        /* From -1 at the far end to 1 at the extreme one. The last term wins, if one can. */
        double place = draw_between(made, -1, rng_below(&made->source, depth) < 3 ? 1 : -0.3);
        place = i + 1 == count ? 1 : made->values == NEGATIVE ? (place - 1.1) / 2.1 : place;
        place = made->values == TIES ? round(place) : place;
        const double stored = lowest + half * (1 + side * place);
        tensor_set(x, i,
                   is_float ? short_decimal(stored) : (double)nearest_stored(stored, x->dtype));
    }
    for (size_t i = 0; made->values == SPECIAL && is_float && i < count; i += 4) {
        tensor_set(x, i, special_value(x->dtype, (i / 4 + made->part) % 4));
    }
    if (!call_has(&made->call, GIVES_INDICES)) {
        made->call.output.quantization = x->quantization;
    }
}

static const generator extrema = {
    .recipes = {recipes, length_recipes},
    .features = {shape_features, reduction_features},
    .measure = measure_axes,
    .lay_out = lay_out_axes,
    .fill = fill,
    .keeps_quantization = true,
};

static const generator places = {
    .y_dtype = "int32",
    .recipes = {recipes, length_recipes},
    .features = {shape_features, axis_features},
    .measure = measure_arg,
    .lay_out = lay_out_arg,
    .fill = fill,
};

const op_generator extrema_generators[] = {
    {OP_REDUCE_MAX, &extrema, FEW_SIGNATURES " bool", "float32 int8"},
    {OP_REDUCE_MIN, &extrema, FEW_SIGNATURES " bool", "float32 int8 bool"},
    {OP_ARG_MAX, &places, "float32 int8 int16 uint8 float16 int32_to_int64", "float32 int8"},
    {OP_ARG_MIN, &places, "float32 int8 int16 uint8 float16 int32_to_int64", "float32 int8"},
    {0},
};
