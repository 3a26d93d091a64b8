#include "conform/faults/score.h"
#include "cmd/commands.h"
#include "conform/generate/coverage.h"
#include "format/json_write.h"
#include "format/suite.h"
#include "oracle/oracle.h"
#include "report/report.h"
#include "util/file.h"
#include <stdlib.h>

/* Cases are sorted by cost within batches of this size, so that any suite fits in memory. */
enum { BATCH_BYTES = 256 << 20 };

enum { SHOWN_GAPS = 3, LISTED_GAPS = 1000 };

typedef struct score_job {
    generate_request request; /* says which calls are possible */
    bool verbose;
    output_file json;
    scorecard card;
    coverage *counted[OP_COUNT];
    coverage_report reports[OP_COUNT];
    size_t caught;
    size_t missed;
} score_job;

typedef struct queued {
    test_case *subject;
    double cost;
    size_t position;
} queued;

typedef struct batch {
    pool memory;
    queued *cases;
    size_t count;
    size_t bytes;
} batch;

static int cheaper_first(const void *left, const void *right) {
    const queued *a = left;
    const queued *b = right;
    return a->cost != b->cost ? (a->cost > b->cost) - (a->cost < b->cost)
                              : (a->position > b->position) - (a->position < b->position);
}

static void score_batch(batch *waiting, scorecard *card) {
    if (waiting->count > 0) {
        qsort(waiting->cases, waiting->count, sizeof(queued), cheaper_first);
    }
    for (size_t i = 0; i < waiting->count; i++) {
        scorecard_add(card, waiting->cases[i].subject);
    }
    pool_free(&waiting->memory);
    *waiting = (batch){0};
}

/* Returns the number of malformed cases, each of which it reports. */
static size_t score_suite(suite *cases, score_job *job, pool *memory) {
    scorecard *card = &job->card;
    batch waiting = {0};
    size_t malformed = 0;
    for (;;) {
        problem why;
        test_case *subject = pool_alloc(&waiting.memory, 1, sizeof(test_case));
        suite_step step = suite_next(cases, &waiting.memory, subject, &why);
        if (step == SUITE_END) {
            break;
        }
        if (step == SUITE_CASE && !oracle_complete(subject, &waiting.memory, &why)) {
            problem_prefix(&why, "%s:%zu", subject->path, subject->line);
            step = SUITE_MALFORMED;
        }
        if (step == SUITE_MALFORMED) {
            complain("%s", why.text);
            malformed++;
            continue;
        }
        coverage **counted = &job->counted[subject->call.op->id];
        if (*counted == NULL) {
            *counted = coverage_open(&job->request, subject->call.op->id, memory);
        }
        if (*counted != NULL) {
            coverage_add(*counted, &subject->call);
        }
        queued next = {subject, call_cost(&subject->call), waiting.count};
        POOL_APPEND(&waiting.memory, waiting.cases, waiting.count, next);
        waiting.bytes += sizeof(test_case) + call_bytes(&subject->call);
        if (waiting.bytes > BATCH_BYTES) {
            score_batch(&waiting, card);
        }
    }
    score_batch(&waiting, card);
    return malformed;
}

static void print_misses(score_job *job, FILE *console, pool *memory) {
    const scorecard *card = &job->card;
    for (const trial *next = card->trials; next < card->trials + card->count; next++) {
        job->caught += next->caught_by != NULL;
        if (next->planted && next->caught_by == NULL) {
            job->missed++;
            fprintf(console, "MISSED %s%s, %s: %s\n", op_of(next->op)->name,
                    next->fixed ? " in fixed point" : "", next->which->cause,
                    mistake_title(next->which, memory));
        }
    }
}

/* Rounded down, so that 100% means all. */
static void print_shares(const coverage_report *report, FILE *console) {
    static const char *const kinds[] = {"pairs", "triples"};
    for (size_t i = 0; i < 2 && (i == 0 || report->possible[i] > 0); i++) {
        const size_t possible = report->possible[i];
        fprintf(console, "%s%zu%% of %zu %s", i > 0 ? " and " : "",
                possible > 0 ? 100 * report->covered[i] / possible : 100, possible, kinds[i]);
    }
    fputs(" of features", console);
}

static void print_coverage(score_job *job, FILE *console, pool *memory) {
    coverage_report total = {0};
    for (op_id op = 0; op < OP_COUNT; op++) {
        if (job->counted[op] == NULL) {
            continue;
        }
        const coverage_report *report = &job->reports[op];
        const string_list *gaps = &report->left_out;
        job->reports[op] = coverage_finish(job->counted[op], memory);
        for (size_t i = 0; i < 2; i++) {
            total.covered[i] += report->covered[i];
            total.possible[i] += report->possible[i];
        }
        if (gaps->count == 0) {
            continue;
        }
        fprintf(console, "%s has ", op_of(op)->name);
        print_shares(report, console);
        /* A suite that aims at pairs lacks thousands of triples. */
        const bool lacks_pairs = report->covered[0] < report->possible[0];
        const size_t shown = job->verbose ? gaps->count : lacks_pairs ? SHOWN_GAPS : 1;
        for (size_t i = 0; i < gaps->count && i < shown; i++) {
            fprintf(console, "\n  no case has %s", gaps->items[i]);
        }
        if (gaps->count > shown) {
            fprintf(console, " (and %zu more)", gaps->count - shown);
        }
        fputc('\n', console);
    }
    fputs("the suite has ", console);
    print_shares(&total, console);
    fputc('\n', console);
}

static void print_coverage_json(const score_job *job, FILE *stream) {
    const char *separator = "\n";
    for (op_id op = 0; op < OP_COUNT; op++) {
        const coverage_report *report = &job->reports[op];
        if (job->counted[op] == NULL) {
            continue;
        }
        fprintf(stream,
                "%s  {\"op\": \"%s\", \"pairs\": %zu, \"possible_pairs\": %zu, \"triples\": %zu, "
                "\"possible_triples\": %zu, \"left_out\": [",
                separator, op_of(op)->name, report->covered[0], report->possible[0],
                report->covered[1], report->possible[1]);
        for (size_t i = 0; i < report->left_out.count && (job->verbose || i < LISTED_GAPS); i++) {
            fputs(i > 0 ? ", " : "", stream);
            json_print_string(stream, report->left_out.items[i]);
        }
        fputs("]}", stream);
        separator = ",\n";
    }
}

static const char *absent_ops(const scorecard *card, const char *quote, pool *memory) {
    string_list names = {0};
    for (op_id op = 0; op < OP_COUNT; op++) {
        if (card->cases[op] == 0) {
            list_add(&names, memory, "%s%s%s", quote, op_of(op)->name, quote);
        }
    }
    return list_join(&names, ", ", memory);
}

static void print_json(const score_job *job, pool *memory, FILE *stream) {
    const scorecard *card = &job->card;
    fprintf(stream, "{\"caught\": %zu, \"missed\": %zu, \"ops_without_cases\": [%s], \"faults\": [",
            job->caught, job->missed, absent_ops(card, "\"", memory));
    const char *separator = "\n";
    for (const trial *next = card->trials; next < card->trials + card->count; next++) {
        if (!next->planted) {
            continue;
        }
        fprintf(stream, "%s  {\"op\": \"%s\", \"fixed_point\": %s", separator,
                op_of(next->op)->name, next->fixed ? "true" : "false");
        print_json_member(stream, "cause", next->which->cause);
        print_json_member(stream, "fault", mistake_title(next->which, memory));
        print_json_member(stream, "status", next->caught_by != NULL ? "caught" : "missed");
        print_json_member(stream, "case", next->caught_by);
        fputc('}', stream);
        separator = ",\n";
    }
    fputs("\n], \"coverage\": [", stream);
    print_coverage_json(job, stream);
    fputs("\n]}\n", stream);
}

static int score_and_report(suite *cases, score_job *job, pool *memory) {
    scorecard_open(&job->card, OP_COUNT);
    size_t malformed = score_suite(cases, job, memory);
    FILE *console = job->json.stream == stdout ? stderr : stdout;
    print_coverage(job, console, memory);
    print_misses(job, console, memory);
    const char *absent = absent_ops(&job->card, "", memory);
    if (absent[0] != '\0') {
        fprintf(console, "not scored, for want of cases: %s\n", absent);
    }
    fprintf(console, "%zu faults caught, %zu missed\n", job->caught, job->missed);
    int status = malformed > 0                         ? EXIT_BAD_INPUT
                 : job->missed > 0 || job->caught == 0 ? EXIT_MISMATCH
                                                       : EXIT_PASSED;
    if (job->json.stream != NULL) {
        problem why;
        print_json(job, memory, job->json.stream);
        status = output_commit(&job->json, &why) ? status : refuse(&why);
    }
    scorecard_close(&job->card);
    return status;
}

static bool narrow_request(generate_request *request, const char *profile,
                           const suite_selection *selection, problem *why) {
    op_id ops[OP_COUNT];
    for (op_id op = 0; op < OP_COUNT; op++) {
        ops[op] = op;
    }
    const bool fine = generate_set_profile(request, profile, why) &&
                      generate_check_request(request, ops, OP_COUNT, why);
    request->excludes = selection->excludes;
    return fine;
}

static int score_main(int argc, char **argv, pool *memory) {
    suite_selection selection = {0};
    score_job job = {0};
    const char *json_path = NULL;
    const char *profile = NULL;
    const option options[] = {
        {"--json", .report = &json_path},
        {"--verbose", 'v', .flag = &job.verbose},
        {"--profile", .text = &profile},
        {"--param", 'p', .list = &job.request.params},
        {"--exclude", .list = &selection.excludes},
        {"--filter", .list = &selection.filters},
        {"--shard", .text = &selection.shard},
    };
    string_list paths = {0};
    suite *cases = NULL;
    problem why;
    bool ready = options_parse(argc, argv, options, COUNT_OF(options), memory, &paths, &why) &&
                 (paths.count > 0 || FAIL(&why, "score needs a suite: see karat score --help")) &&
                 narrow_request(&job.request, profile, &selection, &why) &&
                 suite_open(&paths, &selection, &cases, &why) &&
                 (json_path == NULL || output_open(&job.json, json_path, &why));
    int status = ready ? score_and_report(cases, &job, memory) : refuse(&why);
    suite_close(cases);
    return status;
}

const command command_score = {
    .name = "score",
    .summary = "list the known faults and the mixes of features that a suite would miss",
    .help =
        "usage: karat score PATH... [OPTION]...\n\n"
        "Plants each known fault in the oracle, and lists those that pass every case within its\n"
        "tolerance. Faults are planted for the ops and dtypes that the suite has; the ops that it\n"
        "lacks are named apart. It also counts the pairs and triples of features that the suite\n"
        "has, of those that its dtypes allow.\n\n"
        "  --json FILE     every fault, with the case that caught it, and each op's features\n"
        "  -v, --verbose   every mix of features that is left out\n"
        "  --profile NAME  count only the mixes that `karat gen` gives with these three\n"
        "  -p KEY=VALUE\n"
        "  --exclude TEXT\n"
        "  --filter TEXT   only cases whose name contains TEXT or matches it as a glob\n"
        "  --shard I/N     only the I-th of N parts of the suite\n\n"
        "Exit status: 0 no fault is missed; 1 some are, or no case was selected; 2 bad usage or\n"
        "input.\n\n"
        "examples:\n"
        "  karat score specs\n"
        "  karat score my_vectors --filter conv2d --json score.json\n",
    .main = score_main,
};
