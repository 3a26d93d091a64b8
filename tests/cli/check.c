#include "support/shell.h"

static const char neg_case[] =
    "name: %s\nop: neg\ninputs: {x: [[1, 2], [3, 4]]}\nexpect: %s\n%s\n---\n";

static const char *neg(const char *name, const char *expect, const char *more) {
    return pool_format(&test_memory, neg_case, name, expect, more);
}

static const char *right(const char *name) {
    return neg(name, "[[-1, -2], [-3, -4]]", "");
}

static void write_suite(const char *first, const char *second, const char *third) {
    write_text("s.yaml", pool_format(&test_memory, "%s%s%s", first, second, third));
}

Test(check, a_mismatch_shows_the_first_the_worst_and_how_to_run_it_again) {
    write_suite(right("a"), neg("a b", "[[-1, -2.5], [-3, 4]]", ""), "");
    const shell_result run = shell("karat check s.yaml --backend portable");
    expect_status(run, 1);
    expect_contains(run.out,
                    "FAIL a b: 2 of 4 elements differ\n  first at [0, 1]: got -2.0, want -2.5\n"
                    "  worst at [1, 1]: got -4.0, want 4.0\n");
    expect_contains(run.out, "  call: x float32 [2, 2] -> float32 [2, 2]\n");
    expect_contains(run.out, "again: karat check s.yaml --case 'a b' --backend portable\n1 passed, "
                             "1 failed, 0 skipped\n");
    expect_contains(shell("karat check s.yaml --case a").out, "1 passed, 0 failed, 0 skipped\n");
}

Test(check, each_limit_of_a_tolerance_passes_up_to_itself) {
    static const struct {
        const char *expect;
        const char *limits;
        int status;
    } trials[] = {
        {"-4.0000005", "{ulp: 1}", 0},
        {"-4.000001", "{ulp: 1}", 1},
        {"-4.5", "{abs: 0.5}", 0},
        {"-4.5", "{abs: 0.49}", 1},
        {"-5", "{abs: 0.5, rel: 0.1}", 0},
        {"-5", "{rel: 0.19}", 1},
        {"-5", "{bound: [[0, 0], [0, 1]]}", 0},
        {"-5", "{bound: [[1, 1], [1, 0.9]]}", 1},
        {"-.inf", "{rel: 1, ulp: 4000000000}", 1},
        {".nan", "{abs: 1e30}", 1},
    };
    for (size_t i = 0; i < COUNT_OF(trials); i++) {
        write_text("s.yaml",
                   neg("a", pool_format(&test_memory, "[[-1, -2], [-3, %s]]", trials[i].expect),
                       pool_format(&test_memory, "tolerance: %s", trials[i].limits)));
        expect_status(shell("karat check s.yaml"), trials[i].status);
    }
}

Test(check, a_malformed_case_is_reported_and_the_others_run) {
    write_suite(right("a"), "op: nge\ninputs: {x: 1}\n---\n", right("c"));
    const shell_result run = shell("karat check s.yaml --junit r.xml");
    expect_status(run, 2);
    expect_contains(run.err, "did you mean \"neg\"?");
    expect_contains(run.out, "2 passed, 1 failed, 0 skipped\n");
    expect_contains(read_text("r.xml"), "tests=\"3\" failures=\"0\" errors=\"1\"");
}

Test(check, filters_and_shards_select_and_nothing_is_no_pass) {
    write_suite(right("one"), right("two"), right("three"));
    expect_contains(shell("karat check s.yaml --filter 't*'").out, "2 passed");
    cr_expect_str_eq(
        shell(
            "for i in 1 2; do karat check s.yaml -v --shard $i/2; done | grep ^PASS | cut -d: -f1")
            .out,
        "PASS one\nPASS three\nPASS two\n");
    expect_status(shell("karat check s.yaml --filter four"), 1);
    expect_contains(shell("karat check s.yaml --backend protable").err,
                    "did you mean \"portable\"?");
    expect_status(shell("karat check s.yaml --backend host --exec true"), 2);
}

Test(check, each_folder_is_a_suite_with_names_of_its_own) {
    write_text("both/one/s.yaml", right("a"));
    write_text("both/two/s.yaml", right("a"));
    expect_status(shell("karat check both/one both/two"), 0);
    expect_contains(shell("karat check both").err, "duplicate name \"a\"");
}

Test(check, names_stay_text_in_every_report) {
    need_python("json");
    write_suite(neg("\"<script>&\\\"'\\x01\\u00e9]]>\"", "[[0, 0], [0, 0]]", ""), right("b"), "");
    expect_status(shell("karat check s.yaml --json r.json --junit r.xml --html r.html"), 1);
    expect_status(
        shell(
            "\"$PYTHON\" - <<'END'\n"
            "import json, xml.etree.ElementTree as tree\n"
            "name = '<script>&\"\\'\\x01\\u00e9]]>'\n"
            "failed, passed = json.load(open('r.json'))['cases']\n"
            "assert (failed['name'], failed['status'], failed['op']) == (name, 'failed', 'neg')\n"
            "assert failed['cause'] and failed['kernel'] and failed['digest'] == passed['digest']\n"
            "case = tree.parse('r.xml').find('.//testcase')\n"
            "assert case.get('name') == name.replace('\\x01', '\\ufffd')\n"
            "assert 'first at [0, 0]' in case.find('failure').text\n"
            "END"),
        0);
    cr_expect_null(strstr(read_text("r.html"), "<script"));
    expect_contains(read_text("r.html"), "heat map");
}

Test(check, the_page_plots_a_math_functions_error) {
    write_text("s.yaml", "op: exp\ninputs: {x: [0, 1, .nan]}\nexpect: [1, 2.7182827, .nan]\n");
    expect_status(shell("karat check s.yaml --html r.html"), 1);
    expect_contains(read_text("r.html"), "<title>x = 1.0: 4</title>");
}

Test(check, a_full_disk_or_closed_pipe_is_said_and_leaves_nothing) {
    write_suite(right("a"), "", "");
    const shell_result full = shell("karat check s.yaml > /dev/full");
    expect_status(full, 2);
    expect_contains(full.err, "cannot write to stdout");
    const shell_result limited = shell("(ulimit -f 2; karat check s.yaml --html r.html); ls -A");
    expect_contains(limited.err, "cannot write r.html");
    cr_expect_str_eq(limited.out, "1 passed, 0 failed, 0 skipped\ns.yaml\n");
}

Test(bench, the_host_gives_seconds_and_memory) {
    write_suite(right("a"), "", "");
    const shell_result run = shell("karat bench s.yaml --json -");
    expect_status(run, 0);
    expect_contains(run.out, "\"seconds\": ");
    expect_contains(run.out, "\"scratch_bytes\": 0");
    expect_contains(run.err, "microseconds");
    expect_status(shell("karat bench s.yaml --cycles"), 2);
}

Test(command_line, help_version_and_typos) {
    cr_expect_str_eq(shell("karat --version").out, "karat 1.0.0\n");
    expect_status(
        shell(
            "karat --help | sed -n '/^commands/,/^$/s/^  \\([a-z]*\\) .*/\\1/p' > names && "
            "test $(wc -l < names) = 11 && "
            "while read -r name; do karat $name --help | grep -qi example || exit 1; done < names"),
        0);
    expect_status(shell("karat"), 2);
    expect_contains(shell("karat chekc").err, "did you mean \"check\"?");
    expect_contains(shell("karat check x --junti y").err, "did you mean \"--junit\"?");
    expect_contains(shell("karat check x --threads -1").err, "--threads needs a whole number");
}
