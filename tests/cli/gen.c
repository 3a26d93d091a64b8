/* karat gen, as a user runs it. */
#include "support/shell.h"

static const char relu[] = "name: my/relu\nop: clamp\nparams: {min: 0}\ninputs: {x: [-1, 2]}\n";

Test(gen_command, works_out_the_expect_of_given_specs) {
    write_text("in/relu.yaml", pool_format(&test_memory, "%sexpect: [7, 7]\n", relu));
    write_text("in/exp.yaml", "name: e\nop: exp\ninputs: {x: [0, 1]}\n");
    expect_contains(shell("karat gen in --out out").out, "wrote 2 cases");
    expect_contains(read_text("out/my/relu.yaml"), "[0.0, 2.0]");
    expect_contains(read_text("out/e.yaml"), "ulp");
    expect_contains(shell("rm -r in; karat check out").out, "2 passed, 0 failed");
}

Test(gen_command, takes_specs_from_stdin) {
    write_text("relu.yaml", relu);
    expect_status(shell("karat gen - --out out < relu.yaml"), 0);
    expect_contains(read_text("out/my/relu.yaml"), "[0.0, 2.0]");
}

Test(gen_command, a_large_param_means_the_same_once_it_is_written) {
    static const char *const rows[][2] = {{"90071992547.4", "[90071990272]"},
                                          {"9223372036854775808", "[9223372036854775807]"}};
    write_text("x.json", "{\"dtype\": \"int64\", \"data\": [9223372036854775807]}");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        expect_status(shell("karat gen clamp x=x.json -p max=%s --out out", rows[i][0]), 0);
        expect_contains(read_text("out/clamp.yaml"), rows[i][1]);
        expect_status(shell("karat check out"), 0);
    }
}

Test(gen_command, a_backend_gives_exact_bits) {
    expect_status(shell("karat gen exp x=[0.3,1] --name e --backend portable --out out"), 0);
    cr_expect_null(strstr(read_text("out/e.yaml"), "tolerance"));
    expect_status(shell("karat check out"), 0);
}

Test(gen_command, a_malformed_spec_does_not_stop_the_others) {
    write_text("in/a.yaml", "op: conv2\n");
    write_text("in/b.yaml", relu);
    const shell_result result = shell("karat gen in --out out");
    expect_status(result, 2);
    expect_contains(result.err, "a.yaml:1");
    expect_contains(result.out, "wrote 1 case to");
}

Test(gen_command, a_seed_fixes_the_bytes) {
    const char *gen = "karat gen avg_pool2d mul --max-bytes 1K --count 12";
    expect_status(shell("%s --seed 5 --out a && %s --seed 5 --out b && diff -r a b", gen, gen), 0);
    expect_status(shell("%s --seed 6 --out c && diff -rq a c", gen), 1);
}

Test(gen_command, count_is_for_each_op_and_is_filled_with_random_cases) {
    expect_contains(shell("karat gen neg abs --count 3 --out few").out, "wrote 6 cases");
    expect_contains(shell("karat gen neg --dtype int8 --max-bytes 200 --count 200 --out many").out,
                    "wrote 200 cases");
    expect_contains(shell("cat many/neg/int8_random_*.yaml").out, "op: neg");
    expect_contains(shell("karat check many").out, "200 passed");
}

Test(gen_command, refuses_what_it_cannot_do_and_writes_nothing) {
    static const char *const rows[][2] = {
        {"", "needs ops"},
        {"conv2", "did you mean \"conv2d\"?"},
        {"gone.yaml", "gone.yaml"},
        {"conv2d -p strides=2", "did you mean \"stride\"?"},
        {"exp -p stride=2", "none of the chosen ops"},
        {"conv2d -p stride=0", "stride"},
        {"add --dtype int8 -p requantize=float32", "cannot make a case of add"},
        {"neg conv2d --dtype bool", "no bool form"},
        {"conv2d --max-bytes 2", "no case fits in 2 bytes"},
        {"clamp -p min=3 -p max=1", "cannot make a case of clamp"},
        {"neg --dtype int9", "int8"},
        {"neg --count 0", "--count"},
        {"neg --name n", "--name"},
        {"neg x=1 --dtype int8", "for invented cases"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const shell_result result = shell("karat gen %s --out out", rows[i][0]);
        expect_status(result, 2);
        expect_contains(result.err, rows[i][1]);
    }
    expect_contains(shell("karat gen neg").err, "--out");
    expect_status(shell("test -e out"), 1);
}

Test(gen_command, writes_no_case_that_is_past_the_limits_for_reading) {
    static const char *const calls[] = {"reshape x=[] -p shape=[0,65536,65536]",
                                        "neg x=1 --name $(printf %04097d 1)"};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        const shell_result result = shell("karat gen %s --out out", calls[i]);
        expect_status(result, 2);
        expect_contains(result.err, "is past the limit");
    }
}

Test(gen_command, the_default_suite_is_small_passes_and_misses_no_fault) {
    expect_status(shell("karat gen all --seed 11 --out all"), 0);
    expect_status(shell("test $(find all -name '*.yaml' | wc -l) -le 5000"), 0);
    expect_status(shell("test $(find all -type f -exec cat {} + | wc -c) -le 64000000"), 0);
    expect_status(shell("karat check all --no-skips"), 0);
    expect_contains(shell("karat score all").out, ", 0 missed");
}

Test(gen_command, the_shipped_suite_misses_no_fault) {
    const shell_result result = shell("karat score \"$SOURCE/specs\" --json score.json");
    expect_status(result, 0);
    expect_contains(read_text("score.json"), "\"missed\": 0, \"ops_without_cases\": []");
}
