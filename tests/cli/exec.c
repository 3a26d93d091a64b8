#include "support/shell.h"

static void write_cases(void) {
    write_text("s.yaml",
               "name: a\nop: neg\ninputs: {x: [1]}\n---\nname: b\nop: neg\ninputs: {x: [2]}\n---\n"
               "name: c\nop: neg\ninputs: {x: [3]}\n");
}

Test(exec, paths_stay_data_however_they_are_quoted) {
    write_cases();
    const shell_result run = shell(
        "export TMPDIR=\"$PWD/it's a \\\"\\$(touch oops)\\\" {out}\"; mkdir \"$TMPDIR\" && "
        "karat check s.yaml --exec 'karat run {spec} -o {out}' && "
        "karat check s.yaml --exec 'karat run \"{spec}\" -o \"{out_bin}\"' && "
        "karat check s.yaml --exec \"! grep -q expect '{spec}' && karat run '{spec}' >'{out}'\" && "
        "test ! -e oops && rmdir \"$TMPDIR\"");
    expect_status(run, 0);
}

Test(exec, trouble_fails_that_case_only) {
    static const char *const troubles[][2] = {
        {"kill -SEGV $$", "FAIL b: the program crashed with signal 11"},
        {"echo sorry >&2; exit 3", "FAIL b: the program exited with status 3; it printed: sorry"},
        {"sleep 600 & echo $! > pid; wait", "FAIL b: the program timed out"},
        {"exit 0", "FAIL b: the program wrote no output"},
        {"echo '[1,' > $2; exit 0", "FAIL b: its output cannot be read"},
        {"echo '[1, 2]' > $2; exit 0",
         "FAIL b: the shape differs: got float32 [2], want float32 [1]"},
    };
    write_cases();
    for (size_t i = 0; i < COUNT_OF(troubles); i++) {
        write_text("kernel", pool_format(&test_memory,
                                         "if grep -q '\"b\"' $1; then %s; fi\nkarat run $1 -o $2\n",
                                         troubles[i][0]));
        const shell_result run =
            shell("karat check s.yaml --timeout 3 --exec 'sh kernel {spec} {out}'");
        expect_status(run, 1);
        expect_contains(run.out, troubles[i][1]);
        expect_contains(run.out, "2 passed, 1 failed, 0 skipped\n");
    }
    expect_status(shell("grep -q '^State:.[RS]' /proc/$(cat pid)/status || exit 9"), 9);
}

Test(exec, skips_alone_do_not_pass) {
    write_cases();
    const char *some = "--exec 'grep -q \\\"b\\\" {spec} && exit 77; karat run {spec} -o {out}'";
    expect_contains(shell("karat check s.yaml %s", some).out, "2 passed, 0 failed, 1 skipped\n");
    expect_status(shell("karat check s.yaml %s", some), 0);
    expect_status(shell("karat check s.yaml %s --no-skips", some), 1);
    expect_status(shell("karat check s.yaml --exec 'exit 77'"), 1);
}

/* Each waits until all three have started. */
Test(exec, cases_run_at_once_and_are_reported_in_order) {
    write_cases();
    const shell_result run =
        shell("mkdir started; karat check s.yaml -v -j 3 --exec 'touch started/$$; "
              "until [ $(ls started | wc -l) = 3 ]; do sleep 0.01; done; "
              "karat run {spec} -o {out}' | cut -d: -f1");
    cr_expect_str_eq(run.out, "PASS a\nPASS b\nPASS c\n3 passed, 0 failed, 0 skipped\n");
}

static const char dense_case[] =
    "op: fully_connected\nparams: {activation: relu}\n"
    "inputs:\n  x: {dtype: int8, scale: 0.5, zero_point: -3, data: [[1, 2]]}\n"
    "  weights: {dtype: int8, scale: 0.5, data: [[3], [4]]}\n"
    "output: {dtype: int8, scale: 1, zero_point: 5}\n";

Test(exec, the_folder_holds_raw_inputs_and_resolved_parameters) {
    write_text("s.yaml", dense_case);
    expect_status(
        shell("karat check s.yaml --exec 'cp -r {dir} kept; printf \"\\015\" > {out_bin}'"), 0);
    cr_expect_str_eq(read_text("kept/weights.bin"), "\003\004");
    static const char *const lines[] = {"\nx_shape 1 2\n", "\ninput_offset 3\n",
                                        "\nmultiplier 1073741824\n", "\nshift -1\n",
                                        "\nactivation_min 5\n"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        expect_contains(read_text("kept/params.txt"), lines[i]);
    }
    expect_contains(read_text("kept/params.json"), "\"multiplier\": [1073741824]");
}

Test(exec, a_crash_that_a_bias_cures_is_put_down_to_the_bias) {
    write_text("s.yaml", dense_case);
    expect_contains(shell("karat check s.yaml --exec 'test -e {dir}/bias.bin || kill -SEGV $$; "
                          "karat run {spec} -o {out}'")
                        .out,
                    "cause: bias");
    expect_contains(shell("karat check s.yaml --exec 'kill -SEGV $$'").out, "cause: unexplained");
}

Test(exec, an_interrupt_leaves_no_file_and_no_process) {
    write_cases();
    const shell_result run = shell("mkdir tmp; TMPDIR=$PWD/tmp karat check s.yaml -j 1 --json "
                                   "r.json --exec 'echo $$ > pid; exec sleep 600' &\n"
                                   "until [ -s pid ]; do sleep 0.01; done; kill $!; wait $!; echo "
                                   "$?; test -e /proc/$(cat pid) && echo stray; "
                                   "ls -A . tmp");
    cr_expect_str_eq(run.out, "143\n.:\npid\ns.yaml\ntmp\n\ntmp:\n");
    expect_contains(run.err, "karat: interrupted");
}

/* The sleeper is a grandchild of karat, and cat ends only when it does. */
Test(exec, sigkill_leaves_no_process) {
    write_cases();
    expect_status(shell("mkfifo held; TMPDIR=$PWD karat check s.yaml -j 1 "
                        "--exec 'sleep 0.5; sleep 60 > held; exit' &\n"
                        "exec 3< held; kill -KILL $!; timeout 30 cat <&3"),
                  0);
}

Test(exec, the_program_inherits_the_callers_descriptors) {
    write_cases();
    shell("karat check s.yaml -j 1 --exec 'echo seen >&3; exit 77' 3> notes");
    cr_expect_str_eq(read_text("notes"), "seen\nseen\nseen\n");
}
