/* The cases of the ops that reduce some axes. */
#include "ops/recipes.h"

enum { AXES = SHAPE_FEATURE_COUNT };
enum { OVER_LAST, OVER_FIRST, OVER_IMAGE, OVER_ALL, OVER_OTHERS };

/* clang-format off */
/* A quantized sum usually takes the fixed form, which has to be asked for. */
static const signature signatures[] = {
    {"int8", KARAT_INT8, .y = KARAT_INT8, .params = "arithmetic=integer", .ops = "sum"},
    {"int16", KARAT_INT16, .y = KARAT_INT16, .params = "arithmetic=integer", .ops = "sum"},
    {"uint8", KARAT_UINT8, .y = KARAT_UINT8, .params = "arithmetic=integer", .ops = "sum"},
    {"int8_single_rounding", KARAT_INT8, .y = KARAT_INT8, UNUSUAL,
     .params = "arithmetic=integer requantize=single_rounding", .ops = "sum"},
    {0},
};

const feature reduction_features[MOST_OWN_FEATURES] = {
    [AXES] = {"axes", .kinds = {"the last axis reduced", "the first axis reduced",
                                "height and width reduced", "all axes reduced",
                                "other axes reduced"}},
};

static const recipe recipes[] = {
    {"ties", "rounding: sums of both signs that lie halfway between two outputs",
     TIES, FOR_QUANTIZED, .params = "rank=2 rows=4 length=80 axes=[0]"},
    {"near_ties", "rounding: ties where the count is no power of two",
     NEAR_TIES, FOR_QUANTIZED, .params = "rank=2 rows=6 length=120 axes=[0]"},
    {"one_scale", "rounding: the output has the input's quantization",
     ONE_SCALE, FOR_QUANTIZED, .params = "rank=2 rows=6 length=60 axes=[0]"},
    {"long_runs", "overflow: hundreds of values near the extremes, all of one sign",
     EXTREME, .params = "rank=2 rows=5 length=600"},
    {"special", "special_value: NaN and infinities reach their own sums only",
     SPECIAL, FOR_FLOATS, .params = "rank=2 rows=9 length=5"},
    {"tail_kept", "tail: outputs around a multiple of the vector width",
     .params = "rank=2 rows=3 axes=[0]", .each = "length=67,31"},
    {"outputs", "index: more outputs than 8 or 16 bits count",
     .params = "rank=2 rows=2 axes=[0]", .each = "length=257,65537"},
    {0},
};
/* clang-format on */

static void draw_axes(draft *made, size_t rank) {
    op_list *axes = &made->call.params.axes;
    const size_t kind = made->chosen[AXES];
    axes->count = kind == OVER_ALL && rng_one_in(&made->source, 2) ? -1 : 0;
    for (size_t axis = 0; axes->count >= 0 && axis < rank; axis++) {
        const bool reduced[] = {[OVER_LAST] = axis + 1 == rank,
                                [OVER_FIRST] = axis == 0,
                                [OVER_IMAGE] = axis == 1 || axis == 2,
                                [OVER_ALL] = true,
                                [OVER_OTHERS] = rng_one_in(&made->source, 2)};
        if (reduced[kind] || (axes->count == 0 && axis + 1 == rank)) {
            axes->values[axes->count++] =
                (int32_t)(rng_one_in(&made->source, 4) ? axis - rank : axis);
        }
    }
}

void lay_out_axes(draft *made) {
    const op_list *axes = &made->call.params.axes;
    karat_shape *shape = &made->call.inputs[0].shape;
    lay_out_elementwise(made);
    if (!draft_holds(made, "axes")) {
        set_rank(made, shape,
                 made->chosen[AXES] == OVER_IMAGE ? 4 : KARAT_MAX(shape->rank, (size_t)1));
        draw_axes(made, shape->rank);
    }
    for (int32_t i = 0; i < axes->count; i++) {
        const int64_t axis = axes->values[i];
        set_rank(made, shape, KARAT_MAX(shape->rank, (size_t)(axis < 0 ? -axis : axis + 1)));
    }
}

void measure_axes(const op_call *call, int64_t *values) {
    SCOPED pool scratch = {0};
    const resolved params = resolve_parameters(call, &scratch);
    const size_t rank = call->inputs[0].shape.rank;
    unsigned reduced = 0;
    for (size_t axis = 0; axis < rank; axis++) {
        reduced |= (unsigned)params.reduced[axis] << axis;
    }
    measure_shape(&call->inputs[0].shape, values);
    values[AXES] = reduced + 1 == 1U << rank     ? OVER_ALL
                   : 2 * reduced == 1U << rank   ? OVER_LAST
                   : reduced == 1                ? OVER_FIRST
                   : reduced == 0x6 && rank == 4 ? OVER_IMAGE
                                                 : OVER_OTHERS;
}

static void fill(draft *made) {
    karat_tensor *x = &made->call.inputs[0];
    const value_kind kind = made->values;
    const span reals = draw_span(made, 4);
    fill_span(made, x, reals);
    thin_out(made, x);
    if (kind == EXTREME) {
        fill_levels(made, x, 0, reals);
    }
    plant_specials(made, x, 8, 0);
    channel_input(made, x);
    if (kind == TIES) {
        snap_scale(x);
    }
    if (kind == TIES || kind == NEAR_TIES) {
        const double ratio = kind == TIES ? 2 : 4;
        const double terms = kind == TIES ? 4 : 6;
        fit_output_at_ratio(made, call_has(&made->call, AVERAGES) ? ratio / terms : terms);
    } else if (kind == ONE_SCALE && made->signature->x == made->signature->y) {
        fit_shared_output(made);
    } else {
        fit_output(made);
    }
}

static const generator sums = {
    .signatures = signatures,
    .recipes = {recipes, length_recipes},
    .features = {shape_features, reduction_features},
    .measure = measure_axes,
    .lay_out = lay_out_axes,
    .fill = fill,
};

const op_generator reduce_generators[] = {
    {OP_SUM, &sums, UNIFORM_SIGNATURES " int8_single_rounding int8_real", "float32 int8 int16"},
    {OP_MEAN, &sums, UNIFORM_SIGNATURES AND_RULES, "float32 int8 int16"},
    {0},
};
