/* The cycle profiler on firmware of its own. */
#include "device/emulator.h"
#include "support/shell.h"

TestSuite(profiler, .timeout = 120);

static profiler *build_marks(void) {
    need_program("qemu-system-arm");
    need_program("arm-none-eabi-gcc");
    expect_status(shell("arm-none-eabi-gcc -mcpu=cortex-m4 -nostdlib -Ttext=0 -e 0 "
                        "\"$SOURCE/tests/device/marks.S\" -o marks.elf"),
                  0);
    elf_file firmware;
    profiler *opened = NULL;
    problem why;
    cr_assert(elf_read(scratch_path("marks.elf"), &test_memory, &firmware, &why), "%s", why.text);
    cr_assert(!profiler_open(&firmware, "mark", "absent", &test_memory, &opened, &why));
    expect_contains(why.text, "has no symbol absent");
    cr_assert(profiler_open(&firmware, "mark", "mark", &test_memory, &opened, &why));
    return opened;
}

static void expect_the_counts(profiler *profile) {
    static const cycle_count expected[] = {{6, 11}, {4, 16}, {128, 134}};
    const cycle_count *found = NULL;
    size_t count = 0;
    problem why;
    cr_assert(profiler_take(profile, &found, &count, &why), "%s", why.text);
    cr_assert_eq(count, COUNT_OF(expected));
    for (size_t i = 0; i < count; i++) {
        cr_expect_eq(found[i].instructions, expected[i].instructions, "stretch %zu", i);
        cr_expect_eq(found[i].cycles, expected[i].cycles, "stretch %zu: %ld", i, found[i].cycles);
    }
}

Test(profiler, counts_between_marks) {
    profiler *const profile = build_marks();
    emulator machine = {
        .board = "mps2-an386", .firmware = scratch_path("marks.elf"), .profile = profile};
    char *printed = NULL;
    size_t bytes = 0;
    problem why;
    cr_assert(emulator_run(&machine, 30, &test_memory, &printed, &bytes, &why), "%s", why.text);
    expect_the_counts(profile);
}

/* Whichever QEMU this is, its log is rewritten to list bytes, 32 to a line. */
Test(profiler, counts_the_same_without_a_disassembler) {
    profiler *const profile = build_marks();
    write_text("bytes.awk", "/^0x.*: +[0-9a-f]/ { if (hex == \"\") print $1 \"  \"\n"
                            "  hex = hex $2 ($2 ~ /^(e[89a-f]|f)/ ? $3 : \"\"); next }\n"
                            "{ for (; hex != \"\"; hex = substr(hex, 65))\n"
                            "  print \"OBJD-T: \" substr(hex, 1, 64); print }\n");
    expect_status(shell("qemu-system-arm -M mps2-an386 -display none -monitor none -serial none "
                        "-semihosting -kernel marks.elf -d in_asm,exec,nochain -D qemu.log && "
                        "awk -f bytes.awk qemu.log > bytes.log"),
                  0);
    const char *const log = read_text("bytes.log");
    cr_assert(strstr(log, "OBJD-T: ") && !strstr(log, "movs"), "%s", log);
    profiler_feed(profile, log, strlen(log));
    expect_the_counts(profile);
}

Test(profiler, refuses_a_log_that_lists_no_code) {
    profiler *const profile = build_marks();
    static const char log[] = "IN: \n0x00000008:  \nTrace 0: 0x7f3c94000100 [00800400/00000008]\n";
    profiler_feed(profile, log, strlen(log));
    const cycle_count *found = NULL;
    size_t count = 0;
    problem why;
    cr_expect(!profiler_take(profile, &found, &count, &why));
}
