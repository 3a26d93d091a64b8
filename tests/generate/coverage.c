/* Crossed features, and what score says of them. */
#include "support/shell.h"
#include <stdlib.h>

Test(coverage, a_named_op_has_every_triple_in_few_cases) {
    static const char *const ops[] = {"conv2d", "fully_connected", "add", "mean", "slice"};
    for (size_t i = 0; i < COUNT_OF(ops); i++) {
        const shell_result made =
            shell("karat gen %s --dtype int8 --seed 4 --out %s", ops[i], ops[i]);
        cr_expect_leq(strtol(made.out + strlen("wrote "), NULL, 10), 800, "%s", made.out);
        const shell_result scored = shell("karat score %s", ops[i]);
        expect_status(scored, 0);
        expect_contains(scored.out, "the suite has 100% of ");
        expect_contains(scored.out, " pairs and 100% of ");
    }
}

Test(coverage, names_what_is_left_out) {
    expect_status(shell("karat gen fully_connected --dtype int8 --out suite "
                        "--exclude 'no bias and rows = 1' --exclude 'x zero point 0'"),
                  0);
    const shell_result result = shell("karat score suite -v --json score.json");
    expect_contains(result.out, "\n  no case has x zero point 0\n"
                                "  no case has rows = 1 and no bias\nthe suite has ");
    expect_contains(read_text("score.json"),
                    "\"left_out\": [\"x zero point 0\", \"rows = 1 and no bias\"]");
    expect_contains(
        shell("karat score suite --exclude 'no bias and rows = 1' --exclude 'x zero point 0'").out,
        " pairs and 100% of ");
}

/* 4 ranks by 4 lengths, all of which can be had together. */
Test(coverage, counts_the_pairs_of_a_suite_written_by_hand) {
    write_text("s.yaml", "{name: a, op: neg, inputs: {x: [1, 2]}}\n---\n"
                         "{name: b, op: neg, inputs: {x: [[1, 2]]}}\n---\n"
                         "{name: c, op: neg, inputs: {x: [[[3]]]}}\n");
    const shell_result result = shell("karat score s.yaml --json score.json");
    expect_contains(result.out, "neg has 12% of 16 pairs");
    expect_contains(result.out, "no case has rank = 4\n");
    expect_contains(read_text("score.json"), "\"pairs\": 2, \"possible_pairs\": 16");
}
