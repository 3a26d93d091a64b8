/* karat export, and check --log on what the harness prints. */
#include "cli/boards.h"

TestSuite(exported, .timeout = 120);

static const char *const all_pass = "4 passed, 0 failed, 1 skipped";

static void write_log(void) {
    export_with_adapters();
    expect_status(shell("cc " STRICT_C99 " h/*.c -o test && ./test > log"), 0);
}

Test(exported, builds_as_it_is_and_skips_every_case) {
    need_program("cc");
    expect_summary(shell("karat export " CASES " --out h && cc " STRICT_C99 " h/*.c -o test && "
                         "./test | karat check " CASES " --log -"),
                   1, "0 passed, 0 failed, 5 skipped");
    expect_contains(read_text("h/adapter_conv2d.c"), "pad_left");
    expect_contains(read_text("h/README.md"), "--log");
}

Test(exported, needs_no_c_library_at_any_optimization) {
    need_program("arm-none-eabi-gcc");
    expect_status(shell("karat export " CASES " --out h && for o in 0 3; do arm-none-eabi-gcc "
                        "-mcpu=cortex-m4 -O$o -nostdlib -e karat_run_suite " STRICT_C99
                        " h/karat_*.c h/adapter_*.c || exit; done && arm-none-eabi-gcc "
                        "-ffreestanding " STRICT_C99 " -c h/main.c"),
                  0);
}

Test(exported, names_each_planted_bug) {
    static const char *const bugs[][3] = {
        {"TRUNCATES", "rounding", "elements differ"},
        {"DROPS_BIAS", "bias", "elements differ"},
        {"SKIPS_LAST_OUTPUT", "unwritten",
         "9 of 72 elements were never stored, the first at [0, 7]"},
        {"WRITES_PAST_OUTPUT", "memory",
         "wrote past the end of the output: 1 byte, at offset 72 of its 72"},
        {"WRITES_PAST_SCRATCH", "memory",
         "wrote past the end of the scratch: 4 bytes, at offsets 32 to 35 of its 32"},
        {"NEEDS_ZEROED_SCRATCH", "memory",
         "the output changed with the stale contents of the scratch: 29 bytes, at offsets 3 to 31"},
        {"READS_PAST_INPUT", "memory",
         "the output changed with what lies past the end of its input x: 1 byte, at offset 38 of "
         "its 36"},
        {"REMEMBERS", "memory", "the output changed when the same run was repeated"},
        {"NEEDS_ALIGNED_INPUT", "memory",
         "the output changed when run misaligned, with what lies before the start of its input x"},
        {"CHANGES_INPUT", "memory", "changed its input weights: 1 byte, at offset 5 of its 32"},
        {"RETURNS_ERROR", "unexplained", "the adapter returned -3"},
    };
    export_with_adapters();
    expect_status(shell("cc -c h/*.c"), 0);
    for (size_t i = 0; i < COUNT_OF(bugs); i++) {
        const shell_result result =
            shell("cc -c -DBUG=%s h/adapter_fully_connected.c && cc *.o -o test && ./test > log && "
                  "karat check " CASES " --filter dense_bias --log log --json r.json",
                  bugs[i][0]);
        expect_summary(result, 1, bugs[i][2]);
        expect_contains(read_text("r.json"), pool_format(&test_memory, "\"%s\"", bugs[i][1]));
    }
}

Test(exported, a_crash_fails_its_case_and_the_rest_go_on) {
    export_with_adapters();
    shell_result result = shell("cc -DBUG=CRASHES_WITHOUT_BIAS " STRICT_C99 " h/*.c -o test && "
                                "./test > log; karat check " CASES " --log log");
    expect_summary(result, 1, "3 passed, 1 failed, 1 skipped");
    expect_contains(result.out, "dense_no_bias: the harness crashed or was reset in this case");
    result = shell("head -n 3 log | karat check " CASES " --log -");
    expect_summary(result, 1, "dense_no_bias: the log stops in this case");
}

Test(exported, an_adapter_says_why_it_skips) {
    export_with_adapters();
    write_text("float.yaml", "op: add\ninputs: {a: [1.5], b: [2.5]}\n");
    const shell_result result = shell("karat export float.yaml --out h && cc h/*.c -o test && "
                                      "./test | karat check float.yaml --log - 2>&1");
    expect_contains(result.out, "the adapter skips it: it takes int8 of one shape, and nothing "
                                "that has to broadcast to another\n");
}

Test(exported, reads_logs_as_terminals_save_them) {
    static const char *const manglers[] = {
        "cat log",
        "sed 's/$/\\r/; s/^/[12:00:01.5] I (42) app@1: /' log",
        "sed 'i\\\nwifi: @karat:up; @kar' log",
        "tr '\\n' '\\r' < log",
        "iconv -t UTF-16 log",
        "head -n 7 log; cat log",
    };
    write_log();
    for (size_t i = 0; i < COUNT_OF(manglers); i++) {
        expect_summary(shell("(%s) > saved; karat check " CASES " --log saved", manglers[i]), 0,
                       all_pass);
    }
}

Test(exported, a_cut_or_corrupt_log_never_passes) {
    write_log();
    const shell_result result =
        shell("passes() { karat check " CASES
              " --filter conv --log - > /dev/null 2>&1 && echo \"$1\"; }; "
              "for n in $(grep -n @karat log | cut -d: -f1); do "
              "  head -n $((n - 1)) log | passes \"cut before $n\"; "
              "  sed ${n}d log | passes \"without $n\"; "
              "  sed \"${n}s/\\(:.....\\)\\(.\\)/\\1\\2\\2/\" log | passes \"corrupt $n\"; "
              "done; (cat log; head -n 7 log) | passes 'cut rerun'; passes whole < log");
    cr_expect_str_eq(result.out, "whole\n");
}

/* The line before the last is the probe's result. */
Test(exported, a_log_without_its_probe_is_incomplete) {
    export_with_adapters();
    const shell_result result = shell(
        "karat export " CASES " --filter dense_bias --out h && cc -DBUG=REMEMBERS h/*.c -o test && "
        "./test > log && sed \"$(($(wc -l < log) - 1))d\" log | "
        "karat check " CASES " --filter dense_bias --log - 2>&1");
    expect_contains(result.out, "dense_bias: its lines are missing or corrupt");
}

Test(exported, a_log_of_other_cases_never_passes) {
    write_log();
    expect_summary(shell("sed 's/-128, -40/-128, -41/; s/zero_point: -100/zero_point: -99/' " CASES
                         " > other.yaml; karat check other.yaml --log log"),
                   1, "2 passed, 2 failed, 1 skipped");
    const shell_result result = shell("echo hello > text; karat check " CASES " --log text");
    expect_status(result, 2);
    expect_contains(result.err, "text: it has no whole line");
}

Test(exported, shards_keep_the_adapters_and_their_logs_join) {
    export_with_adapters();
    expect_summary(shell("echo '/* mine */' >> h/main.c; for i in 1 2; do "
                         "karat export " CASES " --out h --shard $i/2 && cc h/*.c -o test && "
                         "./test > log$i || exit; done; cat log1 log2 | karat check " CASES
                         " --log -"),
                   0, all_pass);
    expect_contains(read_text("h/main.c"), "/* mine */");
    expect_summary(shell("karat check " CASES " --log log1"), 1, "not in the log");
    expect_status(shell("karat export " CASES " --out h --filter nothing"), 2);
}

Test(exported, names_and_notes_stay_text) {
    need_program("cc");
    write_text("odd.yaml", "name: \"a\\\"); */ \\\\ ?\?/ %s \\u00e9 @karat:A; /*\"\n"
                           "note: \"*/ #error\\n/* ?\?/\\n\\\\\"\n"
                           "op: concat\nparams: {axis: 0}\n"
                           "inputs: {x0: {dtype: int64, data: [-9223372036854775808]},\n"
                           "         x1: {dtype: int64, shape: [0], data: []}}\n");
    const shell_result result = shell("karat export odd.yaml --out h && cc " STRICT_C99
                                      " h/*.c -o test && ./test | tee log");
    expect_summary(result, 0, "case a\"); */ \\ ?\?/ %s \xc3\xa9 _karat:A; /*\n");
    expect_summary(shell("karat check odd.yaml --log log"), 1, "0 failed, 1 skipped");
}

/* With less memory, inputs stay in flash, and then cases are skipped. */
Test(exported, runs_on_a_cortex_m4) {
    need_cortex_m();
    need_program("arm-none-eabi-gcc");
    export_with_adapters();
    const char *const run =
        " && " BOOT_M4 " -semihosting < /dev/null > log && karat check " CASES " --log log 2>&1";
    expect_summary(shell(BUILD_FOR_M4 " -DMEMORY_BYTES=800%s", run), 0, all_pass);
    expect_summary(shell(BUILD_FOR_M4 " -DMEMORY_BYTES=400%s", run), 1, "400 bytes of memory");
    expect_summary(shell(BUILD_FOR_M4 " -DBUG=WRITES_PAST_SCRATCH%s", run), 1,
                   "2 passed, 2 failed, 1 skipped");
}

Test(exported, goes_on_after_a_fault_resets_a_cortex_m4) {
    need_cortex_m();
    need_program("arm-none-eabi-gcc");
    export_with_adapters();
    const shell_result result =
        shell(BUILD_FOR_M4 " -DBUG=CRASHES_WITHOUT_BIAS && " BOOT_M4
                           " -semihosting < /dev/null > log && karat check " CASES " --log log");
    expect_summary(result, 1, "3 passed, 1 failed, 1 skipped");
    expect_contains(result.out, "dense_no_bias: the harness crashed or was reset");
    expect_summary(shell("grep -c booted log"), 0, "2\n");
}
