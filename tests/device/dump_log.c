/* karat_dump.c, and the reader of its log. */
#include "device/dump_log.h"
#include "cli/boards.h"

enum { LONG_BYTES = 200 };

static void write_log(void) {
    need_program("cc");
    write_text("model.c", "#include \"karat_dump.h\"\n#include <stdio.h>\n"
                          "static void put(const char *t, size_t n) { fwrite(t, 1, n, stdout); }\n"
                          "int main(void) {\n    unsigned char y[200];\n"
                          "    for (int i = 0; i < 200; i++) y[i] = (unsigned char)(7 * i);\n"
                          "    karat_dump(put, 0, y + 1, 1);\n    puts(\"other text\");\n"
                          "    karat_dump(put, 3, y, 200);\n    karat_dump(put, 4, y, 0);\n}\n");
    expect_status(shell("karat export --dump --out d && cc " STRICT_C99
                        " -Id model.c d/*.c -o model && ./model > log"),
                  0);
}

static size_t read_after(const char *command, logged_dump **dumps) {
    expect_status(shell("(%s) > saved", command), 0);
    size_t count = 0;
    problem why;
    cr_assert(dump_log_read(scratch_path("saved"), &test_memory, dumps, &count, &why), "%s",
              why.text);
    return count;
}

Test(dump_log, gives_back_the_last_runs_bytes) {
    static const char *const savers[] = {"cat log",
                                         "head -n 4 log; sed 's/^/[0.1] /; s/$/\\r/' log"};
    write_log();
    for (size_t i = 0; i < COUNT_OF(savers); i++) {
        logged_dump *dumps = NULL;
        cr_assert_eq(read_after(savers[i], &dumps), 3);
        cr_expect(!dumps[0].flaw && !dumps[1].flaw && !dumps[2].flaw);
        cr_expect_eq(dumps[1].layer, 3);
        cr_assert(dumps[0].bytes == 1 && dumps[1].bytes == LONG_BYTES && dumps[2].bytes == 0);
        for (size_t at = 0; at < LONG_BYTES; at++) {
            cr_assert_eq(dumps[1].data[at], (unsigned char)(7 * at));
        }
    }
}

/* Layer 3 has lines 4 to 8. */
Test(dump_log, a_lost_line_spoils_its_layer_alone) {
    write_log();
    for (int line = 4; line <= 8; line++) {
        logged_dump *dumps = NULL;
        cr_assert_eq(read_after(pool_format(&test_memory, "sed %dd log", line), &dumps), 3);
        cr_expect(!dumps[0].flaw && dumps[1].flaw && !dumps[2].flaw, "line %d", line);
    }
}
