/* The cases of nll_loss. */
#include "ops/recipes.h"

#include <math.h>

enum { SAMPLES, CLASSES };

/* clang-format off */
static const signature signatures[] = {
    {"float32_int64_target", KARAT_FLOAT32, KARAT_INT64, .y = KARAT_FLOAT32},
    {0},
};

static const feature features[MOST_OWN_FEATURES] = {
    [SAMPLES] = {"rows", .sizes = remainders},
    [CLASSES] = {"classes", .sizes = few_remainders},
};

static const recipe recipes[] = {
    {"special", "mask: -inf and NaN in the classes that are not the target",
     SPECIAL, .suits = FOR_FLOATS},
    {"square", "layout: a square, where the wrong axis does not crash",
     .params = "classes=13", .each = "rows=13"},
    {"tail", "tail: rows around a multiple of the vector width", .each = "rows=67,31,64,33"},
    {"classes", "index: a target past what 8 or 16 bits hold",
     .params = "rows=1", .each = "classes=65537,257"},
    {"rows", "index: more rows than 8 or 16 bits count",
     .params = "classes=2 reduction=none", .each = "rows=257,65537"},
    {0},
};
/* clang-format on */

static void lay_out(draft *made) {
    const size_t rows = made->chosen[SAMPLES];
    op_call *call = &made->call;
    call->inputs[0] =
        (karat_tensor){made->signature->x, .shape = {2, {rows, made->chosen[CLASSES]}}};
    call->inputs[1] = (karat_tensor){made->signature->other, .shape = {1, {rows}}};
    call->input_count = 2;
}

static void measure(const op_call *call, int64_t *values) {
    values[SAMPLES] = (int64_t)call->inputs[0].shape.sizes[0];
    values[CLASSES] = (int64_t)call->inputs[0].shape.sizes[1];
}

static void fill_loss(draft *made) {
    karat_tensor *x = &made->call.inputs[0];
    karat_tensor *target = &made->call.inputs[1];
    const size_t rows = x->shape.sizes[0];
    const size_t classes = x->shape.sizes[1];
    fill_span(made, x, (span){-draw_between(made, 4, 9), -0.05});
    tensor_allocate(target, made->memory);
    for (size_t row = 0; row < rows; row++) {
        const size_t chosen = row + 1 == rows ? classes - 1 : rng_below(&made->source, classes);
        tensor_set_integer(target, row, (int64_t)chosen);
        if (made->values == SPECIAL && classes > 1 && karat_dtype_is_float(x->dtype)) {
            tensor_set(x, row * classes + (chosen + 1) % classes, row % 2 == 0 ? -INFINITY : NAN);
        }
    }
    fit_output(made);
}

static const generator losses = {
    .signatures = signatures,
    .other_dtype = "int32",
    .recipes = {recipes},
    .features = {features},
    .measure = measure,
    .lay_out = lay_out,
    .fill = fill_loss,
};

const op_generator loss_generators[] = {
    {OP_NLL_LOSS, &losses, "float32 float32_int64_target float16 int8 bfloat16 uint8 int16", NULL},
    {0},
};
