#include "report/report.h"

static void print_attribute(FILE *stream, const char *name, const char *value) {
    fprintf(stream, " %s=\"", name);
    print_markup_text(stream, value);
    fputc('"', stream);
}

static void print_entry(FILE *stream, const report_entry *entry, pool *memory) {
    static const char *const elements[] = {
        [VERDICT_FAILED] = "failure", [VERDICT_SKIPPED] = "skipped", [VERDICT_MALFORMED] = "error"};
    const verdict *result = entry->result;
    const char *op = entry_op(entry);
    fputs("    <testcase", stream);
    print_attribute(stream, "name", entry->subject->name);
    print_attribute(stream, "classname", op[0] != '\0' ? op : "karat");
    print_attribute(stream, "time", pool_format(memory, "%.3f", entry->seconds));
    if (result->status == VERDICT_PASSED) {
        fputs("/>\n", stream);
        return;
    }
    fprintf(stream, ">\n      <%s", elements[result->status]);
    print_attribute(stream, "message", result->message);
    if (result->status != VERDICT_SKIPPED) {
        print_attribute(stream, "type",
                        result->status == VERDICT_FAILED ? result->diagnosis.cause : "malformed");
    }
    fputc('>', stream);
    print_markup_text(stream, entry->details);
    fprintf(stream, "</%s>\n    </testcase>\n", elements[result->status]);
}

static void print_file(FILE *stream, const char *entries, const report_totals *totals) {
    char counts[128];
    snprintf(counts, sizeof counts, "tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"",
             totals->passed + totals->failed + totals->skipped, totals->failed - totals->malformed,
             totals->malformed);
    fprintf(stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n"
            "  <testsuite name=\"karat\" %s skipped=\"%zu\">\n%s  </testsuite>\n</testsuites>\n",
            counts, counts, totals->skipped, entries);
}

const report_format junit_report = {print_entry, print_file};
