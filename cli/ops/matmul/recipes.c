/* The cases of batch_matmul. */
#include "ops/recipes.h"
#include "ops/matmul/axes.h"

enum { HEIGHT, DEPTH, WIDTH, BATCHES };
enum { ONE_MATRIX, PAIRED, ONE_B, ONE_A, CROSSED };

/* clang-format off */
static const feature features[MOST_OWN_FEATURES] = {
    [HEIGHT] = {"rows", .sizes = one_or_more},
    [DEPTH] = {"depth", .sizes = remainders},
    [WIDTH] = {"columns", .sizes = remainders},
    [BATCHES] = {"batches", .kinds = {"one matrix", "a b for each a", "one b for several a",
                                      "one a for several b", "batches that broadcast both ways"}},
};

static const recipe recipes[] = {
    {"tail", "tail: a sum and a row just past a multiple of the vector width",
     .params = "rows=3 columns=67", .each = "depth=67,31"},
    {"long", "index: more terms and columns than 8 bits count",
     .params = "rows=1 columns=3", .each = "depth=257"},
    {"wide", "index: more outputs than 8 bits count",
     .params = "rows=3 depth=2", .each = "columns=257"},
    {"large", "index: offsets past 16 bits", .params = "rows=1 columns=1", .each = "depth=65537,32769"},
    {"adjoint", "geometry: one b for several a that are transposed", .with = "one b for several a",
     .params = "transpose_a=true rows=3 columns=2", .each = "depth=5"},
    {"extreme", "overflow: long runs near the ends of the range", EXTREME, FOR_QUANTIZED,
     .params = "rows=3 columns=5", .each = "depth=600"},
    {"ties", "rounding: results halfway between two outputs", TIES, FOR_QUANTIZED,
     .params = "rows=24 depth=2", .each = "columns=24"},
    {0},
};
/* clang-format on */

static void lay_out(draft *made) {
    op_call *call = &made->call;
    const size_t kind = made->chosen[BATCHES];
    const size_t many = draw_size(made, 2, 3);
    const size_t batches[][2][2] = {[PAIRED] = {{1, many}, {1, many}},
                                    [ONE_B] = {{1, many}, {1, 1}},
                                    [ONE_A] = {{1, 1}, {1, many}},
                                    [CROSSED] = {{2, 1}, {1, many}}};
    for (size_t i = 0; i < 2; i++) {
        const size_t axes = kind == CROSSED ? 2 - i : kind != ONE_MATRIX;
        karat_shape shape = {0};
        for (size_t axis = 2 - axes; axis < 2; axis++) {
            shape.sizes[shape.rank++] = batches[kind][i][axis];
        }
        shape.sizes[shape.rank + sums_last_axis(call, i)] = made->chosen[DEPTH];
        shape.sizes[shape.rank + !sums_last_axis(call, i)] = made->chosen[i == 0 ? HEIGHT : WIDTH];
        shape.rank += 2;
        call->inputs[i] = (karat_tensor){made->signature->x, .shape = shape};
    }
    call->input_count = 2;
}

static void measure(const op_call *call, int64_t *values) {
    const karat_shape *y = &call->output.shape;
    const karat_shape *a = &call->inputs[0].shape;
    const size_t batches = shape_product(y, 0, y->rank - 2);
    bool all[2];
    for (size_t i = 0; i < 2; i++) {
        const karat_shape *own = &call->inputs[i].shape;
        all[i] = shape_product(own, 0, own->rank - 2) == batches;
    }
    values[HEIGHT] = (int64_t)y->sizes[y->rank - 2];
    values[DEPTH] = (int64_t)a->sizes[a->rank - 2 + sums_last_axis(call, 0)];
    values[WIDTH] = (int64_t)y->sizes[y->rank - 1];
    values[BATCHES] = batches <= 1 ? ONE_MATRIX
                      : all[0]     ? (all[1] ? PAIRED : ONE_B)
                                   : (all[1] ? ONE_A : CROSSED);
}

static void fill(draft *made) {
    for (size_t i = 0; i < 2; i++) {
        karat_tensor *tensor = &made->call.inputs[i];
        const span reals = draw_span(made, 2);
        fill_span(made, tensor, reals);
        if (made->values == EXTREME) {
            fill_levels(made, tensor, tensor->shape.rank - (sums_last_axis(&made->call, i) ? 2 : 1),
                        reals);
        } else if (made->values == TIES) {
            snap_scale(tensor);
            fill_near_zero(made, tensor, 12);
        }
    }
    thin_out(made, &made->call.inputs[0]);
    fit_output_at_ratio(made, made->values == TIES ? 4 : 0);
}

static bool in_tflite_micro(const op_call *call) {
    return call->output.shape.rank <= 5;
}

static const generator products = {
    .recipes = {recipes},
    .features = {features},
    .measure = measure,
    .lay_out = lay_out,
    .fill = fill,
    .in_tflite_micro = in_tflite_micro,
};

const op_generator matmul_generators[] = {
    {OP_BATCH_MATMUL, &products, "float32 int8 int16 int8_single_rounding", "float32 int8 int16"},
    {0},
};
