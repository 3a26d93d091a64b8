#include "format/tensor_file.h"
#include "support/shell.h"
#include "tflite/model.h"
#include "tflite/tflite.h"
#include "util/file.h"
#include <glob.h>
#include <math.h>

static void make_models(void) {
    need_python("numpy");
    expect_status(shell("\"$PYTHON\" \"$SOURCE/tests/support/tflite_models.py\""), 0);
}

static void expect_values(const char *got_path, const char *want_path, double limit) {
    karat_tensor got;
    karat_tensor want;
    problem why;
    cr_assert(tensor_read(got_path, NULL, &test_memory, &got, &why) &&
                  tensor_read(want_path, NULL, &test_memory, &want, &why),
              "%s", why.text);
    cr_assert(got.dtype == want.dtype && tensor_count(&got) == tensor_count(&want), "%s",
              want_path);
    for (size_t i = 0; i < tensor_count(&got); i++) {
        cr_assert_leq(fabs(tensor_get(&got, i) - tensor_get(&want, i)), limit, "%s at %zu",
                      want_path, i);
    }
}

/* Imports the model, checks its cases, and leaves the output of the last in last.json. */
static void import_to_last(const char *stem, const char *options) {
    expect_status(shell("rm -rf out && karat import '%s.tflite' %s --out out && karat check out && "
                        "karat run \"$(ls out/*.yaml | tail -n 1)\" -o last.json",
                        stem, options),
                  0);
}

Test(import, each_operator_gives_what_numpy_does) {
    make_models();
    glob_t answers;
    cr_assert_eq(glob(scratch_path("[!x]*.want.json"), 0, NULL, &answers), 0);
    cr_expect_geq(answers.gl_pathc, 37);
    for (size_t i = 0; i < answers.gl_pathc; i++) {
        const char *want = answers.gl_pathv[i];
        import_to_last(pool_copy(&test_memory, want, strlen(want) - strlen(".want.json")), "");
        expect_values(scratch_path("last.json"), want, 2e-7);
    }
    globfree(&answers);
}

Test(import, public_models_give_tflite_micros_outputs) {
    static const char *const names[] = {"ad01_int8",
                                        "kws_ref_model",
                                        "model_ToyCar_quant_fullint",
                                        "person_detect",
                                        "pretrainedResnet",
                                        "pretrainedResnet_quant",
                                        "seanet_conv0",
                                        "seanet_leaky_relu0",
                                        "seanet_pad0",
                                        "seanet_strided_slice0",
                                        "vww_96_int8"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *stem = shared_path(pool_format(&test_memory, "models/%s", names[i]));
        import_to_last(stem, pool_format(&test_memory, "--input '%s.input.json'", stem));
        expect_values(scratch_path("last.json"), pool_format(&test_memory, "%s.output.json", stem),
                      strcmp(names[i], "pretrainedResnet") == 0 ? 1e-4 : 0);
    }
    const shell_result vela =
        shell("karat import \"$SHARED/models/person_detect_vela.tflite\" --out vela");
    expect_status(vela, 1);
    expect_contains(vela.err, "operator 0, CUSTOM (ethos-u), cannot be expressed");
}

Test(import, inputs_are_quantized_or_stored_and_seeds_repeat) {
    make_models();
    import_to_last("x_chain", "--input '[1, -2, 3.4, 500]'");
    expect_contains(read_text("last.json"), "[3, 1, 8, 127]");
    import_to_last("x_chain", "--input '{\"dtype\": \"int64\", \"data\": [3, -3, 8, 127]}'");
    expect_contains(read_text("last.json"), "[3, 1, 8, 127]");
    const shell_result wrong = shell("karat import x_chain.tflite --input '[1, 2]' --out bad");
    expect_status(wrong, 2);
    expect_contains(wrong.err, "the model takes int8 [1, 4]");
    expect_status(
        shell("for to in a b; do karat import x_chain.tflite --out $to; done && diff -r a b && "
              "karat import x_chain.tflite --seed 1 --out c && ! diff -r a c && "
              "karat import x_chain.tflite --requantize single_rounding --out d && "
              "grep single_rounding d/00_add.yaml"),
        0);
}

Test(import, what_cannot_be_expressed_is_named_and_the_rest_written) {
    make_models();
    const shell_result partial = shell("karat import x_partial.tflite --out out");
    expect_status(partial, 1);
    expect_contains(partial.err, "operator 2, GELU, cannot be expressed");
    expect_contains(partial.err, "operator 2, int8 [1, 4], is drawn from the seed");
    cr_expect_str_eq(shell("cd out && ls *.yaml").out,
                     "00_add.yaml\n01_clamp.yaml\n03_clamp.yaml\n04_clamp.yaml\n");
    expect_contains(shell("karat import x_logistic.tflite --out s && cat s/*.yaml").out,
                    "Not bit-exact");
}

Test(import, a_cut_model_is_refused_wherever_it_is_cut) {
    make_models();
    char *data = NULL;
    size_t bytes = 0;
    problem why;
    cr_assert(
        file_read(scratch_path("conv.tflite"), MAX_MODEL_BYTES, &test_memory, &data, &bytes, &why));
    for (size_t kept = 0; kept <= bytes; kept++) {
        pool memory = {0};
        graph read;
        const char *cut = memcpy(pool_alloc(&memory, kept, 1), data, kept);
        cr_assert_eq(tflite_read(cut, kept, 0, &memory, &read, &why), kept == bytes, "%zu bytes",
                     kept);
        pool_free(&memory);
    }
    const shell_result cut =
        shell("head -c 300 conv.tflite > cut.tflite; karat import cut.tflite --out out");
    expect_status(cut, 2);
    expect_contains(cut.err, "cut.tflite: the model is cut or corrupt");
    expect_status(shell("test -e out"), 1);
}
