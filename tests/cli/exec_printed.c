#include "support/shell.h"

/* Stores one byte for each of its arguments in a block of one. */
static const char overrun[] = "#include <stdlib.h>\n"
                              "int main(int argc, char **argv) {\n"
                              "    volatile char *y = malloc(1);\n"
                              "    y[argc - 1] = argv[0][0];\n"
                              "    return 3;\n"
                              "}\n";

Test(exec_printed, a_sanitizer_names_the_cause) {
    need_program("cc");
    write_text("case.yaml", "{op: neg, inputs: {x: [1]}}");
    write_text("overrun.c", overrun);
    expect_status(shell("cc -fsanitize=address overrun.c -o overrun"), 0);

    const shell_result beyond = shell("karat check case.yaml --exec './overrun {out_bin}'");
    expect_status(beyond, 1);
    expect_contains(beyond.out, "it printed: SUMMARY: AddressSanitizer: heap-buffer-overflow");
    expect_contains(beyond.out, "cause: memory");

    const shell_result within = shell("karat check case.yaml --exec ./overrun");
    expect_status(within, 1);
    expect_contains(within.out, "cause: unexplained");
}
