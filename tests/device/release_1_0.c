/* What release 1.0 left with its users: saved logs, flashed harnesses and written adapters. */
#include "cli/boards.h"

TestSuite(release_1_0, .timeout = 120);

#define EVERY_OP "\"$SOURCE/tests/compat/format1/ops.yaml\" " CASES

/* A case whose description had changed would fail, as not in the log. */
Test(release_1_0, its_log_names_every_op_as_today) {
    expect_summary(
        shell("karat check " EVERY_OP " --log \"$SOURCE/tests/device/release_1_0/harness.log\""), 0,
        " passed, 0 failed");
}

/* Into the folder old, from the project's history. */
static void fetch_old_harness(void) {
    need_program("cc");
    if (shell("mkdir old && git -C \"$SOURCE\" archive 8b723f2 cli/export/harness tests/boards | "
              "tar -x --transform 's,.*/,,' -C old && test -f old/karat_trial.c")
            .status != 0) {
        cr_skip_test("this checkout lacks release 1.0");
    }
}

Test(release_1_0, its_adapters_and_main_build_with_todays_harness) {
    fetch_old_harness();
    export_with_adapters();
    expect_summary(
        shell("cp old/adapter_*.c old/kernels.h old/main.c h && cd h && cc " STRICT_C99
              " karat_description.c karat_fence.c karat_frame.c karat_log.c karat_serial.c "
              "karat_trial.c karat_adapters.c karat_cases.c adapter_*.c main.c -o test && "
              "./test | karat check " CASES " --log -"),
        0, "4 passed, 0 failed, 1 skipped");
}

Test(release_1_0, its_flashed_harness_is_served) {
    fetch_old_harness();
    need_python("pty");
    export_with_adapters();
    write_text("line.py", "import os, pty, subprocess, sys, tty\n"
                          "board, port = pty.openpty()\n"
                          "tty.setraw(port)\n"
                          "firmware = subprocess.Popen(['./board'], stdin=board, stdout=board)\n"
                          "status = subprocess.call([*sys.argv[1:], os.ttyname(port)])\n"
                          "firmware.kill()\n"
                          "sys.exit(status)\n");
    write_text("int4.yaml", "op: fully_connected\ninputs:\n"
                            "  x: {dtype: int8, scale: 1, data: [[1, 2]]}\n"
                            "  weights: {dtype: int4, scale: 1, data: [[1], [2]]}\n");
    const shell_result result =
        shell("cp h/karat_adapters.c h/adapter_neg.c old && cc -DKARAT_SERIAL "
              "-DBUG=WRITES_PAST_SCRATCH old/karat_*.c old/adapter_*.c old/main.c -o board && "
              "$PYTHON line.py karat check " CASES " int4.yaml --serial 2>&1");
    expect_summary(result, 1, "2 passed, 2 failed, 2 skipped");
    expect_contains(result.out, "dense_bias: the kernel wrote past the end of the scratch\n");
    expect_contains(result.out, "export it again");
}
