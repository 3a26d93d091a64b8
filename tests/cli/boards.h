/* Exporting and building a harness as a user does, with the adapters in tests/boards. */
#ifndef TESTS_CLI_BOARDS_H
#define TESTS_CLI_BOARDS_H

#include "support/shell.h"
#include <stdlib.h>

#define BOARDS "\"$SOURCE/tests/boards\""
#define CASES BOARDS "/cases.yaml"
#define STRICT_C99                                                                                 \
    "-std=c99 -pedantic -Wall -Wextra -Wconversion -Wshadow -Wmissing-prototypes -Werror"
#define BUILD_FOR_M4                                                                               \
    "arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -Os -ffreestanding -nostdlib " STRICT_C99           \
    " -Ih -T " BOARDS "/mps2.ld " BOARDS "/mps2.c h/karat_*.c h/adapter_*.c -lgcc -o board.elf"
#define BOOT_M4                                                                                    \
    "qemu-system-arm -M mps2-an386 -display none -monitor none -kernel board.elf "                 \
    "-chardev stdio,id=uart,signal=off -serial chardev:uart"

/* Into the folder h. */
static inline void export_with_adapters(void) {
    /* Meson sets this, and malloc would then fill the gigabyte that the harness reserves. */
    unsetenv("MALLOC_PERTURB_");
    need_program("cc");
    expect_status(
        shell("karat export " CASES " --out h && cp " BOARDS "/adapter_*.c " BOARDS "/kernels.h h"),
        0);
}

static inline void expect_summary(shell_result result, int status, const char *summary) {
    expect_status(result, status);
    expect_contains(result.out, summary);
}

#endif
