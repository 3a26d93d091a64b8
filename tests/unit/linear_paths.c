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
