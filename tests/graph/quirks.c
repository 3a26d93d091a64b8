/* The models of quirks.py: import and run give TFLite Micro's bits, or say that they do not. */
#include "graph/models.h"

static void check_quirk(const char *stem) {
    const char *inputs = options_for("--input", pool_format(&test_memory, "%s.input*.npy", stem));
    const char *want = pool_format(&test_memory, "%s.want.json", stem);
    const char *says = read_text(pool_format(&test_memory, "%s.says", strrchr(stem, '/') + 1));
    const shell_result imported =
        shell("rm -rf out && karat import '%s.tflite' %s --out out && karat check out >&2 && "
              "karat run \"$(LC_ALL=C ls out/*.yaml | tail -n 1)\" -o last.json && cat out/*.yaml",
              stem, inputs);
    expect_status(imported, 0);
    expect_values(scratch_path("last.json"), want, 0, 2e-7);
    expect_contains(imported.err, says);
    expect_contains(imported.out, says);
    const bool is_inexact = strstr(says, "Not bit-exact") != NULL;
    cr_expect_eq(strstr(imported.out, "inexact:") != NULL, is_inexact, "%s", stem);
    cr_expect_eq(strstr(imported.out, "TFLite Micro") != NULL, *says != '\0', "%s", stem);
    expect_status(shell("karat run '%s.tflite' %s -o whole.json", stem, inputs), 0);
    expect_values(scratch_path("whole.json"), want, 0, 2e-7);
}

Test(quirks, are_matched_or_named) {
    make_models("graph/quirks.py");
    const path_list models = find_paths(scratch_path("*.tflite"), 30);
    for (size_t i = 0; i < models.count; i++) {
        check_quirk(without_suffix(models.paths[i], ".tflite"));
    }
}

Test(quirks, run_names_the_integer_layers_that_some_input_makes_differ) {
    make_models("graph/quirks.py");
    expect_contains(shell("karat run svdf_wraps.tflite").err, "on an input where it clamps");
    expect_contains(shell("karat run quantize_overflows.tflite").err, "where its left shift");
    cr_expect_null(strstr(shell("karat run maximum.tflite").err, "differs"));
}

Test(quirks, a_known_difference_is_not_blamed_and_a_larger_one_is) {
    make_models("graph/quirks.py");
    expect_status(
        shell("karat import logistic_tail.tflite --input logistic_tail.input0.npy -o out"), 0);
    write_text("dumps/0.json", "[7.485183e-05]");
    const shell_result known = shell("karat check out --outputs dumps");
    expect_status(known, 0);
    expect_contains(known.out, "below -9");
    write_text("dumps/0.json", "[7.49e-05]");
    expect_status(shell("karat check out --outputs dumps"), 1);
}
