/* The kernels that only compiled models run: each is reached, and gives the oracle's bits. */
#include "compile/batch.h"
#include "compile/builder.h"
#include "support/shell.h"

static void add_model(batch *all, builder *made, size_t y) {
    cr_assert_neq(y, NO_TENSOR);
    add_output(made, y);
    batch_add(all, pool_format(&test_memory, "model_%zu", all->count), made->model,
              random_inputs(&made->model, 1, all->count), 1, NULL);
}

/* Each output may overlap its input, at the lead that its planner gave. */
static void add_chain(batch *all, uint64_t seed) {
    static const op_id ops[] = {OP_CONV2D, OP_CONV2D, OP_DEPTHWISE_CONV2D, OP_TRANSPOSE_CONV2D,
                                OP_FULLY_CONNECTED};
    enum { LAYERS = 4 };
    builder made = builder_start(seed, seed % 6 == 5 ? KARAT_FLOAT32 : KARAT_INT8);
    rng *random = &made.random;
    const size_t batches = 1 + rng_below(random, 2);
    const size_t height = 1 + rng_below(random, 9);
    const size_t width = 1 + rng_below(random, 9);
    size_t x =
        add_tensor(&made, GRAPH_INPUT, SHAPE(batches, height, width, 1 + rng_below(random, 24)));
    for (size_t i = 0; i < LAYERS; i++) {
        layer_recipe recipe = {.op = ops[(seed + i) % COUNT_OF(ops)],
                               .padding = KARAT_PADDING_SAME};
        recipe.outputs = 1 + rng_below(random, recipe.op == OP_DEPTHWISE_CONV2D ? 2 : 13);
        recipe.window = rng_one_in(random, 2) ? 3 : 1 + rng_below(random, 4);
        recipe.stride = (int32_t)rng_between(random, 1, 2);
        recipe.activation = (karat_activation)rng_below(random, 3);
        const size_t y = add_layer(&made, x, recipe);
        x = y == NO_TENSOR ? x : y; /* too large */
    }
    add_model(all, &made, x);
}

/* Weights of one sign and size, on inputs at one end, bring a sum to the edge of its 24 bits. */
static void add_extreme_row(batch *all, size_t rows, size_t depth, int8_t weight, int8_t input) {
    builder made = builder_start(depth, KARAT_INT8);
    const size_t x = add_tensor(&made, GRAPH_INPUT, SHAPE(rows, 1, 1, depth));
    const size_t y = add_layer(&made, x, (layer_recipe){.op = OP_FULLY_CONNECTED, .outputs = 5});
    cr_assert_neq(y, NO_TENSOR);
    graph_call *call = &made.model.calls[0];
    karat_fill_s8((int8_t *)made.model.tensors[call->inputs[1]].value.data, weight, 5 * depth);
    const float scale = value_of(&made, y).quantization.scale * 64;
    made.model.tensors[y].value.quantization.scale = call->call.output.quantization.scale = scale;
    add_output(&made, y);
    const void **inputs = random_inputs(&made.model, 1, depth);
    karat_fill_s8((int8_t *)inputs[x], input, rows * depth);
    batch_add(all, pool_format(&test_memory, "model_%zu", all->count), made.model, inputs, 1, NULL);
}

static void add_dense(batch *all, size_t rows, size_t depth, size_t outputs) {
    builder made = builder_start(depth, KARAT_INT8);
    const size_t x = add_tensor(&made, GRAPH_INPUT, SHAPE(rows, 1, 1, depth));
    add_model(all, &made,
              add_layer(&made, x, (layer_recipe){.op = OP_FULLY_CONNECTED, .outputs = outputs}));
}

static void check_layers(const machine *where, const char *const *kernels, size_t count) {
    batch all = {0};
    for (uint64_t seed = 0; seed < 60; seed++) {
        add_chain(&all, seed);
    }
    for (size_t depth = 4; depth < 44; depth += 3) {
        add_dense(&all, 1 + depth % 2, depth, 1 + depth % 7);
    }
    add_dense(&all, 2, 1538, 37);
    for (size_t depth = 514; depth <= 518; depth += 2) {
        add_extreme_row(&all, 1, depth, 127, -128);
        add_extreme_row(&all, 3, depth, -127, -128);
        add_extreme_row(&all, 1, depth, -128, 127);
    }
    batch_check(&all, where, "-O1");
    for (size_t i = 0; i < count; i++) {
        cr_expect_eq(shell("grep -rqw --include='model_*.c' karat_%s .", kernels[i]).status, 0,
                     "no model ran %s", kernels[i]);
    }
}

Test(compiled_layers, on_a_cortex_m4, .timeout = 120) {
    static const char *const kernels[] = {
        "conv_packed_s8_armv7em",   "dense_packed_s8_armv7em",
        "dense_parts_s8_armv7em",   "transposed_packed_s8_armv7em",
        "depthwise_3x3_s8_armv7em", "depthwise_s8_armv7em",
        "conv_f32_armv7em",         "depthwise_f32_armv7em"};
    check_layers(&m4_gcc, kernels, COUNT_OF(kernels));
}

Test(compiled_layers, on_a_cortex_m0plus, .timeout = 120) {
    static const char *const kernels[] = {"conv_packed_s8_portable", "depthwise_s8_portable"};
    check_layers(&m0plus_gcc, kernels, COUNT_OF(kernels));
}
