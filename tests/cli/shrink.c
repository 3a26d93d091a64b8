/* karat shrink, as a user runs it. */
#include "support/shell.h"
#include <stdlib.h>

/* Karat itself, under another rule than the case asks for. */
#define OTHER_RULE "--exec 'karat run {spec} -p requantize=single_rounding -o {out}'"

static size_t values_left(shell_result result) {
    const char *after = strstr(result.out, " values to ");
    cr_assert_not_null(after, "%s%s", result.out, result.err);
    return strtoul(after + strlen(" values to "), NULL, 10);
}

Test(shrink_command, cuts_a_convolution_to_a_few_values_that_still_fail) {
    expect_status(shell("karat gen conv2d --dtype int8 --count 3 --out big"), 0);
    const shell_result result =
        shell("karat shrink big/conv2d/int8_ties.yaml " OTHER_RULE " --out small");
    expect_status(result, 0);
    cr_expect_leq(values_left(result), 36);
    expect_contains(result.out, "cause: rounding");
    expect_contains(result.out, "again: karat check small/conv2d_int8_ties_shrunk.yaml --exec");
    expect_status(shell("karat check small " OTHER_RULE), 1);
    expect_status(shell("karat check small"), 0);
}

Test(shrink_command, cuts_a_layer_of_a_real_model) {
    const shell_result result = shell("karat shrink '%s' " OTHER_RULE " --out small",
                                      shared_path("vectors/mlperf_tiny/kws_ref_model"));
    cr_expect_leq(values_left(result), 36);
    expect_status(shell("karat check small " OTHER_RULE), 1);
}

Test(shrink_command, a_crash_stays_a_crash) {
    /* It crashes on a 7, and otherwise gives a wrong result. */
    write_text("kernel.sh", "grep -q '7\\.0' \"$1\" && exit 3\nkarat run abs x=[1] -o \"$2\"\n");
    write_text("s.yaml", "{name: n, op: neg, inputs: {x: [1, 2, 3, 4, 5, 7, 8, 9]}}");
    const shell_result result =
        shell("karat shrink s.yaml --exec 'sh kernel.sh {spec} {out}' --out small");
    cr_expect_eq(values_left(result), 2);
    expect_contains(read_text("small/n_shrunk.yaml"), "[7.0]");
}

Test(shrink_command, says_when_there_is_nothing_to_shrink) {
    write_text("good.yaml", "{op: neg, inputs: {x: [1, 2]}}");
    write_text("wrong.yaml", "{op: neg, inputs: {x: [1, 2]}, expect: [5, 5]}");
    shell_result result =
        shell("karat shrink good.yaml --exec 'karat run {spec} -o {out}' --out small");
    expect_status(result, 1);
    expect_contains(result.err, "nothing fails");
    result = shell("karat shrink wrong.yaml --backend host --out small");
    expect_status(result, 2);
    expect_contains(result.err, "oracle's expect");
    expect_status(shell("karat shrink good.yaml --exec true"), 2);
    expect_status(shell("test -e small"), 1);
}
