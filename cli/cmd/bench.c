#include "cmd/commands.h"
#include "format/suite.h"
#include "report/report.h"
#include "util/file.h"
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

static const char help[] =
    "usage: karat bench PATH... [OPTION]...\n\n"
    "Gives the cost of running each case once it is prepared: the best time on the host, and\n"
    "exact instructions on Cortex-M. Memory is in bytes.\n\n"
    "  --backend NAME     host (default), portable, cortex-m4, cortex-m7 or oracle\n"
    "  --cycles           on cortex-m4, modelled cycles too (zero wait states; not from silicon)\n"
    "  --threads N, --max-isa NAME, --firmware ELF, --timeout SECONDS,\n"
    "  --filter TEXT, --exclude TEXT, --shard I/N\n"
    "                     as for `karat check`\n"
    "  --json FILE        the figures as JSON\n\n"
    "examples:\n"
    "  karat bench specs/conv2d --threads 1\n"
    "  karat bench layers --backend cortex-m4 --cycles --json cost.json\n";

static const struct figure {
    const char *key;
    const char *heading;
    size_t offset;
    bool adds_up; /* over a model's layers; otherwise the largest counts */
} figures[] = {
    {"instructions", "instructions", offsetof(cost, instructions), true},
    {"cycles", "modelled cycles", offsetof(cost, cycles), true},
    {"prepare_instructions", "prepare instr.", offsetof(cost, prepare_instructions), true},
    {"prepare_cycles", "prepare cycles", offsetof(cost, prepare_cycles), true},
    {"prepared_bytes", "prepared", offsetof(cost, prepared_bytes), true},
    {"scratch_bytes", "scratch", offsetof(cost, scratch_bytes), false},
    {"stack_bytes", "stack", offsetof(cost, stack_bytes), false},
};

static int64_t *figure_in(cost *spent, size_t index) {
    return (int64_t *)((char *)spent + figures[index].offset);
}

typedef struct bench {
    target *where;
    FILE *console;
    output_file json;
    size_t listed;
    size_t measured;
    cost total;
    int status;
} bench;

/* One line of the table, with the figures that the target gives: or their headings. */
static void print_row(FILE *console, cost *spent, bool headings, const char *label) {
    if (spent->seconds >= 0 && headings) {
        fprintf(console, "%14s", "microseconds");
    } else if (spent->seconds >= 0) {
        fprintf(console, "%14.3f", spent->seconds * 1e6);
    }
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        const int width = (int)KARAT_MAX(strlen(figures[i].heading), (size_t)7) + 2;
        if (*figure_in(spent, i) >= 0 && headings) {
            fprintf(console, "%*s", width, figures[i].heading);
        } else if (*figure_in(spent, i) >= 0) {
            fprintf(console, "%*" PRId64, width, *figure_in(spent, i));
        }
    }
    print_line(console, "  %s", label);
}

static void add_to_total(bench *state, cost *spent) {
    if (state->measured++ == 0) {
        state->total = *spent;
        return;
    }
    state->total.seconds += spent->seconds;
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        int64_t *total = figure_in(&state->total, i);
        *total = figures[i].adds_up ? *total + *figure_in(spent, i)
                                    : KARAT_MAX(*total, *figure_in(spent, i));
    }
}

static void print_json(bench *state, const test_case *subject, const verdict *result, cost *spent) {
    FILE *stream = state->json.stream;
    print_json_start(stream, state->listed++, subject->name, subject->call.op->name,
                     result->outcome.kernel);
    if (result->outcome.status != OUTCOME_RAN) {
        print_json_member(stream, "status",
                          result->outcome.status == OUTCOME_SKIPPED ? "skipped" : "failed");
        print_json_member(stream, "message", result->outcome.message);
        *spent = COST_UNKNOWN;
    }
    if (spent->seconds >= 0) {
        fprintf(stream, ", \"seconds\": %.4e", spent->seconds);
    }
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        if (*figure_in(spent, i) >= 0) {
            fprintf(stream, ", \"%s\": %" PRId64, figures[i].key, *figure_in(spent, i));
        }
    }
    fputs(spent->cycles >= 0 ? ", \"cycles_are\": \"modelled\"}" : "}", stream);
}

static bool bench_case(bench *state, const test_case *subject, pool *memory, problem *why) {
    verdict result = {0};
    const outcome *ran = &result.outcome;
    cost spent = COST_UNKNOWN;
    if (!state->where->run(state->where, subject, memory, &result.outcome, &spent, why)) {
        return false;
    }
    if (ran->status == OUTCOME_RAN) {
        if (state->measured == 0) {
            print_row(state->console, &spent, true, "case (kernel)");
        }
        print_row(state->console, &spent, false,
                  pool_format(memory, "%s (%s)", subject->name, ran->kernel));
        add_to_total(state, &spent);
    } else {
        const bool skipped = ran->status == OUTCOME_SKIPPED;
        print_line(state->console, "%s %s: %s", skipped ? "SKIP" : "FAIL", subject->name,
                   ran->message);
        const int status = ran->status == OUTCOME_REFUSED ? EXIT_BAD_INPUT : EXIT_MISMATCH;
        state->status = KARAT_MAX(state->status, skipped ? EXIT_PASSED : status);
    }
    if (state->json.stream != NULL) {
        print_json(state, subject, &result, &spent);
    }
    return fflush(state->console) == 0 || FAIL(why, "cannot write to stdout: %s", strerror(errno));
}

static bool bench_suite(bench *state, suite *cases, const char *json, problem *why) {
    if (json != NULL) {
        if (!output_open(&state->json, json, why)) {
            return false;
        }
        fputs("{\"cases\": [", state->json.stream);
    }
    state->console = state->json.stream == stdout ? stderr : stdout;
    bool alive = true;
    for (suite_step step = SUITE_CASE; alive && step != SUITE_END;) {
        pool memory = {0};
        test_case subject;
        step = suite_next(cases, &memory, &subject, why);
        if (step == SUITE_MALFORMED) {
            state->status = refuse(why);
        }
        alive = step != SUITE_CASE || bench_case(state, &subject, &memory, why);
        pool_free(&memory);
    }
    if (!alive) {
        output_discard(&state->json);
        return false;
    }
    if (state->measured == 0) {
        complain("no case ran");
        state->status = KARAT_MAX(state->status, EXIT_MISMATCH);
    } else {
        print_row(state->console, &state->total, false, "total (scratch and stack: the largest)");
    }
    if (json != NULL) {
        fputs("\n]}\n", state->json.stream);
    }
    return json == NULL || output_commit(&state->json, why);
}

static int bench_main(int argc, char **argv, pool *memory) {
    target_options where = {0};
    suite_selection selection = {0};
    const char *json = NULL;
    const option options[] = {
        {"--backend", .text = &where.backend},    {"--cycles", .flag = &where.cycles},
        {"--threads", .count = &where.threads},   {"--max-isa", .text = &where.max_isa},
        {"--firmware", .text = &where.firmware},  {"--timeout", .number = &where.timeout},
        {"--filter", .list = &selection.filters}, {"--exclude", .list = &selection.excludes},
        {"--shard", .text = &selection.shard},    {"--json", .report = &json},
    };
    problem why;
    string_list paths;
    suite *cases = NULL;
    bench state = {0};
    const bool done =
        options_parse(argc, argv, options, COUNT_OF(options), memory, &paths, &why) &&
        (paths.count > 0 ||
         FAIL(&why, "bench needs a spec or a folder of them; see `karat bench --help`")) &&
        (!where.cycles || (where.backend != NULL && strcasecmp(where.backend, "cortex-m4") == 0) ||
         FAIL(&why, "--cycles models the Cortex-M4 only: add --backend cortex-m4")) &&
        suite_open(&paths, &selection, &cases, &why) && target_open(&where, &state.where, &why) &&
        bench_suite(&state, cases, json, &why);
    if (state.where != NULL) {
        state.where->close(state.where);
    }
    suite_close(cases);
    return done ? state.status : refuse(&why);
}

const command command_bench = {"bench", "measure the cost of each case", help, bench_main};
