#include "cmd/bench_model.h"
#include "cmd/commands.h"
#include "format/suite.h"
#include "report/report.h"
#include "tflite/tflite.h"
#include "util/file.h"
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>

static const char help[] =
    "usage: karat bench PATH... [OPTION]...\n"
    "       karat bench MODEL.tflite [--input FILE]... [--requantize RULE] [OPTION]...\n\n"
    "Gives the cost of running each case once it is prepared, or each layer of a model: the best\n"
    "time on the host, and exact instructions on Cortex-M, where a model is compiled and its\n"
    "output checked. Memory is in bytes.\n\n"
    "  --backend NAME     host (default), portable, cortex-m4, cortex-m7 or oracle; for a model\n"
    "                     also cortex-m0plus, and for your own firmware cortex-m55\n"
    "  --cycles           on cortex-m4, modelled cycles too (zero wait states; not from silicon)\n"
    "  --firmware ELF     your kernels under QEMU, from `karat export --port qemu`\n"
    "  --serial DEVICE    your kernels on a board, in the cycles that it counts; with --baud N\n"
    "  --threads N, --max-isa NAME, --timeout SECONDS, --filter TEXT, --exclude TEXT, --shard I/N\n"
    "                     as for `karat check`\n"
    "  --json FILE        the figures as JSON\n\n"
    "examples:\n"
    "  karat bench specs/conv2d --threads 1\n"
    "  karat bench layers --backend cortex-m4 --cycles --json cost.json\n"
    "  karat bench kws.tflite --backend cortex-m4 --cycles\n";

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
    bool modelled; /* cycles are, unless a board counts them */
    FILE *console;
    output_file json;
    size_t listed;
    size_t measured;
    cost total;
    int status;
} bench;

/* One line of the table, with the figures that the target gives: or their headings. */
static void print_row(const bench *state, cost *spent, bool headings, const char *label) {
    FILE *const console = state->console;
    if (spent->seconds >= 0 && headings) {
        fprintf(console, "%14s", "microseconds");
    } else if (spent->seconds >= 0) {
        fprintf(console, "%14.3f", spent->seconds * 1e6);
    }
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        const bool counted = figure_in(spent, i) == &spent->cycles && !state->modelled;
        const char *const heading = counted ? "counted cycles" : figures[i].heading;
        const int width = (int)KARAT_MAX(strlen(heading), (size_t)7) + 2;
        if (*figure_in(spent, i) >= 0 && headings) {
            fprintf(console, "%*s", width, heading);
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

/* They end a JSON object. */
static void print_json_figures(const bench *state, cost *spent) {
    FILE *const stream = state->json.stream;
    if (spent->seconds >= 0) {
        fprintf(stream, ", \"seconds\": %.4e", spent->seconds);
    }
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        if (*figure_in(spent, i) >= 0) {
            fprintf(stream, ", \"%s\": %" PRId64, figures[i].key, *figure_in(spent, i));
        }
    }
    if (spent->cycles >= 0) {
        print_json_member(stream, "cycles_are", state->modelled ? "modelled" : "counted");
    }
    fputc('}', stream);
}

static void list_cost(bench *state, layer_cost *row, pool *memory) {
    if (state->measured == 0) {
        print_row(state, &row->spent, true, "case (kernel)");
    }
    print_row(state, &row->spent, false, pool_format(memory, "%s (%s)", row->name, row->kernel));
    add_to_total(state, &row->spent);
    if (state->json.stream != NULL) {
        print_json_start(state->json.stream, state->listed++, row->name, row->op, row->kernel);
        print_json_figures(state, &row->spent);
    }
}

static void list_unmeasured(bench *state, const layer_cost *row, const outcome *ran) {
    const bool skipped = ran->status == OUTCOME_SKIPPED;
    const int status = ran->status == OUTCOME_REFUSED ? EXIT_BAD_INPUT : EXIT_MISMATCH;
    print_line(state->console, "%s %s: %s", skipped ? "SKIP" : "FAIL", row->name, ran->message);
    state->status = KARAT_MAX(state->status, skipped ? EXIT_PASSED : status);
    FILE *const stream = state->json.stream;
    if (stream != NULL) {
        print_json_start(stream, state->listed++, row->name, row->op, row->kernel);
        print_json_member(stream, "status", skipped ? "skipped" : "failed");
        print_json_member(stream, "message", ran->message);
        fputc('}', stream);
    }
}

static bool bench_case(bench *state, target *where, const test_case *subject, pool *memory,
                       problem *why) {
    outcome ran = {0};
    layer_cost row = {subject->name, subject->call.op->name, .spent = COST_UNKNOWN};
    if (!where->run(where, subject, memory, &ran, &row.spent, why)) {
        return false;
    }
    row.kernel = ran.kernel;
    if (ran.status == OUTCOME_RAN) {
        list_cost(state, &row, memory);
    } else {
        list_unmeasured(state, &row, &ran);
    }
    return fflush(state->console) == 0 || FAIL(why, "cannot write to stdout: %s", strerror(errno));
}

static bool bench_suite(bench *state, suite *cases, const target_options *options, problem *why) {
    target *where = NULL;
    if (!target_open(options, &where, why)) {
        return false;
    }
    bool alive = true;
    for (suite_step step = SUITE_CASE; alive && step != SUITE_END;) {
        SCOPED pool memory = {0};
        test_case subject;
        step = suite_next(cases, &memory, &subject, why);
        if (step == SUITE_MALFORMED) {
            state->status = refuse(why);
        }
        alive = step != SUITE_CASE || bench_case(state, where, &subject, &memory, why);
    }
    target_close(where);
    if (alive && state->measured == 0) {
        complain("no case ran");
        state->status = KARAT_MAX(state->status, EXIT_MISMATCH);
    } else if (alive) {
        print_row(state, &state->total, false, "total (scratch and stack: the largest)");
    }
    if (alive && state->json.stream != NULL) {
        fputs("\n]}\n", state->json.stream);
    }
    return alive;
}

static void list_model(bench *state, model_cost *model, pool *memory) {
    for (size_t i = 0; i < model->layer_count; i++) {
        list_cost(state, &model->layers[i], memory);
    }
    model->total.scratch_bytes = state->total.scratch_bytes;
    model->total.prepared_bytes = state->total.prepared_bytes;
    cost in_table = model->total;
    in_table.stack_bytes = -1; /* the layers have no such column */
    print_row(state, &in_table, false, "total (one whole run)");
    if (model->is_compiled) {
        print_line(state->console,
                   "RAM %zu (arena %zu, state %zu, stack %" PRId64 "), flash %zu (code %zu)",
                   model->ram_bytes, model->arena_bytes, model->state_bytes,
                   model->total.stack_bytes, model->flash_bytes, model->code_bytes);
    }
    if (model->mismatch) {
        print_line(state->console, "FAIL %s: %s", model->name, model->mismatch);
        state->status = EXIT_MISMATCH;
    }
    FILE *const stream = state->json.stream;
    if (stream == NULL) {
        return;
    }
    fputs("\n], \"total\":", stream);
    print_json_start(stream, 0, model->name, "model", NULL);
    print_json_member(stream, "message", model->mismatch);
    if (model->is_compiled) {
        fprintf(stream,
                ", \"ram_bytes\": %zu, \"arena_bytes\": %zu, \"state_bytes\": %zu, "
                "\"flash_bytes\": %zu, \"code_bytes\": %zu",
                model->ram_bytes, model->arena_bytes, model->state_bytes, model->flash_bytes,
                model->code_bytes);
    }
    print_json_figures(state, &model->total);
    fputs("}\n", stream);
}

typedef struct request {
    string_list paths;
    target_options where;
    suite_selection selection;
    feed_request feed;
    const char *requantize;
    const char *json;
} request;

static bool read_request(int argc, char **argv, pool *memory, request *asked, problem *why) {
    target_options *const where = &asked->where;
    const option options[] = {
        {"--backend", .text = &where->backend},
        {"--cycles", .flag = &where->cycles},
        {"--threads", .count = &where->threads},
        {"--max-isa", .text = &where->max_isa},
        {"--firmware", .text = &where->firmware},
        {"--serial", .text = &where->serial},
        {"--baud", .count = &where->baud},
        {"--timeout", .number = &where->timeout},
        {"--filter", .list = &asked->selection.filters},
        {"--exclude", .list = &asked->selection.excludes},
        {"--shard", .text = &asked->selection.shard},
        {"--input", .list = &asked->feed.inputs},
        {"--requantize", .text = &asked->requantize},
        {"--json", .report = &asked->json},
    };
    if (!options_parse(argc, argv, options, COUNT_OF(options), memory, &asked->paths, why)) {
        return false;
    }
    if (asked->paths.count == 0) {
        return FAIL(why,
                    "bench needs a spec, a folder of them or a model; see `karat bench --help`");
    }
    const bool on_m4 = where->backend ? strcasecmp(where->backend, "cortex-m4") == 0
                                      : where->firmware && !where->serial;
    return !where->cycles || on_m4 ||
           FAIL(why, "--cycles models the Cortex-M4 only: add --backend cortex-m4");
}

static bool measure(bench *state, const request *asked, pool *memory, problem *why) {
    const suite_selection *const chosen = &asked->selection;
    if (tflite_names_model(asked->paths.items[0])) {
        model_cost model;
        if (asked->paths.count > 1 || asked->where.serial || chosen->shard ||
            chosen->filters.count + chosen->excludes.count > 0) {
            return FAIL(why, "a model is measured alone and whole, and not over --serial");
        }
        if (!bench_model(asked->paths.items[0], &asked->where, &asked->feed, asked->requantize,
                         memory, &model, why)) {
            return false;
        }
        list_model(state, &model, memory);
        return true;
    }
    if (asked->feed.inputs.count > 0 || asked->requantize) {
        return FAIL(why, "--input and --requantize are for a .tflite model");
    }
    suite *cases = NULL;
    const bool done = suite_open(&asked->paths, chosen, &cases, why) &&
                      bench_suite(state, cases, &asked->where, why);
    suite_close(cases);
    return done;
}

static int bench_main(int argc, char **argv, pool *memory) {
    request asked = {0};
    bench state = {0};
    problem why;
    if (!read_request(argc, argv, memory, &asked, &why) ||
        (asked.json && !output_open(&state.json, asked.json, &why))) {
        return refuse(&why);
    }
    state.modelled = !asked.where.serial;
    state.console = state.json.stream == stdout ? stderr : stdout;
    if (asked.json) {
        fputs("{\"cases\": [", state.json.stream);
    }
    if (!measure(&state, &asked, memory, &why)) {
        output_discard(&state.json);
        return refuse(&why);
    }
    return !asked.json || output_commit(&state.json, &why) ? state.status : refuse(&why);
}

const command command_bench = {"bench", "measure the cost of each case, or of a model", help,
                               bench_main};
