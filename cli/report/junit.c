#include "report/report.h"

static void print_attribute(FILE *stream, const char *name, const char *value) {
    fprintf(stream, " %s=\"", name);
    print_markup_text(stream, value);
    fputc('"', stream);
}

static void print_record(FILE *stream, const case_record *record, pool *memory) {
    static const char *const elements[] = {[VERDICT_PASSED] = "system-out",
                                           [VERDICT_FAILED] = "failure",
                                           [VERDICT_SKIPPED] = "skipped",
                                           [VERDICT_MALFORMED] = "error"};
    fputs("    <testcase", stream);
    print_attribute(stream, "name", record->name);
    print_attribute(stream, "classname", record->op[0] != '\0' ? record->op : "karat");
    fprintf(stream, " time=\"%.3f\"", record->seconds);
    if (record->status == VERDICT_PASSED && record->remark == NULL) {
        fputs("/>\n", stream);
        return;
    }
    fprintf(stream, ">\n      <%s", elements[record->status]);
    if (record->message != NULL) {
        print_attribute(stream, "message", record->message);
    }
    if (record->status == VERDICT_FAILED || record->status == VERDICT_MALFORMED) {
        print_attribute(stream, "type",
                        record->status == VERDICT_FAILED ? record->sample.diagnosis.cause
                                                         : "malformed");
    }
    fputc('>', stream);
    print_markup_text(stream, record_details(record, memory));
    fprintf(stream, "</%s>\n    </testcase>\n", elements[record->status]);
}

void print_junit_report(FILE *stream, const run_report *report) {
    const report_totals *totals = &report->totals;
    SCOPED pool memory = {0};
    const char *counts =
        pool_format(&memory, "tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"", report->count,
                    totals->failed - totals->malformed, totals->malformed);
    fprintf(stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n"
            "  <testsuite name=\"karat\" %s skipped=\"%zu\">\n",
            counts, counts, totals->skipped);
    for (size_t i = 0; i < report->count; i++) {
        print_record(stream, report->cases[i], &memory);
    }
    text_stream summary;
    print_summary(text_begin(&summary), report, true);
    fputs("    <system-out>", stream);
    print_markup_text(stream, text_end(&summary, &memory));
    fputs("</system-out>\n  </testsuite>\n</testsuites>\n", stream);
}
