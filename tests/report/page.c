/* What the reports say of many failures, and the HTML page in a browser. */
#include "support/shell.h"

/* Twelve wrong cases of neg with one channel, and as many right ones of abs. */
static const char *report_many(void) {
    const shell_result run =
        shell("for i in $(seq 12); do "
              "echo \"--- {name: n$i, op: neg, inputs: {x: [[$i], [1], [2]]}, expect: [[0], [-1], "
              "[-2]]}\"; "
              "echo \"--- {name: a$i, op: abs, inputs: {x: $i}}\"; done > s.yaml; "
              "echo '--- {name: least, op: clamp, params: {min: 3}, inputs: {x: 1}, expect: 1}' >> "
              "s.yaml; "
              "karat check s.yaml --json r.json --junit r.xml --html r.html");
    expect_status(run, 1);
    return run.out;
}

Test(page, many_failures_are_a_few_groups_and_the_detail_is_in_the_files) {
    const char *out = report_many();
    expect_contains(out, "\n12 failures of neg: no case passes\n");
    expect_contains(
        out, "  smallest: n1: 1 of 3 elements differ, first at [0, 0]: got -1.0, want 0.0\n");
    expect_contains(out, "  call: x float32 [] -> float32 []; min: 3\n");
    expect_contains(out, "13 failures in 2 groups; --verbose lists each one\n12 passed, 13 failed");
    cr_expect_null(strstr(out, "n12"));
    cr_expect_str_eq(shell("karat check s.yaml -v | grep -c ^FAIL").out, "13\n");
    expect_contains(read_text("r.xml"), "12 failures of neg");
    need_python("json");
    expect_status(
        shell("\"$PYTHON\" - <<'END'\nimport json\nreport = json.load(open('r.json'))\n"
              "case, group = report['cases'][-1], report['groups'][1]\n"
              "assert case['params'] == {'min': 3} and case['inputs']['x']['shape'] == []\n"
              "assert case['output']['dtype'] == 'float32' and case['group'] == 2\n"
              "assert (group['ops'], group['smallest']) == (['clamp'], 'least')\nEND"),
        0);
}

Test(page, it_opens_with_the_groups_and_draws_no_map_one_column_wide) {
    report_many();
    const char *page = read_text("r.html");
    const char *group = strstr(page, "12 failures of neg");
    cr_expect(group != NULL && group < strstr(page, "<h2>Cases"));
    expect_contains(page, "viewBox='0 0 3 1'");
    cr_expect_null(strstr(page, "viewBox='0 0 1 "));
}

static const char user[] =
    "<script>const form = document.forms.filter, counts = [];\n"
    "const count = () => counts.push([...document.querySelectorAll('#cases .row')]\n"
    "    .filter(row => row.offsetHeight > 0).length);\n"
    "const enter = (field, value) => { field.value = value;\n"
    "    field.dispatchEvent(new Event('input', {bubbles: true})); count(); };\n"
    "count(); enter(form.kind, 'passed'); enter(form.words, 'A1'); enter(form.kind, 'failed');\n"
    "enter(form.words, 'min: 3'); document.querySelector('button').click(); count();\n"
    "document.title = counts;</script>";

Test(page, a_browser_filters_the_cases) {
    if (shell("command -v chromium").status != 0) {
        cr_skip_test("Chromium is not installed");
    }
    report_many();
    write_text("used.html", pool_format(&test_memory, "%s%s", read_text("r.html"), user));
    const shell_result run =
        shell("chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync "
              "--disable-background-networking --disable-component-update --user-data-dir=profile "
              "$([ $(id -u) = 0 ] && echo --no-sandbox) --dump-dom used.html | grep -o "
              "'<title>[0-9,]*<'");
    cr_expect_str_eq(run.out, "<title>25,12,4,0,1,12<\n", "%s%s", run.out, run.err);
}
