/* Every vector path of this CPU against the portable kernels. */
#include "support/guarded.h"
#include "unit/linear_layer.h"
#include <criterion/criterion.h>

static void expect_agreement(layer_form form, const char *label) {
    enum { LAYERS = 400 };

    for (uint64_t seed = 0; seed < LAYERS; seed++) {
        rng source = rng_for(seed, label);
        const layer subject = layer_draw(&source, (layer_op)(seed % LAYER_OPS), form);
        const char *found = layer_disagreement(&subject);
        cr_assert_null(found, "seed %d: %s", (int)seed, found);
    }
}

Test(linear_paths, agree_on_float32) {
    expect_agreement(FLOAT32_FORM, "float32");
}

Test(linear_paths, agree_on_int8) {
    expect_agreement(INT8_FORM, "int8");
}

Test(linear_paths, agree_on_any_fixed_dtypes) {
    expect_agreement(FIXED_FORM, "fixed");
}

Test(linear_paths, agree_on_mixed_dtypes) {
    expect_agreement(REAL_FORM, "real");
}

static karat_tensor guarded_floats(rng *source, karat_shape shape) {
    karat_tensor tensor = {.shape = shape};
    float *const data = guarded_alloc(NULL, karat_tensor_bytes(&tensor));
    for (size_t i = 0; i < karat_tensor_bytes(&tensor) / sizeof *data; i++) {
        data[i] = (float)rng_unit(source) - 0.5F;
    }
    tensor.data = data;
    return tensor;
}

/* Drawn layers seldom have the three-tap window that float depthwise has a kernel for. */
Test(linear_paths, agree_on_every_width_and_edge_of_a_3x3_depthwise) {
    static const size_t channels[] = {4, 5, 8, 13, 16, 29, 36};
    enum { WIDTHS = 20, EDGES = 9, STRIDES = 2 };

    for (int32_t i = 0; i < WIDTHS * EDGES * STRIDES; i++) {
        rng source = rng_for((uint64_t)i, "3x3");
        const size_t width = 3 + (size_t)i / (EDGES * STRIDES);
        const size_t depth = channels[i % 7];
        const int32_t stride = 1 + i / EDGES % STRIDES;
        layer subject = {
            .op = DEPTHWISE,
            .params = {sizeof subject.params, .window = {.stride = {stride, stride},
                                                         .padding = KARAT_PADDING_EXPLICIT,
                                                         .cells = {1, 1, i % 3, i / 3 % 3}}},
            .x = guarded_floats(&source, (karat_shape){4, {1, 3, width, depth}}),
            .weights = guarded_floats(&source, (karat_shape){4, {1, 3, 3, depth}}),
        };
        cr_assert_eq(layer_infer(&subject), KARAT_OK);
        const char *found = layer_disagreement(&subject);
        cr_assert_null(found, "case %d: %s", i, found);
        guarded_free((void *)subject.x.data, karat_tensor_bytes(&subject.x));
        guarded_free((void *)subject.weights.data, karat_tensor_bytes(&subject.weights));
    }
}

/* Int4 weights are the int8 weights of the same values, and only _s4 of the typed prepares takes
 * them. */
Test(linear_paths, int4_weights_act_as_int8_ones) {
    const uint8_t packed[] = {0x78, 0xF1, 0x20, 0x9D, 0x03};
    const int8_t unpacked[] = {-8, 7, 1, -1, 0, 2, -3, -7, 3};
    const int8_t x[] = {5, -128, 127, 9, -40, 77, 3, 0, -1};
    for (layer_op op = DENSE; op < TRANSPOSED; op++) {
        const karat_shape shape =
            op == DENSE ? (karat_shape){2, {3, 3}} : (karat_shape){4, {1, 3, 1, 3}};
        layer subject = {
            .op = op,
            .entry = ONLY_S4,
            .params = {.struct_size = sizeof subject.params},
            .transpose_weights = true,
            .x = {KARAT_INT8, shape, {.scale = 1, .zero_point = 3}, x},
            .weights = {KARAT_INT4, shape, {.scale = 1}, packed},
            .y = {KARAT_INT8, .quantization = {.scale = 16}},
        };
        cr_assert_eq(layer_infer(&subject), KARAT_OK);
        int8_t got[9] = {0};
        int8_t wanted[9] = {0};
        cr_assert_not_null(layer_run(&subject, (karat_setup){0}, got));
        subject.entry = ONLY_S8;
        cr_expect_eq(layer_prepare(&subject, &(karat_setup){.struct_size = sizeof(karat_setup)}),
                     KARAT_ERROR_DTYPE);
        subject.weights = (karat_tensor){KARAT_INT8, shape, {.scale = 1}, unpacked};
        cr_assert_not_null(layer_run(&subject, (karat_setup){0}, wanted));
        cr_expect_arr_eq(got, wanted, sizeof got);
        cr_expect_neq(got[0], 0);
    }
}
