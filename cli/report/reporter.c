#include "report/reporter.h"
#include "report/figures.h"
#include "util/words.h"
#include <errno.h>
#include <string.h>

/* Past this many bytes of pictures, only small failures get any, so that the page opens quickly. */
enum { PICTURE_BYTES = 3 << 20, SMALL_ELEMENTS = 64 };

static void discard_files(reporter *reports) {
    for (size_t i = 0; i < REPORT_KINDS; i++) {
        output_discard(&reports->files[i]);
    }
}

bool reporter_open(reporter *reports, const report_options *options, pool *memory, problem *why) {
    *reports = (reporter){memory, *options, .console = stdout, .line = progress_start()};
    bool opened = !options->known_failures ||
                  known_failures_read(options->known_failures, memory, &reports->known, why);
    for (size_t i = 0; i < REPORT_KINDS && opened; i++) {
        opened = !options->paths[i] || output_open(&reports->files[i], options->paths[i], why);
        reports->console = reports->files[i].stream == stdout ? stderr : reports->console;
    }
    if (!opened) {
        discard_files(reports);
    }
    return opened;
}

static const char *again_command(const report_options *options, const test_case *subject,
                                 pool *memory) {
    /* A file that is named after its case holds no other. */
    const size_t path = strlen(subject->path);
    const char *own = pool_format(memory, "%s.yaml", subject->name);
    const size_t start = path - KARAT_MIN(path, strlen(own));
    const bool alone = options->model_paths == NULL && strchr(own, '/') != NULL &&
                       strcmp(subject->path + start, own) == 0 &&
                       (start == 0 || subject->path[start - 1] == '/');
    return pool_format(memory, "karat check %s%s%s%s",
                       options->model_paths ? options->model_paths
                                            : shell_word(subject->path, memory),
                       alone ? "" : " --case ", alone ? "" : shell_word(subject->name, memory),
                       options->again_with);
}

static const char *draw(reporter *reports, const judged_case *next) {
    const verdict *result = &next->result;
    if (reports->options.paths[REPORT_HTML] == NULL || !result->compared) {
        return NULL;
    }
    const karat_tensor *got = &result->outcome.outputs[result->output];
    const bool failed = result->status == VERDICT_FAILED;
    if (reports->pictured > PICTURE_BYTES && !(failed && tensor_count(got) <= SMALL_ELEMENTS)) {
        return NULL;
    }
    text_stream text;
    FILE *stream = text_begin(&text);
    if (failed) {
        print_heat_maps(stream, &next->subject, result->output, got);
    }
    if (has_error_plot(&next->subject)) {
        print_error_plot(stream, &next->subject, got);
    }
    const char *figures = text_end(&text, reports->memory);
    reports->pictured += failed ? text.bytes : text.bytes / 4;
    return figures[0] != '\0' ? figures : NULL;
}

static case_record *make_record(reporter *reports, const judged_case *next) {
    pool *memory = reports->memory;
    case_record *record = pool_alloc(memory, 1, sizeof *record);
    *record = record_case(&next->subject, &next->result, memory);
    record->seconds = next->seconds;
    record->figures = draw(reports, next);
    if (record->status == VERDICT_FAILED) {
        record->again = again_command(&reports->options, &next->subject, memory);
    }
    record->known = known_failures_note(&reports->known, record->name, record->status);
    if (record->known) {
        record->status = VERDICT_SKIPPED;
        record->message = pool_format(memory, "a known failure: %s", record->message);
    } else if (!reports->options.model_paths &&
               (record->status == VERDICT_PASSED || record->status == VERDICT_FAILED)) {
        sample_call(&record->sample, &next->subject.call, &next->result.outcome,
                    &reports->feature_words, memory);
    }
    return record;
}

bool reporter_add(void *context, const judged_case *next, problem *why) {
    reporter *reports = context;
    run_report *report = &reports->report;
    case_record *record = make_record(reports, next);
    POOL_APPEND(reports->memory, report->cases, report->count, record);
    const bool malformed = record->status == VERDICT_MALFORMED;
    report->totals.passed += record->status == VERDICT_PASSED;
    report->totals.skipped += record->status == VERDICT_SKIPPED;
    report->totals.failed += record->status == VERDICT_FAILED || malformed;
    report->totals.malformed += malformed;
    report->totals.known += record->known;
    if (malformed || reports->options.verbose) {
        progress_clear(&reports->line);
        if (malformed) {
            complain("%s", record->message);
        }
        print_case(reports->console, record);
    }
    progress_show(&reports->line, next->progress, report->count, report->totals.failed);
    return fflush(reports->console) == 0 ||
           FAIL(why, "cannot write to stdout: %s", strerror(errno));
}

static failure_groups find_groups(const run_report *report, pool *memory) {
    sample **samples = NULL;
    size_t count = 0;
    for (size_t i = 0; i < report->count; i++) {
        if (report->cases[i]->sample.op != NULL) {
            POOL_APPEND(memory, samples, count, &report->cases[i]->sample);
        }
    }
    return group_failures(samples, count, memory);
}

bool reporter_close(reporter *reports, bool complete, problem *why) {
    static report_printer *const printers[REPORT_KINDS] = {print_json_report, print_junit_report,
                                                           print_html_report};
    run_report *report = &reports->report;
    progress_clear(&reports->line);
    report->groups = find_groups(report, reports->memory);
    known_failures_review(&reports->known, complete && reports->options.whole_suite,
                          reports->memory, &report->findings);
    print_summary(reports->console, report, reports->options.verbose);
    bool written = complete;
    for (size_t i = 0; i < REPORT_KINDS && written; i++) {
        if (reports->files[i].stream != NULL) {
            printers[i](reports->files[i].stream, report);
            written = output_commit(&reports->files[i], why);
        }
    }
    if (complete) {
        fprintf(reports->console, "%zu passed, %zu failed, %zu skipped\n", report->totals.passed,
                report->totals.failed, report->totals.skipped);
    }
    discard_files(reports);
    return written;
}
