#include "support/shell.h"

Test(diff_command, shows_the_count_the_first_and_the_worst) {
    const shell_result result = shell("karat diff [[1,2],[3,9]] [[1,2.5],[3,4]]");
    expect_status(result, 1);
    expect_contains(result.out, "2 of 4 elements differ\n  first at [0, 1]: got 2.0, want 2.5");
    expect_contains(result.out, "  worst at [1, 1]: got 9.0, want 4.0");
}

Test(diff_command, exit_status_follows_the_limits) {
    static const struct {
        const char *arguments;
        int status;
    } rows[] = {
        {"[0,nan] [-0.0,nan]", 0},
        {"1.0000001 1", 1},
        {"1.0000001 1 --ulp 1", 0},
        {"1.0000002 1 --ulp 1", 1},
        {"11 10 --abs 1", 0},
        {"11 10 --rel 0.09", 1},
        {"11 10 --rel 0.05 --abs 0.5", 0},
        {"inf 1 --abs 1e300", 1},
        {"[1] [[1]]", 1},
        {"[true] [1]", 1},
        {"[1]", 2},
        {"[1] gone.json", 2},
        {"1 1 --abs -1", 2},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        cr_expect_eq(shell("karat diff %s", rows[i].arguments).status, rows[i].status, "%s",
                     rows[i].arguments);
    }
}

Test(diff_command, a_raw_file_takes_the_other_tensors_type) {
    write_text("want.json", "{\"dtype\": \"int16\", \"data\": [1, -2]}");
    write_bytes("got.bin", "\x01\0\xfe\xff", 4);
    expect_status(shell("karat diff got.bin want.json && karat diff want.json got.bin"), 0);
    expect_status(shell("karat diff got.bin got.bin"), 2);
}

Test(diff_command, notes_a_difference_in_quantization) {
    write_text("a.json", "{\"dtype\": \"int8\", \"scale\": 1, \"data\": 1}");
    write_text("b.json", "{\"dtype\": \"int8\", \"scale\": 2, \"data\": 1}");
    expect_contains(shell("karat diff a.json b.json").err, "the quantization differs");
}
