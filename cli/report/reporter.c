#include "report/reporter.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool open_file(reporter *reports, const char *path, const report_format *format,
                      problem *why) {
    if (path == NULL) {
        return true;
    }
    report_file *report = &reports->files[reports->file_count];
    if (!output_open(&report->file, path, why)) {
        return false;
    }
    reports->file_count++;
    reports->console = report->file.stream == stdout ? stderr : reports->console;
    report->format = format;
    report->entries = open_memstream(&report->text, &report->bytes);
    return report->entries != NULL || FAIL(why, "out of memory");
}

bool reporter_open(reporter *reports, const report_paths *paths, bool verbose, problem *why) {
    *reports = (reporter){.console = stdout, .verbose = verbose, .line = progress_start()};
    const bool opened = open_file(reports, paths->json, &json_report, why) &&
                        open_file(reports, paths->junit, &junit_report, why) &&
                        open_file(reports, paths->html, &html_report, why);
    if (!opened) {
        reporter_discard(reports);
    }
    return opened;
}

static void print_entry(reporter *reports, const report_entry *entry, pool *memory) {
    const verdict *result = entry->result;
    const char *name = entry->subject->name;
    if (result->status == VERDICT_PASSED && !reports->verbose) {
        return;
    }
    progress_clear(&reports->line);
    const char *text = NULL;
    if (result->status == VERDICT_PASSED) {
        const char *kernel = result->outcome.kernel;
        text = pool_format(memory, "PASS %s: %s\n", name, kernel != NULL ? kernel : "ran");
    } else if (result->status == VERDICT_MALFORMED) {
        print_terminal_text(stderr, pool_format(memory, "karat: %s\n", result->message));
        text = pool_format(memory, "FAIL %s: it is malformed\n", name);
    } else {
        text = pool_format(memory, "%s %s: %s\n%s",
                           result->status == VERDICT_SKIPPED ? "SKIP" : "FAIL", name,
                           result->message, entry->details);
    }
    print_terminal_text(reports->console, text);
}

bool reporter_add(reporter *reports, report_entry *entry, double fraction, pool *memory,
                  problem *why) {
    report_totals *totals = &reports->totals;
    entry->position = totals->passed + totals->failed + totals->skipped;
    entry->failures_before = totals->failed;
    print_entry(reports, entry, memory);
    if (fflush(reports->console) != 0) {
        return FAIL(why, "cannot write to stdout: %s", strerror(errno));
    }
    for (size_t i = 0; i < reports->file_count; i++) {
        reports->files[i].format->entry(reports->files[i].entries, entry, memory);
    }
    const verdict_status status = entry->result->status;
    totals->passed += status == VERDICT_PASSED;
    totals->skipped += status == VERDICT_SKIPPED;
    totals->failed += status == VERDICT_FAILED || status == VERDICT_MALFORMED;
    totals->malformed += status == VERDICT_MALFORMED;
    progress_show(&reports->line, fraction, entry->position + 1, totals->failed);
    return true;
}

bool reporter_finish(reporter *reports, problem *why) {
    progress_clear(&reports->line);
    bool written = true;
    for (size_t i = 0; i < reports->file_count && written; i++) {
        report_file *report = &reports->files[i];
        written = (fflush(report->entries) == 0 && !ferror(report->entries)) ||
                  FAIL(why, "out of memory");
        if (written) {
            report->format->finish(report->file.stream, report->text, &reports->totals);
            written = output_commit(&report->file, why);
        }
    }
    fprintf(reports->console, "%zu passed, %zu failed, %zu skipped\n", reports->totals.passed,
            reports->totals.failed, reports->totals.skipped);
    reporter_discard(reports);
    return written;
}

void reporter_discard(reporter *reports) {
    progress_clear(&reports->line);
    for (size_t i = 0; i < reports->file_count; i++) {
        if (reports->files[i].entries != NULL) {
            fclose(reports->files[i].entries);
        }
        free(reports->files[i].text);
        output_discard(&reports->files[i].file);
    }
    reports->file_count = 0;
}
