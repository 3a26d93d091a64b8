/* The cases of cumsum and add_n. */
#include "ops/recipes.h"

enum { PIECES = AXIS + 1 };

/* clang-format off */
static const feature features[MOST_OWN_FEATURES] = {[PIECES] = {"pieces", .sizes = piece_counts}};

static const recipe recipes[] = {
    {"ties", "rounding: sums of both signs that lie halfway between two outputs",
     TIES, FOR_QUANTIZED, .params = "rank=2 rows=4 length=40"},
    {"near_ties", "rounding: sums as close to halfway as the scales allow",
     NEAR_TIES, FOR_QUANTIZED, .params = "rank=2 rows=4 length=40"},
    {"special", "special_value: NaN and infinities reach only the sums that have them",
     SPECIAL, FOR_FLOATS, .params = "rank=2 rows=9 length=5"},
    {"wide", "index: more elements than 16 bits count",
     .params = "rank=2 rows=2 axis=0", .each = "length=32769", .ops = "cumsum"},
    {0},
};
/* clang-format on */

/* The oracle's work on a running sum grows with the square of its length. */
enum { LONGEST_RUN = 300 };

static void lay_out(draft *made) {
    op_call *call = &made->call;
    karat_shape shape = draw_shape(made);
    call->input_count = KARAT_MIN(made->chosen[PIECES], (size_t)OP_MAX_INPUTS);
    if (call->op->id == OP_CUMSUM) {
        const size_t axis = settle_axis(made, &shape);
        shape.sizes[axis] = KARAT_MIN(shape.sizes[axis], (size_t)LONGEST_RUN);
        call->input_count = 1;
    } else if (made->chosen[LENGTH] > LONG_COUNT && !draft_holds(made, "pieces")) {
        call->input_count = 2;
    }
    for (size_t i = 0; i < call->input_count; i++) {
        call->inputs[i] = (karat_tensor){.dtype = made->signature->x, .shape = shape};
    }
}

static void measure(const op_call *call, int64_t *values) {
    measure_shape(&call->output.shape, values);
    if (call->op->id == OP_CUMSUM) {
        values[AXIS] = measure_axis(call);
    } else {
        values[PIECES] = (int64_t)call->input_count;
    }
}

/* Values around 0 keep the fixed form's sums, which wrap at 4096 steps, in its range. */
static void fill(draft *made) {
    op_call *call = &made->call;
    const span reals = draw_span(made, 4);
    for (size_t i = 0; i < call->input_count; i++) {
        karat_tensor *x = &call->inputs[i];
        fill_span(made, x, reals);
        if (made->values == TIES) {
            snap_scale(x);
        }
        if (x->dtype == KARAT_INT8 && (made->values != SPREAD || call->op->id == OP_CUMSUM)) {
            fill_near_zero(made, x,
                           call->inputs[0].shape.rank > 0 && made->chosen[LENGTH] > 16 ? 60 : 200);
        }
        plant_specials(made, x, 8, i);
    }
    fit_output_at_ratio(made, made->values == TIES ? 2 : made->values == NEAR_TIES ? 6 : 0);
}

static bool in_tflite_micro(const op_call *call) {
    return call->op->id == OP_CUMSUM || call->input_count > 1;
}

static const generator sums = {
    .recipes = {recipes, length_recipes},
    .features = {shape_features, axis_features, features},
    .measure = measure,
    .lay_out = lay_out,
    .fill = fill,
    .in_tflite_micro = in_tflite_micro,
};

const op_generator accumulate_generators[] = {
    {OP_CUMSUM, &sums, FEW_SIGNATURES AND_RULES, "float32 int8"},
    {OP_ADD_N, &sums, FEW_SIGNATURES AND_RULES, "float32 int8"},
    {0},
};
