/* The Cortex-M backends: the runner under QEMU, with sound kernels and with planted faults. */
#include "cli/boards.h"
#include <stdlib.h>

TestSuite(qemu_runner, .timeout = 120);

/* Builds planted.elf, and writes a case for each pair of values that planted_run.c is to see. */
static void plant(const int *pairs, size_t count) {
    need_cortex_m();
    need_program("arm-none-eabi-gcc");
    expect_status(
        shell("m4=\"$BUILD/cortex-m4\"; arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -mfloat-abi=hard "
              "-mfpu=fpv4-sp-d16 -ffreestanding -nostdlib -I\"$SOURCE/include\" "
              "-I\"$m4/include\" " BOARDS
              "/planted_run.c $(find \"$m4/cli/device/runner\" -name '*.o') "
              "\"$m4/lib/libkarat.a\" -lgcc -T \"$SOURCE/cli/device/qemu/karat_qemu.ld\" "
              "-Wl,--gc-sections,--wrap=karat_run -o planted.elf"),
        0);
    const char *specs = "";
    for (size_t i = 0; i < count; i++) {
        specs = pool_format(&test_memory,
                            "%s---\nname: case%zu\nop: neg\n"
                            "inputs: {x: {dtype: int32, data: [%d, %d, 7, 0]}}\n",
                            specs, i, pairs[2 * i], pairs[2 * i + 1]);
    }
    write_text("planted.yaml", specs);
}

/* The value of a key in the report's case of this index. */
static const char *reported(const char *report, size_t index, const char *key) {
    const char *at = report;
    for (size_t i = 0; i <= index; i++) {
        at = strstr(at + 1, "\"name\"");
        cr_assert_not_null(at, "no case %zu in %s", index, report);
    }
    at = strstr(at, pool_format(&test_memory, "\"%s\"", key));
    cr_assert_not_null(at, "no %s in %s", key, report);
    at += strlen(key) + 2;
    at += strspn(at, ": \t\"");
    return pool_copy(&test_memory, at, strcspn(at, "\",\n}"));
}

static long long figure(const char *report, size_t index, const char *key) {
    return strtoll(reported(report, index, key), NULL, 10);
}

Test(qemu_runner, one_boot_gives_the_hosts_bits_on_both_cores) {
    need_cortex_m();
    write_text("bin/qemu-system-arm", "#!/bin/sh\necho boot >> boots\nexec \"$REAL\" \"$@\"\n");
    expect_status(shell("karat check " CASES " --json host.json"), 0);
    for (int core = 4; core <= 7; core += 3) {
        expect_status(
            shell("chmod +x bin/*; REAL=$(command -v qemu-system-arm) PATH=$PWD/bin:$PATH "
                  "karat check " CASES " --backend cortex-m%d --no-skips --json m.json",
                  core),
            0);
        for (size_t i = 0; i < 5; i++) {
            cr_expect_str_eq(reported(read_text("m.json"), i, "digest"),
                             reported(read_text("host.json"), i, "digest"));
        }
    }
    cr_expect_str_eq(read_text("boots"), "boot\nboot\n");
}

Test(qemu_runner, each_fault_fails_its_case_alone) {
    static const char *const messages[] = {
        "case0: the kernel wrote past the end of the output",
        "case1: the kernel wrote before the start of the output",
        "case2: the kernel changed its input x",
        "case3: the kernel read past the end of its input x, in misbehave, though its output is",
        "case4: the core faulted: an access through NULL",
        "case5: the core faulted: a write to flash",
        "case6: the core faulted: an unaligned access",
        "case7: the core faulted: a division by zero",
        "case8: the core faulted: the stack overflowed",
        "case9: timed out after 2 s",
        "case10: the kernel changed the plan",
        "case11: the output changed when run misaligned, with nothing else changed",
        "case12: 1 of 4 elements were never stored, the first at [2]",
    };
    int pairs[2 * (COUNT_OF(messages) + 1)] = {0};
    for (size_t i = 0; i < COUNT_OF(messages); i++) {
        pairs[2 * i] = (int)i + 1;
    }
    plant(pairs, COUNT_OF(messages) + 1);
    const shell_result result = shell("karat check planted.yaml --backend cortex-m4 "
                                      "--firmware planted.elf --timeout 2 -v --json r.json");
    expect_summary(result, 1, "1 passed, 13 failed, 0 skipped");
    for (size_t i = 0; i < COUNT_OF(messages); i++) {
        expect_contains(result.out, messages[i]);
    }
    cr_expect_str_eq(reported(read_text("r.json"), 0, "cause"), "memory");
    cr_expect_str_eq(reported(read_text("r.json"), 12, "cause"), "unwritten");
}

Test(qemu_runner, counts_a_known_loop_exactly) {
    plant((const int[]){14, 1, 14, 1001}, 2);
    const char *const bench = "karat bench planted.yaml --backend cortex-m4 --firmware planted.elf";
    expect_status(shell("%s --json counted.json && %s --cycles --json traced.json", bench, bench),
                  0);
    const char *const counted = read_text("counted.json");
    const char *const traced = read_text("traced.json");
    cr_expect_eq(figure(counted, 1, "instructions") - figure(counted, 0, "instructions"), 7000);
    cr_expect_eq(figure(traced, 1, "cycles") - figure(traced, 0, "cycles"), 18000);
    cr_expect_eq(figure(traced, 1, "instructions"), figure(counted, 1, "instructions"));
    cr_expect_eq(figure(traced, 1, "prepare_instructions"),
                 figure(counted, 1, "prepare_instructions"));
    cr_expect_gt(figure(counted, 0, "stack_bytes"), 0);
    cr_expect_lt(figure(counted, 0, "stack_bytes"), 2048);
}

/* Outputs of 17, 25 and 5 million bytes: the last needs the larger region. */
Test(qemu_runner, uses_the_large_region_and_skips_what_does_not_fit) {
    need_cortex_m();
    const char *specs = "";
    static const int megabytes[] = {17, 25, 5};
    for (size_t i = 0; i < COUNT_OF(megabytes); i++) {
        specs = pool_format(&test_memory,
                            "%s---\nname: of%d\nop: pad\nparams: {paddings: [[0, %d]]}\n"
                            "inputs: {x: {dtype: int64, data: [3]}}\n",
                            specs, megabytes[i], megabytes[i] * 125000 - 1);
    }
    write_text("large.yaml", specs);
    const shell_result result = shell("karat check large.yaml --backend cortex-m7 2>&1");
    expect_contains(result.out, "17000008 bytes");
    expect_contains(result.out, "25000008 bytes");
    expect_contains(result.out, "1 passed, 0 failed, 2 skipped");
}

Test(qemu_runner, takes_per_channel_scales_on_an_empty_axis) {
    need_cortex_m();
    const shell_result run =
        shell("karat run neg --backend cortex-m4 x='{\"dtype\": \"int8\", \"data\": [], "
              "\"scale\": [], \"axis\": 0, \"zero_point\": 18}'");
    expect_status(run, 0);
    expect_contains(run.out, "\"shape\": [0]");
}

Test(qemu_runner, says_what_is_missing) {
    need_cortex_m();
    shell_result result =
        shell("k=$(command -v karat); PATH=/nowhere \"$k\" check " CASES " --backend cortex-m4");
    expect_status(result, 2);
    expect_contains(result.err, "qemu-system-arm");

    result = shell("mkdir bin && cp \"$BUILD/cli/karat\" bin && LD_LIBRARY_PATH=$BUILD/lib "
                   "bin/karat check " CASES " --backend cortex-m4");
    expect_status(result, 2);
    expect_contains(result.err, "karat-runner-cortex-m4.elf");

    expect_status(shell("mkdir -p share/karat && cp \"$BUILD\"/cli/*.elf share/karat && "
                        "LD_LIBRARY_PATH=$BUILD/lib bin/karat check " CASES " --backend cortex-m4"),
                  0);

    result = shell("echo text > junk.elf; karat check " CASES
                   " --backend cortex-m4 --firmware junk.elf");
    expect_status(result, 2);
    expect_contains(result.err, "junk.elf is not an ELF file");
}
