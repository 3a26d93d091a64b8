/* karat run MODEL.tflite */
#include "graph/models.h"

#define INT8(values) "'{\"dtype\": \"int8\", \"data\": " values "}'"

static void expect_history(const char *backend) {
    const shell_result ran =
        shell("karat run initialized.tflite --backend %s --input " INT8("[2, 4, 7, 11]"), backend);
    expect_status(ran, 0);
    expect_contains(ran.out, "\"shape\": [4, 3]");
    expect_contains(ran.out, "[50, 60, 2, 60, 2, 4, 2, 4, 7, 4, 7, 11]");
    expect_contains(ran.out, "[1, 2, 5, 11]");
}

Test(run_model, state_is_carried_from_step_to_step) {
    make_models("graph/networks.py");
    expect_history("host");
    expect_history("portable");
    expect_history("oracle");
    const shell_result one =
        shell("karat run history.tflite --input " INT8("[9]") " -o a.json -o -");
    expect_contains(read_text("a.json"), "\"shape\": [3]");
    expect_contains(read_text("a.json"), "[1, 1, 9]");
    expect_contains(one.out, "\"data\": [1]");
}

Test(run_model, state_is_carried_on_cortex_m) {
    need_cortex_m();
    make_models("graph/networks.py");
    expect_history("cortex-m4");
    expect_history("cortex-m7");
}

Test(run_model, threads_keep_the_steps_in_order) {
    make_models("graph/networks.py");
    int8_t steps[4 * 1000];
    for (size_t i = 0; i < sizeof steps; i++) {
        steps[i] = (int8_t)(i * 7 % 11);
    }
    write_bytes("x.bin", steps, sizeof steps);
    expect_status(shell("karat run long.tflite --input x.bin -o host.npy --threads 4 && "
                        "karat run long.tflite --input x.bin -o oracle.npy --backend oracle && "
                        "cmp host.npy oracle.npy && grep -aq '(1000, 1, 4)' host.npy"),
                  0);
}

Test(run_model, raw_bytes_are_steps_unless_they_are_one_step_of_floats) {
    make_models("graph/networks.py");
    write_bytes("floats.bin", (float[]){1, -2, 3.5F, 0}, 16);
    const shell_result floats = shell("karat run short.tflite --input floats.bin");
    expect_contains(floats.out, "[3, -3, 8, 1]");
    expect_contains(floats.err, "one step of float32");
    write_bytes("steps.bin", (int8_t[16]){1, 2, 3, 4, 5, 6, 7, 8}, 16);
    expect_contains(shell("karat run short.tflite --input steps.bin").out, "\"shape\": [4, 1, 4]");
}

Test(run_model, the_rule_reaches_the_layers) {
    make_models("graph/networks.py");
    const char *run = "karat run quarter.tflite --input " INT8("[1, -2, 2]");
    expect_contains(shell("%s", run).out, "[1, -1, 1]");
    expect_contains(shell("%s --requantize single_rounding", run).out, "[0, 0, 1]");
    expect_contains(shell("%s --requantize float32", run).out, "[0, 0, 0]");
    make_models("graph/quirks.py");
    expect_status(shell("karat run svdf_wraps.tflite --requantize dequantize && "
                        "karat run div_int8.tflite --requantize float32"),
                  0);
}

Test(run_model, takes_any_extension_and_casts_through_uint32) {
    make_models("graph/networks.py");
    const shell_result ran = shell("mv unsigned.tflite m.lite; karat run m.lite --input '[-1, 5]'");
    expect_contains(ran.out, "[4.2949673e+09, 5.0]");
    expect_contains(ran.out, "[-3]");
}

static void expect_refused(const char *arguments, const char *message) {
    const shell_result refused = shell("karat run %s", arguments);
    expect_status(refused, 2);
    expect_contains(refused.err, message);
    expect_status(shell("test -e y.npy"), 1);
}

Test(run_model, bad_requests_are_named_and_write_nothing) {
    make_models("graph/networks.py");
    expect_refused("partial.tflite -o y.npy", "operator 1, GELU, cannot be expressed");
    expect_refused("history.tflite -o y.npy", "2 output(s), but -o is given 1");
    expect_refused("history.tflite -o y.npy -o y.npy", "given twice");
    expect_refused("history.tflite -o y.npy -o z.png", "z.png");
    expect_refused("short.tflite -o y.npy --input '[1, 2, 3, 4, 5]'", "takes int8 [1, 4]");
    expect_refused("short.tflite -o y.npy --requantize nearest", "unknown requantize rule");
    expect_refused("short.tflite -o y.npy --max-isa sse9", "unknown instruction set");
    expect_refused("short.tflite -o y.npy --firmware absent.elf", "absent.elf");
    expect_refused("short.tflite -o y.npy x=[1]", "--input");
    expect_refused("add a=1 b=2 -o y.npy --input 3", "are for a .tflite");
    expect_refused("lookup.tflite -o y.npy --input '[[1, 2], [3, 4], [5, 6]]' --input 0",
                   "takes float32 [2, 3]");
    expect_refused("lookup.tflite -o y.npy --input '[1, 2, 3, 4, 5, 6]' --input '[0, 1]'",
                   "2 step(s), but another tensor holds 1");
    expect_refused("lookup.tflite -o y.npy --input '[1,2,3,4,5,6,1,2,3,4,5,6]' --input '[1, 2]'",
                   "step 1: operator 0, GATHER");
    expect_status(shell("echo '[1, 2, 3, 4]' > x.json; cp x.json kept.json"), 0);
    expect_refused("short.tflite --input x.json -o x.json", "x.json");
    expect_status(shell("cmp x.json kept.json"), 0);
}

/* A batch must give each step's own bits, and what would mix steps must not be batched. */
Test(run_model, many_steps_give_what_each_gives_alone) {
    make_models("graph/networks.py");
    const path_list models = find_paths(scratch_path("steps_*.tflite"), 8);
    for (size_t i = 0; i < models.count; i++) {
        expect_status(shell("karat run '%s' --input steps.npy -o host.npy && "
                            "karat run '%s' --input steps.npy -o oracle.npy --backend oracle && "
                            "cmp host.npy oracle.npy",
                            models.paths[i], models.paths[i]),
                      0);
    }
}

Test(run_model, an_input_with_a_scale_for_each_row_keeps_them_at_every_step) {
    make_models("graph/networks.py");
    const char *run = "karat run per_channel.tflite --input steps.npy";
    expect_status(shell("%s >host && %s --backend oracle >oracle && cmp host oracle", run, run), 0);
}
