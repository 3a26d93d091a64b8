/* gen says when a case proves little, or asks too much. */
#include "support/shell.h"

Test(gen_warnings, a_tolerance_that_lets_a_wrong_output_pass) {
    static const char *const rows[][2] = {
        {"{op: neg, inputs: {x: [1, 2]}, tolerance: {abs: 2}}", "an output of zeros"},
        {"{op: neg, inputs: {x: [1, 2]}, tolerance: {rel: 0.05}}", "3% off"},
        {"{op: sum, inputs: {x: [1e9, 0.3, -1e9]}}", "an output of zeros"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        write_text("s.yaml", rows[i][0]);
        const shell_result result = shell("karat gen s.yaml --out out");
        expect_status(result, 0);
        expect_contains(result.err, "proves little");
        expect_contains(result.err, rows[i][1]);
    }
}

Test(gen_warnings, a_case_that_the_library_fails) {
    write_text("s.yaml", "{op: sum, inputs: {x: [1e9, 0.3, -1e9]}, tolerance: {ulp: 1}}");
    const shell_result result = shell("karat gen s.yaml --out out");
    expect_status(result, 0);
    expect_contains(result.err, "Karat's own kernel fails it");
    expect_status(shell("karat check out"), 1);
}

Test(gen_warnings, none_for_sound_cases) {
    cr_expect_str_empty(shell("karat gen add a=[0,0] b=0 --out out").err);
    cr_expect_str_empty(shell("karat gen softmax mean conv2d --count 60 --out out").err);
}

Test(gen_warnings, no_command_replaces_its_input) {
    const char *spec = "{name: s, op: neg, inputs: {x: [1, 2]}}\n";
    write_text("s.yaml", spec);
    write_text("s_shrunk.yaml", spec);
    expect_status(shell("karat score --json s.yaml s_shrunk.yaml"), 2);
    expect_status(shell("karat gen s.yaml --out ."), 2);
    expect_status(shell("karat shrink s_shrunk.yaml --exec false --out ."), 2);
    cr_expect_str_eq(read_text("s.yaml"), spec);
    cr_expect_str_eq(read_text("s_shrunk.yaml"), spec);
}
