#include "support/shell.h"

static const char WEAK[] = "name: weak\nop: neg\ninputs: {x: [1, 2, 3, 4]}\n";

Test(score_command, lists_what_a_weak_suite_misses) {
    write_text("weak.yaml", WEAK);
    shell_result result = shell("karat score weak.yaml");
    expect_status(result, 1);
    expect_contains(result.out,
                    "MISSED neg, tail: Not storing the elements left over from blocks of 4\n");
    expect_contains(result.out, "MISSED neg, special_value: Writing NaN as 0\n");
    expect_contains(result.out, "not scored, for want of cases: where, where_zeros, add");
    cr_expect_null(strstr(result.out, "left over from blocks of 8"));
    cr_expect_null(strstr(result.out, "zero_point"), "the suite has no quantized case");
}

Test(score_command, passes_a_generated_suite) {
    shell_result result =
        shell("karat gen avg_pool2d --dtype int8 --out suite >&2 && karat score suite");
    expect_status(result, 0);
    expect_contains(result.out, " faults caught, 0 missed\n");
}

Test(score_command, respects_the_tolerance) {
    write_text("loose.yaml", "op: neg\ninputs: {x: [1, 2, 3, 4]}\ntolerance: {abs: 4}\n");
    write_text("weak.yaml", WEAK);
    static const char miss[] = "MISSED neg, unwritten: Storing nothing";
    expect_contains(shell("karat score loose.yaml").out, miss);
    cr_expect_null(strstr(shell("karat score weak.yaml").out, miss));
}

Test(score_command, gives_no_credit_for_a_wrong_expect) {
    write_text("wrong.yaml", "op: neg\ninputs: {x: [1, 2]}\nexpect: [7, 7]\n");
    expect_contains(shell("karat score wrong.yaml").out, "unwritten: Storing nothing");
}

Test(score_command, writes_json_for_the_selected_cases) {
    write_text("suite/a.yaml", WEAK);
    write_text("suite/b.yaml", "name: other\nop: abs\ninputs: {x: [-1]}\n");
    expect_status(shell("karat score suite --filter weak --json score.json"), 1);
    const char *json = read_text("score.json");
    expect_contains(json,
                    "{\"op\": \"neg\", \"fixed_point\": false, \"cause\": \"unwritten\", "
                    "\"fault\": \"Storing nothing\", \"status\": \"caught\", \"case\": \"weak\"}");
    cr_expect_null(strstr(json, "\"op\": \"abs\""));
    shell_result second = shell("karat score suite --shard 2/2");
    expect_contains(second.out, "MISSED abs");
    cr_expect_null(strstr(second.out, "MISSED neg"));
}

Test(score_command, json_on_stdout_is_alone_there) {
    write_text("weak.yaml", WEAK);
    const shell_result result = shell("karat score weak.yaml --json -");
    expect_contains(result.err, "MISSED neg");
    shell("karat score weak.yaml --json score.json");
    cr_expect_str_eq(result.out, read_text("score.json"));
}

Test(score_command, does_not_pass_when_nothing_is_selected) {
    write_text("weak.yaml", WEAK);
    shell_result result = shell("karat score weak.yaml --filter absent");
    expect_status(result, 1);
    expect_contains(result.out, "0 faults caught, 0 missed\n");
}

Test(score_command, reports_bad_input_and_scores_the_rest) {
    write_text("suite/a.yaml", "op: nge\ninputs: {x: [1]}\n");
    write_text("suite/b.yaml", WEAK);
    shell_result result = shell("karat score suite");
    expect_status(result, 2);
    expect_contains(result.err, "a.yaml:1");
    expect_contains(result.out, "MISSED neg");
    expect_status(shell("karat score"), 2);
    expect_status(shell("karat score absent"), 2);
}
