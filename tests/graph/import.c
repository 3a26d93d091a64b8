/* karat import */
#include "graph/models.h"
#include "tflite/model.h"
#include "tflite/tflite.h"
#include "util/file.h"

/* Imports the model, checks its cases, and leaves the output of the last in last.json. */
static void import_to_last(const char *stem, const char *options) {
    expect_status(shell("rm -rf out && karat import '%s.tflite' %s --out out && karat check out && "
                        "karat run \"$(ls out/*.yaml | tail -n 1)\" -o last.json",
                        stem, options),
                  0);
}

Test(import, each_operator_gives_what_numpy_does) {
    make_models("support/tflite_models.py");
    const path_list answers = find_paths(scratch_path("[!x]*.want.json"), 43);
    for (size_t i = 0; i < answers.count; i++) {
        import_to_last(without_suffix(answers.paths[i], ".want.json"), "");
        expect_values(scratch_path("last.json"), answers.paths[i], 2e-7, 2e-7);
    }
}

Test(import, public_models_give_tflite_micros_outputs) {
    static const char *const names[] = {"ad01_int8",    "kws_ref_model",
                                        "seanet_conv0", "seanet_leaky_relu0",
                                        "seanet_pad0",  "seanet_strided_slice0"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *stem = shared_path(pool_format(&test_memory, "models/%s", names[i]));
        import_to_last(stem, pool_format(&test_memory, "--input '%s.input.json'", stem));
        expect_values(scratch_path("last.json"), pool_format(&test_memory, "%s.output.json", stem),
                      0, 0);
    }
    const shell_result vela =
        shell("karat import \"$SHARED/models/person_detect_vela.tflite\" --out vela");
    expect_status(vela, 1);
    expect_contains(vela.err, "operator 0, CUSTOM (ethos-u), cannot be expressed");
}

Test(import, inputs_are_quantized_or_stored_and_seeds_repeat) {
    make_models("support/tflite_models.py");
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

Test(import, goes_on_past_what_cannot_be_expressed) {
    make_models("graph/networks.py");
    const shell_result seeded = shell("karat import partial.tflite --out out");
    expect_status(seeded, 1);
    expect_contains(seeded.err, "operator 1, GELU, cannot be expressed");
    expect_contains(seeded.err, "int8 [1, 4], is drawn from the seed; give it with --given 1=");
    expect_contains(seeded.out, "2 case(s) written to out, from 2 of 3 operator(s)");
    expect_contains(read_text("out/02_clamp.yaml"), "Its input comes through operator 1");
    const shell_result given =
        shell("karat import partial.tflite --out out --given '1=[-5, 0, 5, 9]'");
    expect_status(given, 1);
    expect_contains(given.err, "the output of operator 1 is the given tensor");
    expect_contains(shell("karat run out/02_clamp.yaml").out, "[1, 1, 6, 10]");
    const shell_result wrong = shell("karat import partial.tflite -o bad --given '2=[1, 2, 3, 4]'");
    expect_status(wrong, 2);
    expect_contains(wrong.err, "names no output of an operator that cannot be expressed");
}

Test(import, takes_computed_axes_as_the_input_gives_them) {
    make_models("graph/networks.py");
    const char *rest = "--input [1] --input '[[1, 2], [10, 20]]'";
    import_to_last("axes", pool_format(&test_memory, "--input [-4,4] %s", rest));
    expect_contains(read_text("last.json"), "[11.0, 22.0]");
    import_to_last("axes", pool_format(&test_memory, "--input [-4,5] %s", rest));
    expect_contains(read_text("last.json"), "[3.0, 30.0]");
    const shell_result given =
        shell("karat import axes.tflite --input [-4,5] %s --given 0=[0] -o given", rest);
    expect_status(given, 1);
    expect_contains(shell("karat run given/01_sum.yaml").out, "[11.0, 22.0]");
    expect_contains(shell("karat compile axes.tflite --out c").err, "must be a constant");
}

Test(import, writes_the_last_step_unless_told_another) {
    make_models("graph/networks.py");
    const char *import = "karat import initialized.tflite --input '[1, 3, 6]' --out out";
    expect_contains(shell("%s", import).out, "at step 2 of 0 to 2");
    expect_contains(shell("karat check out && karat run out/04_concat.yaml").out, "[2, 4, 7]");
    expect_contains(read_text("out/03_reshape.yaml"), "{x: \"state\"}");
    expect_contains(shell("%s --step 0 && karat run out/04_concat.yaml", import).out,
                    "[50, 60, 2]");
    const shell_result past = shell("%s --step 3", import);
    expect_status(past, 2);
    expect_contains(past.err, "holds 3 step(s)");
}

Test(import, a_folder_holds_the_layers_of_one_model_as_it_is) {
    make_models("graph/networks.py");
    expect_status(shell("cp long.tflite 'my: model.tflite' && karat import my*.tflite -o out && "
                        "echo mine > out/notes.txt && cp -r out before"),
                  0);
    const shell_result other = shell("karat import short.tflite --out out");
    expect_status(other, 2);
    expect_contains(other.err, "holds the layers of another model, my: model");
    expect_status(shell("diff -r before out"), 0);

    expect_status(shell("cp short.tflite my*.tflite; echo '# mine' >> before/02_clamp.yaml"), 0);
    const shell_result edited = shell("karat import my*.tflite --out before");
    expect_status(edited, 2);
    expect_contains(edited.err, "02_clamp.yaml");
    expect_status(shell("cmp before/01_clamp.yaml out/01_clamp.yaml"), 0);

    const shell_result again = shell("karat import my*.tflite --out out");
    expect_contains(again.out, "in place of the 3 of an earlier import");
    cr_expect_str_eq(shell("ls out").out, "00_add.yaml\nnotes.txt\n");
}

Test(import, a_pipe_that_is_named_like_a_layer_is_not_read) {
    make_models("graph/networks.py");
    expect_status(shell("mkdir out; mkfifo out/07_add.yaml; karat import short.tflite --out out"),
                  0);
    expect_status(shell("test -p out/07_add.yaml -a -f out/00_add.yaml"), 0);
}

Test(import, a_compressed_model_is_called_that) {
    make_models("graph/networks.py");
    const shell_result compressed = shell("karat import compressed.tflite --out out");
    expect_status(compressed, 2);
    expect_contains(compressed.err, "its weights are compressed");
}

Test(import, a_cut_model_is_refused_wherever_it_is_cut) {
    make_models("support/tflite_models.py");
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
