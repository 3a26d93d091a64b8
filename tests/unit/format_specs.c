#include "format/spec.h"
#include "format/suite.h"
#include "support/shell.h"
#include <sys/stat.h>
#include <unistd.h>

#define NEG "op: neg\ninputs: {x: 1}\n"

/* A line for each case: its name, and then the problem if it is malformed. */
static const char *list_cases(const char *relative, const suite_selection *selection) {
    cr_assert_eq(chdir(scratch_path(".")), 0);
    suite *cases = NULL;
    problem why;
    if (!suite_open(&(string_list){&relative, 1}, selection, &cases, &why)) {
        return pool_string(&test_memory, why.text);
    }
    const char *lines = "";
    test_case next;
    for (suite_step step; (step = suite_next(cases, &test_memory, &next, &why)) != SUITE_END;) {
        lines = pool_format(&test_memory, "%s%s%s%s\n", lines, next.name,
                            step == SUITE_CASE ? "" : " ! ", step == SUITE_CASE ? "" : why.text);
    }
    cr_expect_eq(suite_progress(cases), 1);
    suite_close(cases);
    return lines;
}

static const char *list_text(const char *text) {
    write_text("s.yaml", text);
    return list_cases("s.yaml", NULL);
}

static test_case read_one(const char *text) {
    write_text("s.yaml", text);
    const char *path = scratch_path("s.yaml");
    test_case made;
    problem why;
    cr_assert(
        case_from_arguments(&(string_list){&path, 1}, NULL, NULL, NULL, &test_memory, &made, &why),
        "%s", why.text);
    return made;
}

Test(spec_yaml, follows_anchors_and_merge_keys) {
    const test_case made =
        read_one("op: add\n"
                 "inputs:\n"
                 "  a: &a\n"
                 "    <<: [&q {scale: 0.5, dtype: Int8}, {scale: 9, zero_point: 2}]\n"
                 "    data:\n"
                 "      - &row [0x10, 1.0]\n"
                 "      - *row\n"
                 "  b: {zero_point: -1, <<: *a}\n"
                 "output: *q\n");
    const karat_tensor *b = &made.call.inputs[1];
    cr_expect_arr_eq(b->data, "\x10\x01\x10\x01", 4);
    cr_expect_eq(b->quantization.scale, 0.5F);
    cr_expect_eq(b->quantization.zero_point, -1);
    cr_expect_eq(made.call.inputs[0].quantization.zero_point, 2);
    cr_expect_eq(made.call.output.quantization.zero_point, 0);
}

Test(spec_yaml, reads_files_as_people_save_them) {
    const test_case made = read_one("\xef\xbb\xbf# comment\r\n%YAML 1.2\r\n---\r\n\r\n---\r\n"
                                    "name: 1e3\r\nop:\tSum \r\nparams:\r\n  keep_dims: Yes\r\n"
                                    "  axes: -1\r\ninputs: {x: [.NaN,\t-.inf]}\r\noutput:\r\n"
                                    "tolerance: {abs: 1e-5, ulp: 2.0}\r\n...\r\n---\r\n");
    cr_expect_str_eq(made.name, "1e3");
    cr_expect_eq(made.line, 6);
    cr_expect_eq(made.call.output.shape.rank, 1);
    cr_expect(made.has_tolerance && made.tolerance.abs == 1e-5 && made.tolerance.ulp == 2);
}

Test(spec_yaml, errors_name_the_file_line_and_place) {
    static const char *const rows[][2] = {
        {"inputs: {x: 1}\nop: sofmax",
         "s.yaml:2: op: unknown op \"sofmax\"; did you mean \"softmax\""},
        {NEG "expcet: 1", "s.yaml:3: unknown key \"expcet\"; did you mean \"expect\"?"},
        {NEG "op: abs", "s.yaml:3: repeated key \"op\""},
        {NEG "params: {n: 1}", "s.yaml:3: params: unknown param \"n\""},
        {"op: add\nparams:\n  activation: rleu", "s.yaml:3: params.activation: unknown activation"},
        {"op: conv2d\nparams: {strides: 1}", "did you mean \"stride\"?"},
        {"op: conv2d\nparams: {stride: [1, 2, 3]}", "params.stride: expected [h, w] or one number"},
        {"op: conv2d\nparams: {stride: 0}", "params.stride: 0 is out of range"},
        {"op: conv2d\ninputs:\n  weight: 1", "s.yaml:3: inputs: unknown input \"weight\"; did you"},
        {"op: add\ninputs: {a: 1}", "s.yaml:2: inputs: add needs the input \"b\""},
        {"op: concat\nparams: {axis: 0}\ninputs: {x0: [1], x2: [1]}", "needs the input \"x1\""},
        {"op: polygamma\ninputs: {x: 1}", "polygamma needs the param \"n\""},
        {"op: neg\ninputs:\n  x:\n  - 1\n  - 2\n  - two",
         "s.yaml:6: inputs.x[2]: expected a number"},
        {"op: neg\ninputs: {x: [010]}", "010 may be octal or decimal"},
        {"op: neg\ninputs: {x: gone.json}", "s.yaml:2: inputs.x: cannot read gone.json"},
        {"op: neg\ninputs: {x: .}", "is not a regular file"},
        {"op: neg\ninputs:\n\tx: 1", "s.yaml:3: invalid YAML: a tab"},
        {"op: neg\ninputs: &a {x: *a}", "the alias *a has no finished anchor"},
        {"op: add\ninputs: {a: [1, 2], b: [1, 2, 3]}", "s.yaml:1: add: "},
        {NEG "output: {scale: 1}", "output: an output that is given needs a `dtype`"},
        {"op: neg\ninputs: {x: [1, 2]}\noutput: {dtype: i8, scale: [1], axis: 0}",
         "size 2 and needs"},
        {NEG "expect: [1]", "expect: its dtype and shape are float32 [1], but the output's are"},
        {NEG "tolerance: {abs: -1}", "tolerance.abs: expected a finite limit"},
        {NEG "tolerance: {bound: [1, 2]}", "tolerance.bound: its shape is [2]"},
        {NEG "tolerance: {bound: .nan}", "is not 0 or more"},
        {"- op: neg", "expected a mapping with `op`"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        expect_contains(list_text(rows[i][0]), rows[i][1]);
    }
}

Test(spec_yaml, a_broken_document_spares_the_others) {
    const char *lines = list_text(NEG "---\nname: open\nop: [1,\n---\nnote: \xff\n---\n"
                                      "name: a\n" NEG "--- # again\nname: a\n" NEG "...\n" NEG);
    expect_contains(lines, "s.yaml#1\nopen ! s.yaml:5: invalid YAML");
    expect_contains(lines, "\ns.yaml#3 ! s.yaml:7: not UTF-8 text");
    expect_contains(lines,
                    "\na\na ! s.yaml:13: duplicate name \"a\": the case at s.yaml:9 has it too\n"
                    "s.yaml#6\n");
}

Test(spec_yaml, refuses_alias_bombs_and_deep_nesting) {
    const char *text = "a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1]\n";
    for (int i = 1; i < 30; i++) {
        text = pool_format(&test_memory, "%sa%d: &a%d [*a%d, *a%d, *a%d]\n", text, i, i, i - 1,
                           i - 1, i - 1);
    }
    expect_contains(list_text(text), "aliases expand past the limit");
    text = "";
    for (int i = 0; i < 300; i++) {
        text = pool_format(&test_memory, "%s%%TAG !t%d! prefix\n", text, i);
    }
    expect_contains(list_text(text), "past the limit of 256 directives");
    char *brackets = pool_alloc(&test_memory, 100001, 1);
    expect_contains(list_text(memset(brackets, '[', 100000)), "the nesting is past the limit");
}

Test(spec_folders, are_read_in_name_order_and_never_hang) {
    write_text("d/b.YML", NEG);
    write_text("d/a/z.yaml", NEG);
    write_text("d/c.yaml", "# nothing\n");
    write_text("d/._b.yaml", "\x05\x16");
    write_text("d/x.json", "1");
    cr_assert_eq(symlink("..", scratch_path("d/a/loop")), 0);
    cr_assert_eq(mkfifo(scratch_path("d/pipe.yaml"), 0600), 0);
    cr_expect_str_eq(list_cases("d", NULL),
                     "d/a/z.yaml#1\nd/b.YML#1\n"
                     "d/pipe.yaml#1 ! cannot read d/pipe.yaml: not a regular file\n");
    write_text("empty/x.json", "1");
    expect_contains(list_cases("empty", NULL), "empty holds no spec");
}

Test(spec_folders, filters_and_shards_select) {
    write_text("s.yaml", "name: a1\n" NEG "---\nname: b1\nop: wrong\n---\nname: a2\n" NEG
                         "---\nname: c3\n" NEG);
    const char *filters[] = {"a", "?3"};
    suite_selection selection = {.filters = {filters, 2}};
    cr_expect_str_eq(list_cases("s.yaml", &selection), "a1\na2\nc3\n");
    selection.shard = "1/2";
    cr_expect_str_eq(list_cases("s.yaml", &selection), "a1\nc3\n");
    selection.shard = "2/2";
    cr_expect_str_eq(list_cases("s.yaml", &selection), "a2\n");
    static const char *const wrong[] = {"0/2", "3/2", "1", "1/2x", ""};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        selection.shard = wrong[i];
        expect_contains(list_cases("s.yaml", &selection), "--shard takes I/N");
    }
}
