/* Every vector path of this CPU against the portable kernels. */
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
