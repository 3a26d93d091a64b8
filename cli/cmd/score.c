#include "conform/faults/score.h"
#include "cmd/commands.h"
#include "format/json_write.h"
#include "format/suite.h"
#include "oracle/oracle.h"
#include "util/file.h"
#include <stdlib.h>

/* Cases are sorted by cost within batches of this size, so that any suite fits in memory. */
enum { BATCH_BYTES = 256 << 20 };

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
static size_t score_suite(suite *cases, scorecard *card) {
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

typedef struct tally {
    size_t caught;
    size_t missed;
} tally;

static tally print_misses(const scorecard *card, FILE *console, pool *memory) {
    tally total = {0};
    for (const trial *next = card->trials; next < card->trials + card->count; next++) {
        total.caught += next->caught_by != NULL;
        if (next->planted && next->caught_by == NULL) {
            total.missed++;
            fprintf(console, "MISSED %s%s, %s: %s\n", op_of(next->op)->name,
                    next->fixed ? " in fixed point" : "", next->which->cause,
                    mistake_title(next->which, memory));
        }
    }
    return total;
}

static void print_absent_ops(const scorecard *card, FILE *stream, const char *before,
                             const char *quote, const char *after) {
    bool any = false;
    for (op_id op = 0; op < OP_COUNT; op++) {
        if (card->cases[op] == 0) {
            fprintf(stream, "%s%s%s%s", any ? ", " : before, quote, op_of(op)->name, quote);
            any = true;
        }
    }
    fputs(any ? after : "", stream);
}

static void print_json(const scorecard *card, tally total, pool *memory, FILE *stream) {
    fprintf(stream, "{\"caught\": %zu, \"missed\": %zu, \"ops_without_cases\": [", total.caught,
            total.missed);
    print_absent_ops(card, stream, "", "\"", "");
    fputs("], \"faults\": [", stream);
    const char *separator = "\n";
    for (const trial *next = card->trials; next < card->trials + card->count; next++) {
        if (!next->planted) {
            continue;
        }
        fprintf(stream, "%s  {\"op\": \"%s\", \"fixed_point\": %s, \"cause\": \"%s\", \"fault\": ",
                separator, op_of(next->op)->name, next->fixed ? "true" : "false",
                next->which->cause);
        json_print_string(stream, mistake_title(next->which, memory));
        fprintf(stream, ", \"status\": \"%s\"", next->caught_by != NULL ? "caught" : "missed");
        if (next->caught_by != NULL) {
            fputs(", \"case\": ", stream);
            json_print_string(stream, next->caught_by);
        }
        fputc('}', stream);
        separator = ",\n";
    }
    fputs("\n]}\n", stream);
}

static int score_and_report(suite *cases, output_file *json, pool *memory) {
    scorecard card;
    scorecard_open(&card);
    size_t malformed = score_suite(cases, &card);
    FILE *console = json != NULL && json->stream == stdout ? stderr : stdout;
    tally total = print_misses(&card, console, memory);
    print_absent_ops(&card, console, "not scored, for want of cases: ", "", "\n");
    fprintf(console, "%zu faults caught, %zu missed\n", total.caught, total.missed);
    int status = malformed > 0                           ? EXIT_BAD_INPUT
                 : total.missed > 0 || total.caught == 0 ? EXIT_MISMATCH
                                                         : EXIT_PASSED;
    if (json != NULL) {
        problem why;
        print_json(&card, total, memory, json->stream);
        status = output_commit(json, &why) ? status : refuse(&why);
    }
    scorecard_close(&card);
    return status;
}

static int score_main(int argc, char **argv, pool *memory) {
    suite_selection selection = {0};
    const char *json_path = NULL;
    const option options[] = {
        {"--json", .text = &json_path},
        {"--filter", .list = &selection.filters},
        {"--shard", .text = &selection.shard},
    };
    string_list paths = {0};
    suite *cases = NULL;
    output_file json;
    problem why;
    bool ready = options_parse(argc, argv, options, COUNT_OF(options), memory, &paths, &why) &&
                 (paths.count > 0 || FAIL(&why, "score needs a suite: see karat score --help")) &&
                 suite_open(&paths, &selection, &cases, &why) &&
                 (json_path == NULL || output_open(&json, json_path, &why));
    int status =
        ready ? score_and_report(cases, json_path != NULL ? &json : NULL, memory) : refuse(&why);
    suite_close(cases);
    return status;
}

const command command_score = {
    .name = "score",
    .summary = "list the known faults that a suite would miss",
    .help =
        "usage: karat score PATH... [--json FILE] [--filter TEXT]... [--shard I/N]\n\n"
        "Plants each known fault in the oracle, and lists those that pass every case within its\n"
        "tolerance. Faults are planted for the ops and dtypes that the suite has; the ops that it\n"
        "lacks are named apart.\n\n"
        "  --json FILE     every fault, with the case that caught it\n"
        "  --filter TEXT   only cases whose name contains TEXT or matches it as a glob\n"
        "  --shard I/N     only the I-th of N parts of the suite\n\n"
        "Exit status: 0 none is missed; 1 some are, or no case was selected; 2 bad usage or\n"
        "input.\n\n"
        "examples:\n"
        "  karat score specs\n"
        "  karat score my_vectors --filter conv2d --json score.json\n",
    .main = score_main,
};
