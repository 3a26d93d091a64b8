/* No command loses a file, or leaves a report that is not its own. */
#include "support/shell.h"

static const char passing[] = "{name: a, op: neg, inputs: {x: [1]}}\n";

static void expect_kept(const char *command, const char *file, const char *reason) {
    const char *before = read_text(file);
    const shell_result run = shell("%s", command);
    expect_status(run, 2);
    expect_contains(run.err, reason);
    cr_expect_str_eq(read_text(file), before, "%s", command);
}

Test(files, a_report_replaces_no_other_file) {
    write_text("a.yaml", passing);
    write_text("b.yaml", passing);
    write_text("package.json", "{\"name\": \"mine\"}");
    write_text("other.xml", "<?xml version=\"1.0\"?>\n<testsuites><testsuite name=\"pytest\">");
    const char *reason = "it is no report that Karat wrote";
    expect_kept("karat check --json *.yaml", "a.yaml", reason);
    expect_kept("karat score --json *.yaml", "a.yaml", reason);
    expect_kept("karat bench --json *.yaml", "a.yaml", reason);
    expect_kept("ln -s a.yaml link; karat check b.yaml --html link", "a.yaml", reason);
    expect_kept("karat check a.yaml --json package.json", "package.json", reason);
    expect_kept("karat check a.yaml --junit other.xml", "other.xml", reason);
    expect_contains(shell("karat check a.yaml --json r --junit r").err, "both name r");
}

Test(files, a_report_replaces_an_earlier_one_or_an_empty_file) {
    write_text("a.yaml", passing);
    const char *check = "karat check a.yaml --json j --junit x --html link";
    expect_status(shell(": > j; : > page; ln -s page link; %s && %s && test -L link", check, check),
                  0);
    expect_contains(read_text("page"), "1 passed");
}

Test(files, a_run_that_ends_early_leaves_no_earlier_report) {
    static const char *const endings[] = {"gone.yaml", "--bakend host a.yaml", "a.yaml --log gone",
                                          "a.yaml --exec 'kill -KILL $PPID'"};
    write_text("a.yaml", passing);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const char *reports = "--json r.json --junit r.xml --html r.html";
        expect_status(shell("karat check a.yaml %s", reports), 0);
        cr_expect_neq(shell("TMPDIR=. karat check %s %s", endings[i], reports).status, 0);
        cr_expect_str_eq(shell("ls | grep ^r").out, "", "%s", endings[i]);
    }
}

Test(files, an_output_replaces_no_input_and_only_a_tensor) {
    expect_status(shell("karat run neg x=[1] -o x.json && karat run neg x=[1] -o x.json && "
                        "karat run neg x=[1] -o x.npy && ln x.json same.json"),
                  0);
    write_text("s.yaml", "{op: neg, inputs: {x: x.json}}");
    write_text("package.json", "{\"name\": \"mine\"}");
    const char *reason = "it is an input of this command";
    expect_kept("karat run neg x=x.json -o same.json", "same.json", reason);
    expect_kept("karat run s.yaml -o x.json", "x.json", reason);
    expect_kept("karat run neg x=- -o x.json < x.json", "x.json", reason);
    expect_kept("karat run neg x=x.npy -o ./x.npy", "x.npy", reason);
    expect_kept("karat run neg x=[1] -o package.json", "package.json", "it is no tensor");
}

Test(files, a_suite_is_written_over_itself_only_where_nothing_changes) {
    write_text("s.yaml", "{name: a, op: exp, inputs: {x: [1]}}\n");
    expect_status(shell("karat gen s.yaml --out v && karat gen v --out v"), 0);
    expect_kept("karat gen v --backend portable --out v", "v/a.yaml", "it is an input");
}
