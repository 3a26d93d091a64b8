/* Outputs worked out by hand, on the portable kernels and on the best ones. */
#include "unit/linear_layer.h"
#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

#define FLOATS(...) ((const float[]){__VA_ARGS__})
#define BYTES(...) ((const int8_t[]){__VA_ARGS__})

static void expect_output(layer subject, const void *want) {
    subject.params.struct_size = sizeof subject.params;
    subject.has_bias = subject.bias.data != NULL;
    cr_assert_eq(layer_infer(&subject), KARAT_OK);
    for (karat_isa isa = KARAT_ISA_BEST; isa <= KARAT_ISA_PORTABLE; isa++) {
        int64_t got[32];
        const char *kernel = layer_run(&subject, (karat_setup){.max_isa = isa}, got);
        cr_assert_not_null(kernel);
        cr_assert_arr_eq(got, want, karat_tensor_bytes(&subject.y), "on %s", kernel);
    }
}

static karat_tensor floats(karat_shape shape, const float *data) {
    return (karat_tensor){.shape = shape, .data = data};
}

static karat_tensor quantized(karat_dtype dtype, karat_shape shape, float scale, const void *data) {
    return (karat_tensor){dtype, shape, {.scale = scale}, data};
}

Test(linear_values, dense_takes_both_weight_orders) {
    layer subject = {
        .x = floats((karat_shape){1, {4}}, FLOATS(1, 2, 3, 4)),
        .weights = floats((karat_shape){2, {2, 2}}, FLOATS(1, 10, 100, -1000)),
        .bias = floats((karat_shape){1, {2}}, FLOATS(0.5F, 0)),
    };
    expect_output(subject, FLOATS(201.5F, -1990, 403.5F, -3970));
    subject.transpose_weights = true;
    subject.params.activation = KARAT_ACTIVATION_RELU;
    expect_output(subject, FLOATS(21.5F, 0, 43.5F, 0));
}

Test(linear_values, a_float_sum_is_one_fused_chain_from_the_bias) {
    /* Only a fused product keeps the 2^-24, and only after the bias has cancelled the rest. */
    const layer subject = {
        .x = floats((karat_shape){1, {2}}, FLOATS(1 + 0x1p-12F, 1)),
        .weights = floats((karat_shape){2, {2, 1}}, FLOATS(1 + 0x1p-12F, 0x1p-30F)),
        .bias = floats((karat_shape){1, {1}}, FLOATS(-1 - 0x1p-11F)),
    };
    expect_output(subject, FLOATS(0x1p-24F + 0x1p-30F));
}

Test(linear_values, no_depth_leaves_the_bias) {
    const layer subject = {
        .x = floats((karat_shape){2, {2, 0}}, NULL),
        .weights = floats((karat_shape){2, {0, 2}}, NULL),
        .bias = floats((karat_shape){1, {2}}, FLOATS(3, -4)),
    };
    expect_output(subject, FLOATS(3, -4, 3, -4));
}

/* y = x / 4. */
static layer quarters(const int8_t x[5]) {
    static const int8_t one = 1;

    return (layer){
        .x = quantized(KARAT_INT8, (karat_shape){2, {5, 1}}, 1, x),
        .weights = quantized(KARAT_INT8, (karat_shape){2, {1, 1}}, 1, &one),
        .y = {KARAT_INT8, .quantization.scale = 4},
    };
}

Test(linear_values, each_rule_breaks_ties_its_own_way) {
    static const int8_t wants[][5] = {
        [KARAT_REQUANTIZE_DOUBLE_ROUNDING] = {1, 1, -1, 2, -2},
        [KARAT_REQUANTIZE_SINGLE_ROUNDING] = {0, 1, 0, 2, -1},
        [KARAT_REQUANTIZE_FLOAT32] = {0, 0, 0, 2, -2},
        [KARAT_REQUANTIZE_FLOAT64] = {0, 1, -1, 2, -2},
        [KARAT_REQUANTIZE_DEQUANTIZE] = {0, 1, -1, 2, -2},
    };
    layer subject = quarters(BYTES(1, 2, -2, 6, -6));
    for (karat_requantize rule = 0; rule <= KARAT_REQUANTIZE_DEQUANTIZE; rule++) {
        subject.params.requantize = rule;
        expect_output(subject, wants[rule]);
    }
}

Test(linear_values, given_multipliers_replace_the_scales) {
    layer subject = quarters(BYTES(1, 2, -2, 60, -60));
    subject.params.multipliers = (karat_multipliers){&(int32_t){3 << 29}, 1, &(int32_t){2}, 1};
    for (karat_requantize rule = 0; rule <= KARAT_REQUANTIZE_FLOAT64; rule++) {
        subject.params.requantize = rule;
        expect_output(subject, BYTES(3, 6, -6, 127, -128));
    }
}

Test(linear_values, channels_with_one_given_shift_keep_their_own_multipliers) {
    static const int32_t multipliers[] = {0, 1 << 30, 3 << 29};
    layer subject = {
        .params.multipliers = {multipliers, 3, &(int32_t){2}, 1},
        .x = quantized(KARAT_INT8, (karat_shape){2, {1, 1}}, 1, BYTES(10)),
        .weights = quantized(KARAT_INT8, (karat_shape){2, {1, 3}}, 1, BYTES(1, 1, 1)),
        .y = {KARAT_INT8, .quantization.scale = 1},
    };
    for (karat_requantize rule = 0; rule <= KARAT_REQUANTIZE_FLOAT64; rule++) {
        subject.params.requantize = rule;
        expect_output(subject, BYTES(0, 20, 30));
    }
}

Test(linear_values, a_bias_with_a_scale_of_its_own_keeps_its_real_value) {
    layer subject = quarters(BYTES(0, 4, 8, 12, 16));
    subject.bias = quantized(KARAT_INT32, (karat_shape){1, {1}}, 2, &(int32_t){20});
    expect_output(subject, BYTES(10, 11, 12, 13, 14));
    subject.bias = floats((karat_shape){1, {1}}, FLOATS(-40));
    expect_output(subject, BYTES(-10, -9, -8, -7, -6));
}

Test(linear_values, an_int16_sum_wraps_only_with_an_int32_bias) {
    layer subject = {
        .x = quantized(KARAT_INT16, (karat_shape){1, {1}}, 1, &(int16_t){1 << 14}),
        .weights = quantized(KARAT_INT8, (karat_shape){2, {1, 1}}, 1, BYTES(64)),
        .bias = {KARAT_INT32, {1, {1}}, .data = &(int32_t){INT32_MAX}},
        .y = {KARAT_INT16, .quantization.scale = 0x1p20F},
    };
    expect_output(subject, &(int16_t){-2047});
    subject.bias = (karat_tensor){KARAT_INT64, {1, {1}}, .data = &(int64_t){INT32_MAX}};
    expect_output(subject, &(int16_t){2049});
}

Test(linear_values, a_64_bit_sum_wraps_on_every_path) {
    const layer subject = {
        .x = quantized(KARAT_INT16, (karat_shape){2, {2, 1}}, 1, (const int16_t[]){5, 6}),
        .weights = quantized(KARAT_INT8, (karat_shape){2, {1, 1}}, 1, BYTES(1)),
        .bias = {KARAT_INT64, {1, {1}}, .data = &(int64_t){INT64_MAX - 5}},
        .y = {KARAT_INT16, .quantization.scale = 4},
    };
    expect_output(subject, (const int16_t[]){INT16_MAX, INT16_MIN});
}

Test(linear_values, float_activations_take_int8_weights_on_either_axis) {
    layer subject = {
        .x = floats((karat_shape){1, {2}}, FLOATS(1, 2)),
        .weights = {KARAT_INT8, {2, {2, 2}}, {.scales = FLOATS(0.5F, 8)}, BYTES(1, 2, 3, -128)},
    };
    expect_output(subject, FLOATS(48.5F, -2047));
    subject.weights.quantization.axis = 1;
    expect_output(subject, FLOATS(3.5F, -2032));
}

Test(linear_values, same_padding_is_real_zero_and_its_odd_cell_goes_last) {
    layer subject = {
        .op = CONV,
        .params.window.padding = KARAT_PADDING_SAME,
        .x = quantized(KARAT_INT8, (karat_shape){4, {1, 1, 3, 1}}, 1, BYTES(-127, -126, -125)),
        .weights = quantized(KARAT_INT8, (karat_shape){4, {1, 1, 2, 1}}, 1, BYTES(1, 10)),
        .y = {KARAT_INT8, .quantization.scale = 1},
    };
    subject.x.quantization.zero_point = -128;
    expect_output(subject, BYTES(21, 32, 3));
}

Test(linear_values, groups_and_depth_multipliers_read_their_own_channel) {
    layer subject = {
        .op = CONV,
        .x = floats((karat_shape){4, {1, 1, 1, 2}}, FLOATS(1, 10)),
        .weights = floats((karat_shape){4, {4, 1, 1, 1}}, FLOATS(1, 2, 3, 4)),
    };
    expect_output(subject, FLOATS(1, 2, 30, 40));
    subject.op = DEPTHWISE;
    subject.weights.shape = (karat_shape){4, {1, 1, 1, 4}};
    expect_output(subject, FLOATS(1, 2, 30, 40));
}

Test(linear_values, a_transposed_tap_that_meets_no_input_takes_no_part) {
    const layer subject = {
        .op = TRANSPOSED,
        .params = {.window.stride = {1, 2}, .output_size = {1, 6}},
        .x = floats((karat_shape){4, {1, 1, 2, 1}}, FLOATS(1, 10)),
        .weights = floats((karat_shape){4, {1, 1, 3, 1}}, FLOATS(1, INFINITY, 3)),
    };
    expect_output(subject, FLOATS(1, INFINITY, 13, INFINITY, 30, 0));
}

static void expect_live(layer subject, karat_isa isa, float *weights, float *bias) {
    static char memory[1 << 12];
    static char scratch[1 << 20];

    karat_setup setup = {sizeof setup, KARAT_LIVE_WEIGHTS,           isa, 1,
                         memory,       .memory_bytes = sizeof memory};
    *weights = 0;
    *bias = 0;
    cr_assert_eq(layer_prepare(&subject, &setup), KARAT_OK);
    *weights = 3;
    *bias = 100;
    float y = 0;
    cr_assert_eq(karat_run(setup.plan, &subject.x.data, 1, &y, scratch, sizeof scratch), KARAT_OK);
    cr_assert_eq(y, 106, "on %s", karat_plan_kernel(setup.plan));
}

Test(linear_values, live_weights_and_biases_are_read_at_every_run) {
    for (int op = 0; op < LAYER_OPS; op++) {
        float weights = 0;
        float bias = 0;
        layer subject = {
            .op = (layer_op)op,
            .params = {sizeof subject.params, .output_size = {1, 1}},
            .has_bias = true,
            .x = floats((karat_shape){4, {1, 1, 1, 1}}, FLOATS(2)),
            .weights = floats((karat_shape){op == DENSE ? 2 : 4, {1, 1, 1, 1}}, &weights),
            .bias = floats((karat_shape){1, {1}}, &bias),
        };
        cr_assert_eq(layer_infer(&subject), KARAT_OK);
        expect_live(subject, KARAT_ISA_BEST, &weights, &bias);
        expect_live(subject, KARAT_ISA_PORTABLE, &weights, &bias);
    }
}

Test(linear_values, a_live_float16_bias_is_read_at_every_run) {
    static char memory[1 << 12];
    static char scratch[1 << 12];

    uint16_t bias = 0;
    const layer subject = {
        .params.struct_size = sizeof subject.params,
        .has_bias = true,
        .x = floats((karat_shape){1, {1}}, FLOATS(2)),
        .weights = floats((karat_shape){2, {1, 1}}, FLOATS(3)),
        .bias = {KARAT_FLOAT16, {1, {1}}, .data = &bias},
        .y.shape = {2, {1, 1}},
    };
    karat_setup setup = {sizeof setup, KARAT_LIVE_WEIGHTS, .threads = 1, memory, sizeof memory};
    cr_assert_eq(layer_prepare(&subject, &setup), KARAT_OK);
    bias = 0x3c00; /* 1 */
    float y = 0;
    cr_assert_eq(karat_run(setup.plan, &subject.x.data, 1, &y, scratch, sizeof scratch), KARAT_OK);
    cr_assert_eq(y, 7);
}
