/* Corners in which the oracle and the library must agree, against values worked out on paper. */
#include "support/shell.h"

static void expect_both_to_pass(const char *spec) {
    write_text("case.yaml", spec);
    expect_status(shell("karat check case.yaml --backend oracle"), 0);
    expect_status(shell("karat check case.yaml --backend host"), 0);
}

Test(oracle, moves_the_limits_of_an_integer_clamp_inward) {
    expect_both_to_pass("op: clamp\nparams: {min: -1.75, max: 2.75}\n"
                        "inputs: {x: {dtype: int32, data: [-5, 0, 5]}}\n"
                        "expect: {dtype: int32, data: [-1, 0, 2]}\n");
}

/* The second share is 239.49993 256ths, which the fixed-point arithmetic would round up. */
Test(oracle, takes_the_real_softmax_for_a_negative_beta) {
    expect_both_to_pass(
        "op: softmax\nparams: {beta: -2}\n"
        "inputs: {x: {dtype: int8, scale: 0.04078, data: [82, 47, 126, 119, 108]}}\n"
        "output: {dtype: int8, scale: 0.00390625, zero_point: -128}\n"
        "expect: {dtype: int8, data: [-114, 111, -128, -127, -126]}\n");
}

Test(oracle, refuses_a_target_outside_the_classes_even_with_an_expect) {
    write_text("case.yaml", "op: nll_loss\ninputs:\n  x: {shape: [1, 0], data: []}\n"
                            "  target: {dtype: int32, data: [0]}\nexpect: 0\n");
    const shell_result result = shell("karat score case.yaml");
    expect_status(result, 2);
    expect_contains(result.err, "outside the classes");
}
