#include "cmd/commands.h"
#include "conform/suite_run.h"
#include "report/known_failures.h"
#include "report/report.h"
#include "util/clock.h"
#include "util/file.h"
#include "util/words.h"
#include <errno.h>
#include <string.h>
#include <unistd.h>

static const char help[] =
    "usage: karat check PATH... [OPTION]...\n\n"
    "Runs each case and compares its output with `expect`, or with the oracle where there is\n"
    "none. A PATH is a spec or a folder of them.\n\n"
    "what runs the cases (one of):\n"
    "  --backend NAME    host (default), portable, cortex-m4, cortex-m7 or oracle\n"
    "  --exec CMD        your program, through sh. {spec} becomes a JSON spec and {out} the JSON\n"
    "                    tensor to write; or {dir} a folder of raw inputs and params.txt, and\n"
    "                    {out_bin} the raw output. {state} is a folder for updated state.\n"
    "                    Exit status 77 skips the case\n"
    "  --firmware ELF    started under QEMU: your kernels, from `karat export --port qemu`, or\n"
    "                    another build of a Cortex-M backend's runner\n"
    "  --log FILE        what a harness from `karat export` printed\n"
    "  --serial DEVICE   a board that runs the exported runner\n"
    "  --outputs PATH    each layer's output in your run of a model: a folder of tensors, named\n"
    "                    by case or layer index, or a log from karat_dump\n\n"
    "how:\n"
    "  --threads N       for host and portable\n"
    "  --max-isa NAME    for host: portable, neon, avx2, avx512 or avx512vnni\n"
    "  -j, --jobs N      for --exec: cases at once (default: one per core)\n"
    "  --timeout SECONDS for one case, outside this process\n"
    "  --baud N          for --serial\n"
    "  --flush-subnormals\n"
    "                    the kernels flush subnormal floats to zero, and are right to\n\n"
    "which cases:\n"
    "  --filter TEXT     those whose name contains TEXT or matches it as a glob; may be repeated\n"
    "  --exclude TEXT    all but those; may be repeated\n"
    "  --case NAME       the one with exactly this name\n"
    "  --shard I/N       the Ith of N equal parts, from 1\n\n"
    "reports:\n"
    "  --json FILE, --junit FILE, --html FILE\n"
    "  --known-failures FILE\n"
    "                    names or globs, one on each line, of cases that may fail\n"
    "  --no-skips        exit with 1 if any case is skipped\n"
    "  -v, --verbose     list every case; otherwise many failures are shown as groups\n\n"
    "examples:\n"
    "  karat check specs\n"
    "  karat check specs --backend cortex-m4 --filter conv2d --junit report.xml\n"
    "  karat check vectors --exec './my_conv {dir} {out_bin}' --html report.html\n";

enum { JSON, JUNIT, HTML, REPORT_KINDS };

/* Past this many bytes of pictures, only small failures get any, so that the page opens quickly. */
enum { PICTURE_BYTES = 3 << 20, SMALL_ELEMENTS = 64 };

static const double first_progress_seconds = 0.5;
static const double next_progress_seconds = 0.1;

typedef struct check {
    string_list paths;
    suite_selection selection;
    target_options target;
    const char *report_paths[REPORT_KINDS];
    bool no_skips;
    bool verbose;

    pool *memory;
    known_failures known;
    output_file files[REPORT_KINDS];
    FILE *console; /* stderr when a report goes to stdout */
    double progress_due;
    bool progress_shown;
    sample **samples; /* of the cases to group */
    size_t sample_count;
    name_map feature_words;
    size_t pictured;
    run_report report;
} check;

static bool parse_request(int argc, char **argv, check *job, problem *why) {
    target_options *where = &job->target;
    const option options[] = {
        {"--backend", .text = &where->backend},
        {"--exec", .text = &where->exec},
        {"--log", .text = &where->log},
        {"--serial", .text = &where->serial},
        {"--outputs", .text = &where->outputs},
        {"--threads", .count = &where->threads},
        {"--max-isa", .text = &where->max_isa},
        {"--firmware", .text = &where->firmware},
        {"--jobs", 'j', .count = &where->jobs},
        {"--timeout", .number = &where->timeout},
        {"--baud", .count = &where->baud},
        {"--flush-subnormals", .flag = &where->flush_subnormals},
        {"--filter", .list = &job->selection.filters},
        {"--exclude", .list = &job->selection.excludes},
        {"--case", .text = &job->selection.only},
        {"--shard", .text = &job->selection.shard},
        {"--json", .report = &job->report_paths[JSON]},
        {"--junit", .report = &job->report_paths[JUNIT]},
        {"--html", .report = &job->report_paths[HTML]},
        {"--known-failures", .text = &job->known.path},
        {"--no-skips", .flag = &job->no_skips},
        {"--verbose", 'v', .flag = &job->verbose},
    };
    return options_parse(argc, argv, options, COUNT_OF(options), job->memory, &job->paths, why) &&
           (job->paths.count > 0 ||
            FAIL(why, "check needs a spec or a folder of them; see `karat check --help`"));
}

/* At once, so that a bad path is known before a long run. */
static bool open_reports(check *job, problem *why) {
    for (size_t i = 0; i < REPORT_KINDS; i++) {
        if (job->report_paths[i] && !output_open(&job->files[i], job->report_paths[i], why)) {
            return false;
        }
        job->console = job->files[i].stream == stdout ? stderr : job->console;
    }
    return true;
}

/* The layers of a model are judged together, so one of them runs again with them all. */
static const char *again_command(const check *job, const test_case *subject) {
    SCOPED pool scratch = {0};
    const bool is_layer = job->target.outputs != NULL;
    string_list words = {0};
    for (size_t i = 0; i < (is_layer ? job->paths.count : 1); i++) {
        list_append(&words, &scratch,
                    shell_word(is_layer ? job->paths.items[i] : subject->path, &scratch));
    }
    /* A file that is named after its case holds no other. */
    const char *path = pool_format(&scratch, "/%s", subject->path);
    const char *own = pool_format(&scratch, "/%s.yaml", subject->name);
    if (is_layer || strchr(subject->name, '/') == NULL || strlen(own) > strlen(path) ||
        strcmp(path + strlen(path) - strlen(own), own) != 0) {
        list_add(&words, &scratch, "--case %s", shell_word(subject->name, &scratch));
    }
    return pool_format(job->memory, "karat check %s%s", list_join(&words, " ", &scratch),
                       target_words(&job->target, &scratch));
}

static const char *draw(check *job, const judged_case *next) {
    const verdict *result = &next->result;
    const karat_tensor *got = &result->outcome.outputs[result->output];
    const bool failed = result->status == VERDICT_FAILED;
    if (job->report_paths[HTML] == NULL || !result->compared ||
        (job->pictured > PICTURE_BYTES && !(failed && tensor_count(got) <= SMALL_ELEMENTS))) {
        return NULL;
    }
    text_stream text;
    FILE *stream = text_begin(&text);
    if (failed) {
        print_heat_maps(stream, &next->subject, result->output, got);
    }
    print_error_plot(stream, &next->subject, got);
    const char *figures = text_end(&text, job->memory);
    job->pictured += failed ? text.bytes : text.bytes / 4;
    return figures[0] != '\0' ? figures : NULL;
}

static case_record *make_record(check *job, const judged_case *next) {
    case_record *record = pool_alloc(job->memory, 1, sizeof *record);
    *record = record_case(&next->subject, &next->result, job->memory);
    record->seconds = next->seconds;
    record->figures = draw(job, next);
    record->again = record->status == VERDICT_FAILED ? again_command(job, &next->subject) : NULL;
    record->known = known_failures_note(&job->known, record->name, record->status);
    if (record->known) {
        record->status = VERDICT_SKIPPED;
        record->message = pool_format(job->memory, "a known failure: %s", record->message);
    } else if (job->target.outputs == NULL &&
               (record->status == VERDICT_PASSED || record->status == VERDICT_FAILED)) {
        sample_call(&record->sample, &next->subject.call, &next->result.outcome,
                    &job->feature_words, job->memory);
        POOL_APPEND(job->memory, job->samples, job->sample_count, &record->sample);
    }
    return record;
}

static void clear_progress(check *job) {
    fputs(job->progress_shown ? "\r\033[K" : "", stderr);
    job->progress_shown = false;
}

static bool take_case(void *context, const judged_case *next, problem *why) {
    check *job = context;
    run_report *report = &job->report;
    case_record *record = make_record(job, next);
    POOL_APPEND(job->memory, report->cases, report->count, record);
    const bool malformed = record->status == VERDICT_MALFORMED;
    report->totals.passed += record->status == VERDICT_PASSED;
    report->totals.skipped += record->status == VERDICT_SKIPPED;
    report->totals.failed += record->status == VERDICT_FAILED || malformed;
    report->totals.malformed += malformed;
    report->totals.known += record->known;
    if (malformed || job->verbose) {
        clear_progress(job);
        if (malformed) {
            complain("%s", record->message);
        }
        print_case(job->console, record);
    }
    if (monotonic_seconds() >= job->progress_due && isatty(STDERR_FILENO)) {
        fprintf(stderr, "\r%3.0f%%  %zu cases, %zu failed\033[K", 100 * next->progress,
                report->count, report->totals.failed);
        job->progress_shown = true;
        job->progress_due = monotonic_seconds() + next_progress_seconds;
    }
    return fflush(job->console) == 0 || FAIL(why, "cannot write to stdout: %s", strerror(errno));
}

static void summarize(check *job, bool complete) {
    const suite_selection *chosen = &job->selection;
    const bool whole_suite = complete && chosen->filters.count + chosen->excludes.count == 0 &&
                             chosen->only == NULL && chosen->shard == NULL;
    job->report.groups = group_failures(job->samples, job->sample_count, job->memory);
    known_failures_review(&job->known, whole_suite, job->memory, &job->report.findings);
    print_summary(job->console, &job->report, job->verbose);
}

static bool write_reports(check *job, problem *why) {
    static report_printer *const printers[REPORT_KINDS] = {print_json_report, print_junit_report,
                                                           print_html_report};
    bool written = true;
    for (size_t i = 0; i < REPORT_KINDS && written; i++) {
        if (job->files[i].stream != NULL) {
            printers[i](job->files[i].stream, &job->report);
            written = output_commit(&job->files[i], why);
        }
    }
    const report_totals *totals = &job->report.totals;
    fprintf(job->console, "%zu passed, %zu failed, %zu skipped\n", totals->passed, totals->failed,
            totals->skipped);
    return written;
}

static int check_cases(check *job, suite *cases, target *where) {
    problem why;
    job->progress_due = monotonic_seconds() + first_progress_seconds;
    const suite_run run = {cases, where, take_case, job};
    const bool complete = job->target.outputs != NULL
                              ? run_layers(&run, job->memory, &job->report.findings, &why)
                              : run_suite(&run, &why);
    clear_progress(job);
    if (complete && job->report.count == 0) {
        complain("no case was found or selected");
    }
    if (complete && where->flaw != NULL) {
        complain("%s", where->flaw);
    }
    summarize(job, complete);
    if (!complete || !write_reports(job, &why)) {
        return refuse(&why);
    }
    const report_totals *totals = &job->report.totals;
    if (totals->malformed > 0) {
        return EXIT_BAD_INPUT;
    }
    const bool passed = where->flaw == NULL && totals->failed == 0 &&
                        totals->passed + totals->known > 0 &&
                        !(job->no_skips && totals->skipped > totals->known);
    return passed ? EXIT_PASSED : EXIT_MISMATCH;
}

static int check_main(int argc, char **argv, pool *memory) {
    problem why;
    check job = {.memory = memory, .console = stdout};
    suite *cases = NULL;
    target *where = NULL;
    const bool ready = parse_request(argc, argv, &job, &why) &&
                       suite_open(&job.paths, &job.selection, &cases, &why) &&
                       target_open(&job.target, &where, &why) &&
                       known_failures_read(&job.known, memory, &why) && open_reports(&job, &why);
    const int status = ready ? check_cases(&job, cases, where) : refuse(&why);
    for (size_t i = 0; i < REPORT_KINDS; i++) {
        output_discard(&job.files[i]);
    }
    target_close(where);
    suite_close(cases);
    return status;
}

const command command_check = {"check", "run cases and compare with their golden outputs", help,
                               check_main};
