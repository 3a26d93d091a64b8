/* What passes and what fails, at the edges: little memory, odd text, subnormals, loose outputs. */
#include "support/shell.h"

Test(verdicts, a_case_too_large_for_memory_fails_by_name_and_the_rest_run) {
    if (shell("ulimit -v 500000; karat --version").status != 0) {
        cr_skip_test("a sanitizer does not start under a limit on memory");
    }
    write_text(
        "s.yaml",
        "{name: before, op: neg, inputs: {x: 1}}\n"
        "--- {name: huge, op: pad, params: {paddings: [[0, 260000000]]}, inputs: {x: [1]}}\n"
        "--- {name: stored, op: neg, inputs: {x: {file: x.bin, dtype: f32, shape: [260000000]}}}\n"
        "--- {name: after, op: neg, inputs: {x: 1}}\n");
    const char *limited = "truncate -s 1040000000 x.bin; ulimit -v 500000; karat check s.yaml "
                          "--threads 1 --junit r.xml";
    const shell_result run = shell("%s --exclude stored", limited);
    expect_status(run, 1);
    expect_contains(run.out, "FAIL huge: out of memory");
    expect_contains(run.out, "2 passed, 1 failed, 0 skipped\n");
    expect_contains(read_text("r.xml"), "tests=\"3\" failures=\"1\"");
    const shell_result unread = shell("%s", limited);
    expect_contains(unread.err, "s.yaml:3: out of memory");
    expect_contains(unread.out, "FAIL stored:");
    expect_contains(unread.out, "2 passed, 2 failed, 0 skipped\n");
}

Test(verdicts, no_name_or_message_forges_a_line_or_reaches_the_terminal_raw) {
    static const char forged[] = "\\n9 passed, 0 failed, 0 skipped\\n\\e[2J\\x9b\\r";
    write_text("s.yaml", pool_format(&test_memory,
                                     "{name: \"a%s\", op: neg, inputs: {x: 1}}\n"
                                     "--- {name: \"b%s\", op: \"c%s\"}\n",
                                     forged, forged, forged));
    write_text("kernel", "printf 'x\\n9 passed\\033[2J\\302\\233\\233\\177' >&2; exit 3");
    const char *const commands[] = {"check s.yaml -v", "check s.yaml --exec 'sh kernel'",
                                    "run s.yaml --filter b", "bench s.yaml",
                                    "shrink s.yaml --exec false --out small"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        const char *out = shell("karat %s 2>&1", commands[i]).out;
        expect_contains(out, "\\n9 passed, 0 failed, 0 skipped\\n\\x1b[2J\\u009b\\x0d");
        cr_expect(!strstr(out, "\n9 passed") && !strpbrk(out, "\x1b\x9b\r\x7f"), "%s", out);
    }
}

Test(verdicts, an_output_that_names_no_dtype_has_the_right_one) {
    write_text("s.yaml", "{op: neg, inputs: {x: {dtype: int32, data: [16777217, -2]}}}");
    write_text("right", "{\"shape\": [2], \"data\": [-16777217, 2]}");
    write_text("wrong", "{\"shape\": [2], \"data\": [-16777216, 2]}");
    expect_status(shell("karat check s.yaml --exec 'cp right {out}'"), 0);
    expect_contains(shell("karat check s.yaml --exec 'cp wrong {out}'").out,
                    "1 of 2 elements differ");
}

/* -ffast-math links a start-up file that sets the FPU to flush; the flag is kept from the code. */
static const char flushing_kernel[] =
    "#include <math.h>\n#include <stdio.h>\n#include <string.h>\n#include <unistd.h>\n"
    "float a[8], b[8], y[8];\n"
    "int main(int argc, char **argv) {\n"
    "    FILE *out = fopen(argv[2], \"wb\");\n"
    "    if (chdir(argv[1]) != 0) return 1;\n"
    "    size_t n = fread(a, 4, 8, fopen(\"a.bin\", \"rb\"));\n"
    "    n = fread(b, 4, n, fopen(\"b.bin\", \"rb\"));\n"
    "    for (size_t i = 0; i < n; i++) y[i] = a[i] * b[i] * (argc > 3 && i == 0 ? 2 : 1);\n"
    "    return fwrite(y, 4, n, out) != n;\n"
    "}\n";

Test(verdicts, a_kernel_may_flush_subnormals_if_its_user_says_so) {
    need_program("cc");
    write_text("k.c", flushing_kernel);
    write_text(
        "s.yaml",
        "{name: m, op: mul, inputs: {a: [3, 1e-40, 1e-20, 1e-40], b: [2, 1e30, 1e-20, .inf]}}");
    expect_status(shell("cc -c k.c && cc -ffast-math k.o -o k"), 0);
    const shell_result unsaid = shell("karat check s.yaml --exec './k {dir} {out_bin}'");
    expect_contains(unsaid.out, "3 of 4 elements differ");
    expect_contains(unsaid.out, "cause: special_value. Flushing subnormals to zero explains every");
    expect_status(shell("karat check s.yaml --flush-subnormals --exec './k {dir} {out_bin}'"), 0);
    expect_status(shell("karat check s.yaml --flush-subnormals"), 0);
    const shell_result wrong =
        shell("karat check s.yaml --flush-subnormals --exec './k {dir} {out_bin} bug'");
    expect_status(wrong, 1);
    expect_contains(wrong.out, "--case m --flush-subnormals --exec");
    cr_expect_null(strstr(wrong.out, "Flushing subnormals"));
}

Test(verdicts, a_subnormal_input_excuses_no_other_element) {
    write_text("s.yaml", "{op: neg, inputs: {x: [1e-40, 1]}, expect: [-1e-40, 5]}");
    expect_status(shell("karat check s.yaml --flush-subnormals"), 1);
    expect_contains(shell("karat check s.yaml").out, "The oracle agrees with your output");
}

Test(verdicts, many_skips_are_counted_by_their_reason) {
    shell(
        "for i in $(seq 12); do echo \"--- {name: c$i, op: neg, inputs: {x: $i}}\"; done > s.yaml");
    write_text("kernel", "grep -q c12 $1 && echo no floats || echo $$ rows are too many; exit 77");
    const shell_result run = shell(
        "karat check s.yaml --exec 'sh kernel {spec}' --json j --junit x --html h | tr -s 0-9 9");
    cr_expect_str_eq(
        run.out,
        "SKIP 9 cases of neg: the program skipped it; it printed: 9 rows are too many\n"
        "SKIP c9: the program skipped it; it printed: no floats\n9 passed, 9 failed, 9 skipped\n");
    for (const char *file = "jxh"; *file != '\0'; file++) {
        expect_contains(read_text((char[]){*file, '\0'}), "it printed: no floats");
    }
}

Test(verdicts, plain_integers_that_round_a_result_are_named) {
    static const char run[] = "karat run %s 'x={\"dtype\": \"%s\", \"data\": [1, 2, 4]}' %s";
    const shell_result rounded = shell(run, "softmax", "int8", "");
    expect_contains(rounded.out, "[0, 0, 1]");
    expect_contains(rounded.err,
                    "x is int8 without a scale, and so is the output, which holds 0.042");
    expect_contains(shell(run, "mean", "int32", "").err, "holds 2.3333333 as 2.");
    cr_expect_str_eq(shell(run, "softmax", "int8", "--output float32").err, "");
    cr_expect_str_eq(shell(run, "neg", "int8", "").err, "");
}

Test(verdicts, state_is_written_read_and_judged_beside_the_output) {
    write_text("s.yaml",
               "{name: a, op: svdf, params: {rank: 1}, inputs: {x: [[1, 2]], state: [[5, 6]], "
               "weights_feature: [[1, 1]], weights_time: [[10, 1]]}}");
    expect_status(shell("karat gen s.yaml --out v && karat check v"), 0);
    expect_contains(read_text("v/a.yaml"), "state:\n  state:\n    expect: {\"dtype\": \"float32\", "
                                           "\"shape\": [1, 2], \"data\": [6.0, 3.0]}");
    static const char check[] = "karat check v --exec 'echo [[63]] > {out}; %s'";
    expect_status(shell(check, "echo [[6, 3]] > {state}/state.json"), 0);
    const shell_result stale = shell(check, "cp {dir}/state.bin {state}");
    expect_contains(stale.out, "FAIL a: `state` after the call: 2 of 2 elements differ");
    expect_contains(stale.out, "cause: unwritten");
    expect_contains(shell(check, ": {state}").out, "the program wrote no `state` in {state}");
    expect_contains(shell(check, "").out, "NOTE a: the state after the call was not handed back");
    expect_contains(shell("sed -i 's/6.0, 3.0/6.0, 4.0/' v/a.yaml; karat check v").out,
                    "first at [0, 1]: got 3.0, want 4.0");
}
