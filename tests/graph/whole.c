/* The public models among the further vectors give TFLite Micro's outputs. */
#include "graph/models.h"
#include <fnmatch.h>

/* Exact if the model is quantized, even where its ends are floats. */
static bool is_float_model(const char *stem) {
    return fnmatch("*_float32", stem, 0) == 0 || fnmatch("*/trained_lstm", stem, 0) == 0 ||
           fnmatch("*/pretrainedResnet", stem, 0) == 0;
}

static void check_model(const char *stem, const char *backend) {
    const path_list wanted = find_paths(pool_format(&test_memory, "%s.output*", stem), 1);
    const char *options = options_for("--input", pool_format(&test_memory, "%s.input*", stem));
    for (size_t i = 0; i < wanted.count; i++) {
        options = pool_format(&test_memory, "%s -o %zu.npy", options, i);
    }
    const shell_result ran = shell("karat run '%s.tflite' --backend %s %s", stem, backend, options);
    expect_status(ran, 0);
    cr_expect_null(strstr(ran.err, "Not bit-exact"), "%s", ran.err);
    for (size_t i = 0; i < wanted.count && ran.status == 0; i++) {
        expect_values(scratch_path(pool_format(&test_memory, "%zu.npy", i)), wanted.paths[i],
                      is_float_model(stem) ? 1e-4 : 0, is_float_model(stem) ? 1e-3 : 0);
    }
}

static void check_models(const char *pattern, const char *suffix, const char *backend) {
    const path_list inputs =
        find_paths(pool_format(&test_memory, "%s%s", shared_path(pattern), suffix), 1);
    for (size_t i = 0; i < inputs.count; i++) {
        check_model(without_suffix(inputs.paths[i], suffix), backend);
    }
}

Test(whole, host) {
    check_models("models/whole/*", ".input0.npy", "host");
    check_models("models/*", ".input.json", "host");
}

Test(whole, portable) {
    check_models("models/whole/*", ".input0.npy", "portable");
}

Test(whole, oracle) {
    check_models("models/whole/*", ".input0.npy", "oracle");
}

Test(whole, cortex_m4) {
    need_cortex_m();
    check_models("models/whole/*", ".input0.npy", "cortex-m4");
}

Test(whole, cortex_m7) {
    need_cortex_m();
    check_models("models/whole/*", ".input0.npy", "cortex-m7");
}

Test(whole, no_quantized_layer_is_inexact) {
    const path_list models = find_paths(shared_path("models/whole/*.tflite"), 1);
    for (size_t i = 0; i < models.count; i++) {
        const char *stem = without_suffix(models.paths[i], ".tflite");
        const shell_result imported =
            shell("rm -rf out && karat import '%s.tflite' --out out %s", stem,
                  options_for("--input", pool_format(&test_memory, "%s.input*", stem)));
        expect_status(imported, 0);
        cr_expect(is_float_model(stem) || !strstr(imported.err, "Not bit-exact"), "%s",
                  imported.err);
    }
}
