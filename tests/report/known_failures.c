/* Leaving cases out of a run, and expecting some to fail. */
#include "support/shell.h"

static void write_suite(void) {
    shell("for c in good:-1 bad:0 bad2:0 old/a:0 old/b:-1; do "
          "echo \"--- {name: ${c%%:*}, op: neg, inputs: {x: 1}, expect: ${c#*:}}\"; done > s.yaml");
}

Test(known_failures, only_a_new_failure_fails_the_run) {
    write_suite();
    write_text("known", "\xef\xbb\xbf# theirs\r\n\r\n  bad  # since May\r\nold/*\r\n");
    const shell_result some = shell("karat check s.yaml --known-failures known");
    expect_status(some, 1);
    expect_contains(some.out, "FAIL bad2:");
    expect_contains(some.out, "2 passed, 1 failed, 2 skipped\n");
    const shell_result all = shell("echo bad2 >> known; karat check s.yaml --known-failures known "
                                   "--no-skips --json r.json --junit r.xml");
    expect_status(all, 0);
    expect_contains(all.out, "SKIP bad: a known failure: 1 of 1 elements differ\n");
    cr_expect_null(strstr(all.out, "is listed"));
    expect_contains(read_text("r.json"), "\"known\": true");
    expect_contains(read_text("r.xml"), "failures=\"0\" errors=\"0\" skipped=\"3\"");
}

Test(known_failures, a_line_that_no_longer_holds_is_in_every_report) {
    write_suite();
    write_text("known", "bad*\nold/a\ngood\ngone\n");
    const shell_result run =
        shell("karat check s.yaml --known-failures known --json j --junit x --html h");
    expect_status(run, 0);
    const char *const reports[] = {run.out, read_text("j"), read_text("x"), read_text("h")};
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        expect_contains(reports[i], "known:3: good is listed as failing, but now passes.");
        expect_contains(reports[i], "known:4: gone is listed as failing, but names no case.");
    }
    cr_expect_null(
        strstr(shell("karat check s.yaml --known-failures known --filter o").out, "names no case"));
}

Test(known_failures, exclude_leaves_cases_out) {
    write_suite();
    cr_expect_str_eq(shell("karat check s.yaml --exclude bad --exclude '*/a'").out,
                     "2 passed, 0 failed, 0 skipped\n");
    cr_expect_str_eq(shell("karat check s.yaml --filter old --exclude a").out,
                     "1 passed, 0 failed, 0 skipped\n");
}
