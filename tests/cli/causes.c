/* The cause in check's report, for outputs that a test writes by hand. */
#include "support/shell.h"

static const char *report_on(const char *spec, const char *output) {
    write_text("case.yaml", spec);
    write_text("output.json", output);
    shell_result result = shell("karat check case.yaml --exec 'cp output.json {out}'");
    expect_status(result, 1);
    return result.out;
}

Test(causes, names_a_fault_that_gives_the_output) {
    const char *report =
        report_on("op: conv2d\nparams: {padding: same}\ninputs:\n"
                  "  x: {dtype: int8, shape: [1, 1, 4, 1], scale: 1, zero_point: 10, data: [11, "
                  "12, 13, 14]}\n"
                  "  weights: {dtype: int8, shape: [1, 1, 3, 1], scale: 1, data: [1, 2, 3]}\n"
                  "output: {dtype: int8, scale: 1}\n",
                  "{\"dtype\": \"int8\", \"shape\": [1, 1, 4, 1], \"data\": [-2, 14, 20, -19]}");
    expect_contains(report, "cause: padding. Padding with 0 instead of the input's zero point "
                            "gives exactly your output.");
}

Test(causes, fits_an_offset_that_no_fault_has) {
    const char *report = report_on(
        "op: convert\ninputs: {x: [1, 5, -3, 20, 8, 9]}\noutput: {dtype: int8, scale: 1}\n",
        "{\"dtype\": \"int8\", \"data\": [8, 12, 4, 27, 15, 16]}");
    expect_contains(report, "cause: zero_point. Every element is off by about 7.");
}

Test(causes, names_the_rival_when_two_faults_fit) {
    const char *report =
        report_on("op: neg\ninputs: {x: [1, 2, 3, 4, 5]}\n", "[-1, -2, -3, -4, 0]");
    expect_contains(report, "cause: tail.");
    expect_contains(report, "(unwritten): Never storing the last element.");
}

Test(causes, does_not_guess_from_one_stray_element) {
    const char *report =
        report_on("op: neg\ninputs: {x: [1, 2, 3, 4, 5]}\n", "[-1, -2, -3, -4, 17]");
    expect_contains(report, "cause: unexplained");
}

Test(causes, says_when_the_tolerance_is_tighter_than_float32) {
    const char *report =
        report_on("op: exp\ninputs: {x: [1]}\nexpect: [2.7182817]\n", "[2.718282]");
    expect_contains(report, "cause: rounding. Every element is as near as sound float32");
}

Test(causes, says_when_the_expected_output_is_the_wrong_one) {
    const char *report = report_on("op: add\nparams: {activation: relu}\ninputs: {a: [1, -5, -9], "
                                   "b: [1, 2, 3]}\nexpect: [2, -3, -6]\n",
                                   "[2, 0, 0]");
    expect_contains(report, "cause: saturation. The oracle agrees with your output");
}

Test(causes, does_not_take_a_wrong_expected_sum_for_rounding) {
    const char *report = report_on("op: sum\ninputs: {x: [0.1, 0.2]}\nexpect: 7\n", "0.3");
    expect_contains(report, "The oracle agrees with your output, not with the expected one.");
}

Test(causes, knows_a_char_that_is_unsigned) {
    const char *report = report_on(
        "op: fully_connected\ninputs:\n  x: {dtype: int8, scale: 1, data: [[-3, 5], [7, -100]]}\n"
        "  weights: {dtype: int8, scale: 1, data: [[1, 2], [3, -1]]}\n"
        "output: {dtype: int8, scale: 8}\n",
        "{\"dtype\": \"int8\", \"data\": [[34, 63], [59, -18]]}");
    expect_contains(report, "cause: overflow. Reading the int8 input as unsigned");
}

Test(causes, knows_a_column_checked_against_the_height) {
    const char *report =
        report_on("op: conv2d\ninputs:\n  x: {shape: [1, 2, 5, 1], data: [1, 2, 3, 4, 5, 6, 7, 8, "
                  "9, 1]}\n  weights: {shape: [1, 1, 3, 1], data: [1, 10, 100]}\n",
                  "{\"shape\": [1, 2, 3, 1], \"data\": [21, 2, 0, 76, 7, 0]}");
    expect_contains(report, "cause: geometry. Checking the column against the image's height");
}

Test(causes, a_function_cut_off_to_zero_is_not_unwritten) {
    const char *report = report_on("op: exp\ninputs: {x: [-15, -14, -13, -12, -11, -10, -5, -4, "
                                   "-3, -2, -1, 0, 1]}\n",
                                   "[0, 0, 0, 0, 0, 0, 0.006737947, 0.01831564, 0.049787067, "
                                   "0.13533528, 0.36787945, 1, 2.7182817]");
    expect_contains(report, "cause: accuracy.");
}

Test(causes, a_mask_broadcast_wrongly_is_layout) {
    const char *report = report_on("op: where\ninputs:\n  mask: [[true], [false], [false]]\n"
                                   "  a: [[1], [2], [3]]\n  b: [11, 12, 13, 14]\n",
                                   "[[1, 12, 13, 1], [11, 12, 2, 14], [11, 3, 13, 14]]");
    expect_contains(report, "cause: layout. Broadcasting the mask by repeating it whole");
}
