/* What prepare refuses, and how much memory it asks for. Neither needs any data. */
#include "unit/linear_layer.h"
#include <criterion/criterion.h>

static const float scales[8] = {1, 1, 1, 1, 1, 1, 1, 1};

/* Eight outputs from an image of 6 by 6 by 4. */
static layer int8_layer(layer_op op) {
    static const karat_shape weights[] = {[DENSE] = {2, {4, 8}},
                                          [CONV] = {4, {8, 3, 3, 4}},
                                          [DEPTHWISE] = {4, {1, 3, 3, 8}},
                                          [TRANSPOSED] = {4, {8, 3, 3, 4}}};
    layer subject = {
        .op = op,
        .params = {sizeof subject.params, .output_size = {8, 8}},
        .has_bias = true,
        .x = {KARAT_INT8, {4, {1, 6, 6, 4}}, .quantization.scale = 1},
        .weights = {KARAT_INT8, weights[op], .quantization.scale = 1},
        .bias = {KARAT_INT32, .shape = {1, {8}}},
        .y = {KARAT_INT8, .quantization.scale = 1},
    };
    cr_assert_eq(layer_infer(&subject), KARAT_OK);
    return subject;
}

static karat_status ask(const layer *subject) {
    karat_setup setup = {.struct_size = sizeof setup};
    return layer_prepare(subject, &setup);
}

/* Makes the changes to a valid layer `it`. */
#define EXPECT_STATUS(op, status, ...)                                                             \
    do {                                                                                           \
        layer it = int8_layer((layer_op)(op));                                                     \
        __VA_ARGS__;                                                                               \
        cr_expect_eq(ask(&it), status, "op %d: %s", (int)(op), karat_status_text(ask(&it)));       \
    } while (0)

Test(linear_prepare, refuses_bad_parameters_and_tensors) {
    for (int op = 0; op < LAYER_OPS; op++) {
        EXPECT_STATUS(op, KARAT_OK, it.has_bias = false);
        EXPECT_STATUS(op, KARAT_ERROR_STRUCT_SIZE, it.params.struct_size = 4);
        EXPECT_STATUS(op, KARAT_ERROR_PARAMETER, it.params.activation = 4);
        EXPECT_STATUS(op, KARAT_ERROR_PARAMETER, it.params.requantize = -1);
        EXPECT_STATUS(op, KARAT_ERROR_RANK, it.weights.shape.rank = 1);
        EXPECT_STATUS(op, KARAT_ERROR_OUTPUT_SHAPE, it.y.shape.sizes[0]++);
        EXPECT_STATUS(op, KARAT_ERROR_BIAS_SHAPE, it.bias.shape.sizes[0] = 7);
        EXPECT_STATUS(op, KARAT_ERROR_BIAS_SHAPE, it.bias.shape = (karat_shape){2, {2, 4}});
        EXPECT_STATUS(op, KARAT_ERROR_TOO_LARGE, it.x.shape.sizes[0] = SIZE_MAX / 2);
        EXPECT_STATUS(op, KARAT_ERROR_PER_CHANNEL, it.x.quantization.scales = scales);
        EXPECT_STATUS(op, KARAT_ERROR_PER_CHANNEL,
                      it.weights.quantization = (karat_quantization){.scales = scales, .axis = -2});
    }
}

Test(linear_prepare, refuses_null) {
    const layer it = int8_layer(CONV);
    karat_setup setup = {.struct_size = sizeof setup};
    cr_expect_eq(karat_conv2d_prepare(NULL, &it.x, &it.weights, NULL, &it.y, &setup),
                 KARAT_ERROR_NULL);
    cr_expect_eq(karat_conv2d_prepare(&it.params, NULL, &it.weights, NULL, &it.y, &setup),
                 KARAT_ERROR_NULL);
    cr_expect_eq(karat_conv2d_prepare(&it.params, &it.x, NULL, NULL, &it.y, &setup),
                 KARAT_ERROR_NULL);
    cr_expect_eq(karat_conv2d_prepare(&it.params, &it.x, &it.weights, NULL, NULL, &setup),
                 KARAT_ERROR_NULL);
    cr_expect_eq(karat_conv2d_shape(&it.params, &it.x.shape, &it.weights.shape, NULL),
                 KARAT_ERROR_NULL);
    cr_expect_eq(layer_prepare(&it, NULL), KARAT_ERROR_NULL);

    char memory[1 << 13];
    setup.memory = memory;
    setup.memory_bytes = sizeof memory;
    cr_expect_eq(layer_prepare(&it, &setup), KARAT_ERROR_NULL, "the weights have no data");
}

Test(linear_prepare, reads_no_missing_weights_ahead_of_time) {
    static char memory[1 << 13];
    for (int i = 0; i < 2 * LAYER_OPS; i++) {
        layer it = int8_layer((layer_op)(i / 2));
        it.y.quantization.scale = 100;
        karat_setup setup = {.struct_size = sizeof setup,
                             .flags = KARAT_AHEAD_OF_TIME,
                             .max_isa = i % 2 == 0 ? KARAT_ISA_ARMV7EM : KARAT_ISA_PORTABLE};
        cr_expect_eq(layer_prepare(&it, &setup), KARAT_OK);
        setup.memory = memory;
        setup.memory_bytes = sizeof memory;
        cr_expect_eq(layer_prepare(&it, &setup), KARAT_ERROR_NULL);
    }
}

Test(linear_prepare, refuses_shapes_that_do_not_fit) {
    EXPECT_STATUS(DENSE, KARAT_ERROR_SHAPE, it.weights.shape.sizes[0] = 5);
    EXPECT_STATUS(DENSE, KARAT_ERROR_SHAPE, it.weights.shape.sizes[0] = 0);
    EXPECT_STATUS(DENSE, KARAT_ERROR_SHAPE, it.weights.shape.sizes[0] = 2, it.keep_dims = true);
    EXPECT_STATUS(CONV, KARAT_ERROR_GROUPS, it.weights.shape.sizes[3] = 3);
    EXPECT_STATUS(CONV, KARAT_ERROR_GROUPS, it.x.shape.sizes[3] = 12);
    EXPECT_STATUS(CONV, KARAT_ERROR_WINDOW, it.params.window.stride[1] = -1);
    EXPECT_STATUS(CONV, KARAT_ERROR_WINDOW_FIT, it.params.window.dilation[0] = 3);
    EXPECT_STATUS(DEPTHWISE, KARAT_ERROR_SHAPE, it.weights.shape.sizes[0] = 2);
    EXPECT_STATUS(DEPTHWISE, KARAT_ERROR_GROUPS, it.x.shape.sizes[3] = 3);
    EXPECT_STATUS(TRANSPOSED, KARAT_ERROR_OUTPUT_SIZE, it.params.output_size[1] = 9);
    EXPECT_STATUS(TRANSPOSED, KARAT_ERROR_OUTPUT_SIZE, it.params.output_size[0] = -8);
    EXPECT_STATUS(TRANSPOSED, KARAT_ERROR_WINDOW, it.params.window.dilation[0] = 2);
}

Test(linear_prepare, refuses_factors_out_of_range) {
    static const int32_t values[] = {1, -1, 31};

    EXPECT_STATUS(DENSE, KARAT_ERROR_MULTIPLIER, it.y.quantization.scale = 0x1p-30F);
    EXPECT_STATUS(DENSE, KARAT_OK, it.y.quantization.scale = 0x1p-29F);
    EXPECT_STATUS(DENSE, KARAT_ERROR_MULTIPLIER, it.y.quantization.scale = 0x1p-14F,
                  it.x.dtype = KARAT_INT16, it.has_bias = false);
    EXPECT_STATUS(DENSE, KARAT_ERROR_MULTIPLIER, it.y.quantization.scale = 0x1p-130F,
                  it.params.requantize = KARAT_REQUANTIZE_FLOAT32);
    const karat_multipliers wrong[] = {{values, 1, NULL, 0},
                                       {values + 1, 1, values, 1},
                                       {values, 1, values + 2, 1},
                                       {values, 1, values, 2}};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        EXPECT_STATUS(CONV, KARAT_ERROR_MULTIPLIER, it.params.multipliers = wrong[i]);
    }
}

Test(linear_prepare, typed_prepares_take_their_own_dtype_alone) {
    for (int op = 0; op < LAYER_OPS; op++) {
        EXPECT_STATUS(op, KARAT_OK, it.entry = ONLY_S8);
        EXPECT_STATUS(op, KARAT_OK, it.entry = ONLY_S16, it.x.dtype = it.y.dtype = KARAT_INT16);
        EXPECT_STATUS(op, KARAT_ERROR_DTYPE, it.entry = ONLY_S16);
        EXPECT_STATUS(op, KARAT_ERROR_DTYPE, it.entry = ONLY_F32);
        EXPECT_STATUS(op, KARAT_ERROR_REQUANTIZE, it.entry = ONLY_S8,
                      it.params.requantize = KARAT_REQUANTIZE_FLOAT32);
        EXPECT_STATUS(op, KARAT_ERROR_BIAS_DTYPE, it.entry = ONLY_S8,
                      it.bias.dtype = KARAT_FLOAT32);
        EXPECT_STATUS(op, KARAT_ERROR_BIAS_QUANTIZATION, it.entry = ONLY_S8,
                      it.bias.quantization.scale = 2);
    }
}

static karat_setup sizes_for(layer subject, size_t batch, size_t height) {
    subject.x.shape.sizes[0] = batch;
    subject.x.shape.sizes[1] = height;
    subject.params.output_size[0] = (int32_t)(height + subject.weights.shape.sizes[1] - 1);
    karat_setup setup = {.struct_size = sizeof setup, .threads = 4};
    cr_assert_eq(layer_infer(&subject), KARAT_OK);
    cr_assert_eq(layer_prepare(&subject, &setup), KARAT_OK);
    return setup;
}

Test(linear_prepare, memory_does_not_grow_with_the_batch_or_the_height) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        rng source = rng_for(seed, "memory");
        layer subject =
            layer_draw(&source, (layer_op)(seed % TRANSPOSED), (layer_form)(seed % LAYER_FORMS));
        const size_t height =
            subject.op == DENSE ? subject.x.shape.sizes[1] : subject.x.shape.sizes[1] + 24;
        const karat_setup small = sizes_for(subject, 2, height);
        const karat_setup large =
            sizes_for(subject, 500, subject.op == DENSE ? height : height + 6000);
        cr_assert_eq(large.scratch_bytes, small.scratch_bytes, "seed %d", (int)seed);
        cr_assert_eq(large.plan_bytes, small.plan_bytes, "seed %d", (int)seed);
    }
}

Test(linear_prepare, a_plan_is_at_most_twice_the_weights_and_a_little_per_channel) {
    layer subject = int8_layer(CONV);
    subject.x.shape.sizes[3] = 128;
    subject.weights.shape = (karat_shape){4, {256, 3, 3, 128}};
    subject.has_bias = false;
    const size_t limit = 2 * karat_tensor_bytes(&subject.weights) + 12 * 256 + 2048;
    cr_expect_leq(sizes_for(subject, 1, 6).plan_bytes, limit);
    subject.x = (karat_tensor){.shape = subject.x.shape};
    cr_expect_leq(sizes_for(subject, 1, 6).plan_bytes, limit, "with float activations");

    subject.op = DEPTHWISE;
    subject.weights.shape = (karat_shape){4, {1, 6, 6, 128}};
    cr_expect_leq(sizes_for(subject, 1, 6).plan_bytes,
                  2 * karat_tensor_bytes(&subject.weights) + 12 * 128 + 2048, "depthwise");
}
