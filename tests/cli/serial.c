/* check --serial, to boards on the other end of a pty. */
#include "cli/boards.h"
#include "util/process.h"
#include <fcntl.h>
#include <stdlib.h>
#include <termios.h>

static process board;

static void switch_off(void) {
    int status;
    if (board.id != 0) {
        process_finish(&board, 0, &status);
    }
}

TestSuite(serial_port, .fini = switch_off, .timeout = 120);

/* Runs a command with a new pty as its stdin and stdout, and returns the device for karat. */
static const char *switch_on(const char *command) {
    const int line = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    cr_assert(line >= 0 && grantpt(line) == 0 && unlockpt(line) == 0);
    const char *const device = pool_string(&test_memory, ptsname(line));

    /* Held open, so that the board sees no hang-up before karat comes. */
    const int held = open(device, O_RDWR | O_NOCTTY | O_CLOEXEC);
    struct termios settings;
    cr_assert(held >= 0 && tcgetattr(held, &settings) == 0);
    cfmakeraw(&settings);
    cr_assert(tcsetattr(held, TCSANOW, &settings) == 0);

    const char *const script = pool_format(&test_memory, "cd \"$0\" && exec %s", command);
    const char *const argv[] = {"sh", "-c", script, scratch_path("."), NULL};
    const int descriptors[] = {line, line, -1};
    problem why;
    cr_assert(process_start(argv, descriptors, 3, &board, &why), "%s", why.text);
    return device;
}

static const char *boot_m4(const char *flags) {
    need_cortex_m();
    need_program("arm-none-eabi-gcc");
    export_with_adapters();
    expect_status(shell("rm h/karat_cases.c; " BUILD_FOR_M4 " -DKARAT_SERIAL %s", flags), 0);
    return switch_on(BOOT_M4);
}

Test(serial_port, serves_cases_on_qemus_uart_run_after_run) {
    const char *const device = boot_m4("-DMEMORY_BYTES=2048");
    expect_summary(shell("karat check " CASES " --serial %s", device), 0,
                   "4 passed, 0 failed, 1 skipped");
    expect_status(shell("head -c 1000 /dev/zero > a.bin"), 0);
    write_text("large.yaml", "op: add\ninputs:\n"
                             "  a: {file: a.bin, dtype: int8, shape: [1000], scale: 1}\n"
                             "  b: {file: a.bin, dtype: int8, shape: [1000], scale: 1}\n");
    const shell_result result =
        shell("karat check large.yaml " CASES " --serial %s --baud 921600 2>&1", device);
    expect_summary(result, 0, "4 passed, 0 failed, 2 skipped");
    expect_contains(result.out, "3000 bytes do not fit in the harness's 2048 bytes");
}

Test(serial_port, goes_on_after_a_kernel_resets_the_board) {
    const shell_result result =
        shell("karat check " CASES " --serial %s", boot_m4("-DBUG=CRASHES_WITHOUT_BIAS"));
    expect_summary(result, 1, "3 passed, 1 failed, 1 skipped");
    expect_contains(result.out, "dense_no_bias: the board was reset each time");
}

Test(serial_port, recovers_from_noise_and_resets) {
    export_with_adapters();
    expect_status(shell("cc -Ih " BOARDS "/bad_line.c h/karat_*.c h/adapter_*.c -o board"), 0);
    expect_summary(
        shell("karat check " CASES " --serial %s --baud 921600", switch_on("./board 2> resets")), 0,
        "4 passed, 0 failed, 1 skipped");
    expect_contains(read_text("resets"), "reset\nreset\n");
}

/* A watchdog starts this board again. */
Test(serial_port, a_hang_fails_its_case) {
    export_with_adapters();
    expect_status(shell("cc -DKARAT_SERIAL -DBUG=HANGS_WITHOUT_BIAS h/*.c -o board"), 0);
    const char *const device = switch_on("sh -c 'timeout --foreground 6 ./board; ./board'");
    const shell_result result = shell("karat check " CASES " --serial %s --timeout 2", device);
    expect_summary(result, 1, "3 passed, 1 failed, 1 skipped");
    expect_contains(result.out, "dense_no_bias: timed out");
}

static const char *serve_on_a_pty(void) {
    export_with_adapters();
    expect_status(shell("cc -DKARAT_SERIAL h/*.c -o board"), 0);
    return switch_on("./board");
}

Test(serial_port, takes_any_rate_and_only_a_port_that_is_free) {
    const char *const device = serve_on_a_pty();
    expect_summary(shell("karat check " CASES " --serial %s --baud 250000", device), 0, "4 passed");
    expect_contains(shell("karat bench " CASES " --serial %s", device).err, "cannot measure");
    shell_result result = shell("karat check " CASES " --serial %s --baud 99999999999", device);
    expect_status(result, 2);
    expect_contains(result.err, "its driver does not take --baud 99999999999");
    result = shell("flock %s karat check " CASES " --serial %s", device, device);
    expect_status(result, 2);
    expect_contains(result.err, "another program is using it");
}

/* The kernel's crashes take the port away, as they do on a board that has its own USB. */
Test(serial_port, waits_for_a_port_that_drops_off) {
    need_python("pty");
    export_with_adapters();
    write_text("usb.py", "import os, pty, subprocess, time, tty\n"
                         "for boot in range(3):\n"
                         "    board, port = pty.openpty()\n"
                         "    tty.setraw(port)\n"
                         "    os.symlink(os.ttyname(port), 'port')\n"
                         "    subprocess.run(['./board'], stdin=board, stdout=board)\n"
                         "    os.unlink('port'); os.close(board); os.close(port)\n"
                         "    time.sleep(0.2)\n");
    expect_status(shell("cc -Ih -DBUG=CRASHES_WITHOUT_BIAS -DBYTES_PER_ERROR=1000000 "
                        "-DBYTES_PER_RESET=1000000 " BOARDS
                        "/bad_line.c h/karat_*.c h/adapter_*.c -o board"),
                  0);
    switch_on("/usr/bin/python3 usb.py");
    const shell_result result =
        shell("while [ ! -e port ]; do sleep 0.05; done; karat check " CASES " --serial port");
    expect_summary(result, 1, "3 passed, 1 failed, 1 skipped");
    expect_contains(result.out, "dense_no_bias: the board was reset each time");
}

Test(serial_port, says_why_there_is_no_board) {
    static const char *const mistakes[][2] = {
        {"plain", "plain: not a serial port"},
        {"absent", "absent: No such file"},
    };
    write_text("plain", "");
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        const shell_result result = shell("karat check " CASES " --serial %s", mistakes[i][0]);
        expect_status(result, 2);
        expect_contains(result.err, mistakes[i][1]);
    }
    const shell_result echoed =
        shell("karat check " CASES " --serial %s --timeout 0.3", switch_on("cat"));
    expect_status(echoed, 2);
    expect_contains(echoed.err, "no answer on");
}

Test(serial_port, bench_gives_the_cycles_that_the_board_counts) {
    const shell_result result =
        shell("karat bench " CASES " --serial %s --json r.json", boot_m4(""));
    expect_summary(result, 0, "conv (adapter_conv2d)");
    expect_contains(result.out, "counted cycles");
    expect_contains(read_text("r.json"), "\"cycles_are\": \"counted\"");
}
