#include "support/shell.h"

static void expect_data(shell_result result, const char *data) {
    expect_status(result, 0);
    expect_contains(result.out, pool_format(&test_memory, "\"data\": %s}\n", data));
}

static void expect_refusal(shell_result result, const char *message) {
    expect_status(result, 2);
    expect_contains(result.err, message);
    cr_expect_str_empty(result.out);
}

Test(run_command, takes_tensors_inline_from_files_and_from_stdin) {
    write_text("b.json", "[10, 20]");
    cr_expect_str_eq(shell("karat run add a=[.5,2] b=b.json").out,
                     "{\"dtype\": \"float32\", \"shape\": [2], \"data\": [10.5, 22.0]}\n");
    expect_data(shell("karat run neg x=b.json | karat run add a=- b=-1"), "[-11.0, -21.0]");
    expect_data(shell("karat run neg x=b.json -o y.npy && karat run abs x=y.npy"), "[10.0, 20.0]");
    expect_data(shell("karat run neg x=0.1 --backend oracle"), "[-0.1]");
    expect_data(shell("karat run neg x=0.1 --threads 2 --max-isa portable"), "[-0.1]");
}

Test(run_command, arguments_override_a_spec) {
    write_text("d/s.yaml",
               "op: clamp\nparams: {min: 0, max: 1}\ninputs: {x: x.json}\nexpect: [0, 1]");
    write_text("d/x.json", "[-5, 5]");
    write_text("x.json", "[2, 4, 6]");
    expect_data(shell("karat run d/s.yaml"), "[0.0, 1.0]");
    expect_data(shell("rm d/x.json; karat run d/s.yaml x=x.json -p max=5 "
                      "--output '{dtype: int8, scale: 0.5}'"),
                "[4, 8, 10]");
}

Test(run_command, picks_one_of_several_cases) {
    write_text("s.yaml",
               "{name: n10, op: neg, inputs: {x: 10}}\n---\n{name: n1, op: neg, inputs: {x: 1}}");
    expect_refusal(shell("karat run s.yaml"), "holds 2 cases: pick one with --filter");
    expect_refusal(shell("karat run s.yaml --filter other"), "no case in s.yaml matches");
    expect_data(shell("karat run s.yaml --filter n1"), "[-1.0]");
    expect_data(shell("karat run - --filter '*0' < s.yaml"), "[-10.0]");
}

Test(run_command, explains_bad_usage) {
    static const char *const rows[][2] = {
        {"", "needs a spec, an op or a model"},
        {"conv2 x=1", "did you mean \"conv2d\"?"},
        {"gone.yaml", "gone.yaml: No such file"},
        {"neg [1]", "expected NAME=TENSOR"},
        {"neg x=1 x=2", "repeated key \"x\""},
        {"neg x=[1,", "x: invalid JSON"},
        {"neg x=x.bin", "needs a dtype and a shape"},
        {"clamp x=1 -p mn=0", "-p mn=0: unknown param \"mn\"; did you mean \"min\"?"},
        {"clamp x=1 -p min", "expected KEY=VALUE"},
        {"neg x=1 --output y.json", "use -o"},
        {"neg x=1 -o y.txt", ".json, .npy or .bin"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        expect_refusal(shell("karat run %s", rows[i][0]), rows[i][1]);
    }
}

Test(run_command, a_failed_write_is_told_and_leaves_the_old_file) {
    const char *large = "karat run pad x=[1] -p paddings=[[0,500000]]";
    write_text("d/y.json", "{\"dtype\": \"old");
    expect_refusal(shell("ulimit -f 8; %s -o d/y.json", large), "y.json: File too large");
    cr_expect_str_eq(shell("ls -A d; cat d/y.json").out, "y.json\n{\"dtype\": \"old");
    expect_refusal(shell("%s > /dev/full", large), "No space left on device");
    expect_contains(shell("%s | head -c 1", large).err, "Broken pipe");
}

Test(run_command, refuses_an_oversized_file_unread) {
    expect_status(shell("truncate -s 513M x.json s.yaml"), 0);
    expect_refusal(shell("karat run neg x=x.json"), "512 MiB");
    expect_refusal(shell("karat run s.yaml"), "512 MiB");
}

Test(run_command, reads_a_pipe_to_its_end_or_the_limit_before_parsing_it) {
    expect_data(shell("echo '{op: neg, inputs: {x: 2}}' | karat run /dev/stdin"), "[-2.0]");
    expect_refusal(shell(": | karat run -"), "holds no case");
    expect_refusal(shell("yes -- --- | karat run -"),
                   "stdin: it is larger than the limit of 512 MiB");
}
