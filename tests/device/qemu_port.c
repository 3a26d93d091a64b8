/* Users' kernels under QEMU: export --port qemu, and the commands that start that firmware. */
#include "cli/boards.h"

TestSuite(qemu_port, .timeout = 120);

static void build(const char *core, const char *flags) {
    need_program("qemu-system-arm");
    need_program("arm-none-eabi-gcc");
    expect_status(shell("karat export " CASES " --port qemu --out h && cp " BOARDS
                        "/adapter_*.c " BOARDS "/kernels.h h && arm-none-eabi-gcc -mcpu=%s "
                        "-mfloat-abi=hard -O1 -nostdlib " STRICT_C99
                        " -T h/karat_qemu.ld %s h/*.c -lgcc -o k.elf",
                        core, flags),
                  0);
}

Test(qemu_port, a_crash_on_the_m4_fails_its_case_and_shrinks) {
    build("cortex-m4", "-DBUG=CRASHES_WITHOUT_BIAS");
    const shell_result result = shell("karat check " CASES " --firmware k.elf");
    expect_summary(result, 1, "3 passed, 1 failed, 1 skipped");
    expect_contains(result.out, "an undefined instruction, in adapter_fully_connected");
    expect_summary(shell("karat check " CASES " --firmware k.elf --backend cortex-m7"), 1,
                   "3 passed, 1 failed, 1 skipped");
    shell("karat shrink " CASES " --case dense_no_bias --firmware k.elf --out small");
    expect_summary(shell("karat check small --firmware k.elf"), 1, "x int8 [1, 1]");

    const shell_result wrong_core =
        shell("karat check " CASES " --firmware k.elf --backend cortex-m55");
    expect_status(wrong_core, 2);
    expect_contains(wrong_core.err, "k.elf was not built for the cortex-m55");
}

Test(qemu_port, the_m55_catches_a_read_past_an_input_unless_that_is_allowed) {
    build("cortex-m55", "-DBUG=OVERREADS_HARMLESSLY");
    const shell_result result = shell("karat check " CASES " --firmware k.elf");
    expect_summary(result, 1, "2 passed, 2 failed, 1 skipped");
    expect_contains(result.out, "dense_bias: the kernel read past the end of its input x, in "
                                "adapter_fully_connected, though its output is right: at offset "
                                "44 of its 36 bytes");
    build("cortex-m55", "-DBUG=OVERREADS_HARMLESSLY -DKARAT_ALLOW_OVERREAD");
    expect_summary(shell("karat check " CASES " --firmware k.elf"), 0, "4 passed");
}

/* The call is the one that newlib's assert makes. */
Test(qemu_port, a_failed_assertion_is_quoted) {
    write_text("h/adapter_neg.c",
               "#include \"karat_adapter.h\"\n"
               "void __assert_func(const char *, int, const char *, const char *);\n"
               "karat_adapter adapter_neg;\n"
               "int adapter_neg(const karat_job *job) {\n"
               "    __assert_func(__FILE__, __LINE__, __func__, \"count % 8 == 0\");\n"
               "    return job->misaligned;\n}\n");
    build("cortex-m4", "");
    const shell_result result = shell("karat check " CASES " --firmware k.elf");
    expect_summary(result, 1, "4 passed, 1 failed");
    expect_contains(result.out, "the assertion `count % 8 == 0` failed, in adapter_neg");
}

/* The adapter spins for 2 instructions a turn, `n` turns, with a scratch that grows with `n`. */
Test(qemu_port, bench_counts_the_adapter_without_the_checks) {
    need_program("qemu-system-arm");
    need_program("arm-none-eabi-gcc");
    write_text("spin.yaml", "{name: a, op: polygamma, params: {n: 1}, inputs: {x: [1.5]}}\n---\n"
                            "{name: b, op: polygamma, params: {n: 6}, inputs: {x: [1.5]}}\n");
    write_text("h/adapter_polygamma.c",
               "#include \"karat_adapter.h\"\n"
               "int adapter_polygamma(const karat_job *job) {\n"
               "    int turns = 100 * job->params.n;\n"
               "    karat_scratch(job, 16 * turns, 4);\n"
               "    __asm__ volatile(\"1: subs %0, #1\\n bne 1b\" : \"+r\"(turns) : : \"cc\");\n"
               "    return KARAT_DONE;\n}\n");
    static const char *const runs[][3] = {
        {"cortex-m4", "--cycles", "1000 2000 8000\n"},
        {"cortex-m55", "", "1000 0 8000\n"},
    };
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        const shell_result result = shell(
            "karat export spin.yaml --port qemu --out h > said && arm-none-eabi-gcc -mcpu=%s -O1 "
            "-nostdlib -T h/karat_qemu.ld h/*.c -lgcc -o k.elf && karat bench spin.yaml --firmware "
            "k.elf %s | awk 'NR == 2 || NR == 3 { s = NR == 2 ? -1 : 1; n += s * $1; "
            "c += NF > 7 ? s * $2 : 0; b += s * $(NF - 3) } END { print n, c, b }'",
            runs[i][0], runs[i][1]);
        cr_expect_str_eq(result.out, runs[i][2], "%s: %s%s", runs[i][0], result.out, result.err);
    }
}

/* The linker script knows by an object's name what need not be traced. */
Test(qemu_port, bench_counts_the_same_instructions_when_it_traces) {
    need_program("qemu-system-arm");
    need_program("arm-none-eabi-gcc");
    write_text("h/adapter_neg.c",
               "#include \"karat_adapter.h\"\nkarat_adapter adapter_neg;\n"
               "int adapter_neg(const karat_job *job) {\n"
               "    return !karat_scratch(job, 8, 4) + (karat_real(job, \"absent\") > 0);\n}\n");
    write_text("neg.yaml", "{op: neg, inputs: {x: [1]}}");
    expect_status(
        shell(
            "karat export --port qemu --out h && arm-none-eabi-gcc -mcpu=cortex-m4 -O1 -c h/*.c && "
            "arm-none-eabi-gcc -mcpu=cortex-m4 -nostdlib -T h/karat_qemu.ld *.o -lgcc -o k.elf"),
        0);
    const char *const bench = "karat bench neg.yaml --firmware k.elf";
    const char *const instructions = "awk '/adapter_neg/ { print $1 }'";
    const char *const counted = shell("%s | %s", bench, instructions).out;
    cr_assert_gt(strlen(counted), 1);
    cr_expect_str_eq(shell("%s --cycles | %s", bench, instructions).out, counted);
}

Test(qemu_port, ready_adapters_replace_only_what_is_unedited) {
    shell_result result =
        shell("karat export " CASES " --out h && echo '/* mine */' >> "
              "h/adapter_add.c && karat export --adapter cmsis-nn --port qemu --out h");
    expect_status(result, 0);
    expect_contains(result.err, "kept your adapter_add.c");
    expect_contains(read_text("h/adapter_add.c"), "/* mine */");
    expect_contains(read_text("h/adapter_conv2d.c"), "arm_convolve_wrapper_s8(");
    expect_contains(read_text("h/karat_adapters.c"), "adapter_transpose_conv2d");
    expect_status(shell("ls h/main.c || ls h/karat_cases.c"), 2);
    expect_status(shell("karat export " CASES " --out h --filter nothing || ls h/karat_qemu.c"), 0);
    expect_status(shell("karat export " CASES " --out h && ls h/main.c && ! ls h/karat_qemu.c"), 0);
    result = shell("karat export " CASES " --out h --adapter cmsis");
    expect_status(result, 2);
    expect_contains(result.err, "cmsis-nn");
}
