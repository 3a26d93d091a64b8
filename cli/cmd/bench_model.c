#include "cmd/bench_model.h"
#include "compile/harness.h"
#include "compile/passes.h"
#include "device/emulator.h"
#include "format/number.h"
#include "graph/layers.h"
#include "graph/run.h"
#include "model/compare.h"
#include "oracle/oracle.h"
#include "tflite/tflite.h"
#include "util/file.h"
#include <strings.h>

enum { DEFAULT_SECONDS = 600 };

typedef struct core {
    const char *name;
    const char *target; /* of `karat compile` */
    const char *board;  /* QEMU's */
    const char *flags;
} core;

static const core *find_core(const char *name) {
    static const core cores[] = {
        {"cortex-m4", "cortex-m4", "mps2-an386",
         "-mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard"},
        {"cortex-m7", "cortex-m7", "mps2-an500",
         "-mcpu=cortex-m7 -mfpu=fpv5-sp-d16 -mfloat-abi=hard"},
        {"cortex-m0plus", "portable", "mps2-an386", "-mcpu=cortex-m0plus -mfloat-abi=soft"},
    };
    for (size_t i = 0; name && i < COUNT_OF(cores); i++) {
        if (strcasecmp(name, cores[i].name) == 0) {
            return &cores[i];
        }
    }
    return NULL;
}

typedef struct output_check {
    const graph *model;
    const char *mismatch; /* the first */
} output_check;

static void check_output(output_check *check, const char *label, const karat_tensor *got,
                         const karat_tensor *want, const tolerance *limits) {
    pool *memory = check->model->memory;
    const comparison found = compare(got, want, limits);
    if (found.wrong > 0 && !check->mismatch) {
        check->mismatch =
            pool_format(memory, "%s, %s", label, difference_text(got, want, found.first, memory));
    }
}

/*
 * Floats differ from the oracle's in their last bits, and a model's later layers would magnify
 * that. So each call is held against the oracle on the library's own inputs.
 */
static bool run_and_check(void *context, size_t index, const op_call *call, pool *memory,
                          karat_tensor *outputs, problem *why) {
    output_check *check = context;
    test_case subject = {.call = *call};
    if (!graph_library(NULL, index, call, memory, outputs, why) ||
        !oracle_complete(&subject, memory, why)) {
        return false;
    }
    for (size_t k = 0; k < call_output_count(call); k++) {
        check_output(check, pool_format(memory, "operator %zu", check->model->calls[index].source),
                     &outputs[k], &subject.expects[k], &subject.tolerances[k]);
    }
    return true;
}

static bool check_outputs(const harness_entry *entry, const char **mismatch, problem *why) {
    const graph *model = entry->model;
    output_check check = {model, entry->result.broken_bytes
                                     ? "the model wrote outside its arena or its state"
                                     : NULL};
    karat_tensor *wanted = NULL;
    if (!graph_outputs_make(model, &wanted, why) ||
        !graph_run(model, run_and_check, &check, wanted, why)) {
        return false;
    }
    for (size_t step = 0; step < model->steps; step++) {
        for (size_t k = 0; k < model->output_count; k++) {
            const karat_tensor *got = &entry->outputs[step * model->output_count + k];
            karat_tensor want = *got;
            want.data = (const char *)wanted[k].data + step * karat_tensor_bytes(got);
            check_output(&check, pool_format(model->memory, "output %zu at step %zu", k, step), got,
                         &want, &(tolerance){0});
        }
    }
    *mismatch = check.mismatch;
    return true;
}

/* The firmware marks both ends of each step, and then of each layer. */
static bool list_counts(const program *code, const harness_entry *entry, profiler *profile,
                        bool with_cycles, model_cost *spent, problem *why) {
    pool *memory = code->model.memory;
    const size_t steps = code->model.steps;
    const cycle_count *counts = NULL;
    size_t count = 0;
    if (!profiler_take(profile, &counts, &count, why)) {
        return false;
    }
    if (entry->result.status != 0 && entry->result.status <= code->layer_count) {
        return FAIL(why, "%s refuses its input", code->layers[entry->result.status - 1].name);
    }
    if (count != steps + code->layer_count) {
        return FAIL(why, "QEMU's log has %zu runs, not %zu", count, steps + code->layer_count);
    }
    for (size_t i = 0; i < code->layer_count; i++) {
        const layer *step = &code->layers[i];
        layer_cost one = {pool_format(memory, "%s/%s", spent->name, step->name),
                          step->node->call.op->name, step->kernel, COST_UNKNOWN};
        one.spent.instructions = counts[steps + i].instructions;
        one.spent.cycles = with_cycles ? counts[steps + i].cycles : -1;
        one.spent.scratch_bytes = (int64_t)step->scratch_bytes;
        one.spent.prepared_bytes = 0;
        POOL_APPEND(memory, spent->layers, spent->layer_count, one);
    }
    spent->total.instructions = counts[steps - 1].instructions;
    spent->total.cycles = with_cycles ? counts[steps - 1].cycles : -1;
    spent->total.stack_bytes = entry->result.stack_bytes;
    return true;
}

/* cortex_m.ld defines the symbols. */
static size_t between(const elf_file *elf, const char *start, const char *end) {
    return elf_find(elf, end)->address - elf_find(elf, start)->address;
}

static bool bench_compiled(const graph *model, const core *where, const target_options *options,
                           model_cost *spent, problem *why) {
    pool *memory = model->memory;
    folder made = {"model", "model", .memory = memory};
    harness_entry entry = {made.name, .model = model};
    const char *path = NULL;
    if (!compile_target_find(where->target, &made.target, why) || !folder_make(&made, model, why) ||
        !temporary_folder(memory, &path, why)) {
        return false;
    }
    emulator machine = {.board = where->board, .firmware = path_join(path, "firmware.elf", memory)};
    const double seconds = options->timeout > 0 ? options->timeout : DEFAULT_SECONDS;
    elf_file elf;
    char *printed = NULL;
    size_t bytes = 0;
    const bool ran =
        folder_save(&made, path, why) && harness_save(&entry, 1, path, why) &&
        harness_build(&made, where->flags, path, machine.firmware, why) &&
        elf_read(machine.firmware, memory, &elf, why) &&
        profiler_open(&elf, "harness_start", "harness_stop", memory, &machine.profile, why) &&
        emulator_run(&machine, seconds, memory, &printed, &bytes, why);
    temporary_remove(path);
    if (!ran || !harness_read(&entry, 1, printed, bytes, memory, why) ||
        !list_counts(&made.code, &entry, machine.profile, options->cycles, spent, why)) {
        return false;
    }
    spent->is_compiled = true;
    spent->arena_bytes = made.code.arena_bytes;
    spent->state_bytes = made.code.state_bytes;
    spent->ram_bytes = spent->arena_bytes + spent->state_bytes + entry.result.stack_bytes +
                       between(&elf, "harness_data_start", "harness_bss_end");
    spent->code_bytes = between(&elf, "harness_code_start", "harness_flash_end");
    spent->flash_bytes = between(&elf, "harness_flash_start", "harness_flash_end") +
                         between(&elf, "harness_data_start", "harness_data_end");
    return check_outputs(&entry, &spent->mismatch, why);
}

static bool bench_layers(const graph *model, target *where, model_cost *spent, problem *why) {
    test_case *cases = NULL;
    if (!graph_layers(model, spent->name, 0, &cases, why)) {
        return false;
    }
    for (size_t i = 0; i < model->call_count; i++) {
        layer_cost one = {cases[i].name, cases[i].call.op->name, NULL, COST_UNKNOWN};
        outcome ran = {0};
        if (!where->run(where, &cases[i], model->memory, &ran, &one.spent, why)) {
            return false;
        }
        if (ran.status != OUTCOME_RAN) {
            return FAIL(why, "%s: %s", one.name, ran.message);
        }
        one.kernel = ran.kernel;
        POOL_APPEND(model->memory, spent->layers, spent->layer_count, one);
    }
    return true;
}

static bool bench_here(graph *model, const target_options *options, model_cost *spent,
                       problem *why) {
    target *where = NULL;
    if (!target_open(options, &where, why)) {
        return false;
    }
    graph_optimize(model);
    const bool measured = bench_layers(model, where, spent, why) &&
                          graph_time(model, where->limits ? graph_library : graph_oracle,
                                     (void *)where->limits, &spent->total.seconds, why);
    target_close(where);
    return measured;
}

bool bench_model(const char *path, const target_options *options, const feed_request *feed,
                 const char *rule, pool *memory, model_cost *spent, problem *why) {
    *spent = (model_cost){tflite_model_name(path, memory), .total = COST_UNKNOWN};
    const core *where = find_core(options->backend);
    graph model;
    if (!tflite_read_file(path, rule, NULL, memory, &model, why)) {
        return false;
    }
    if (!graph_is_whole(&model, path)) {
        return FAIL(why, "%s: only a whole model can be measured", path);
    }
    if (where && (options->firmware || options->max_isa)) {
        return FAIL(why, "--firmware and --max-isa are not for a compiled model; the backend "
                         "cortex-m0plus measures the portable target");
    }
    if (!where && (options->firmware ||
                   (options->backend && strncasecmp(options->backend, "cortex", 6) == 0))) {
        return FAIL(why, "a model is measured on host, portable, oracle, cortex-m4, cortex-m7 or "
                         "cortex-m0plus, with Karat's own kernels");
    }
    return graph_feed(&model, feed, why) &&
           ((where ? bench_compiled(&model, where, options, spent, why)
                   : bench_here(&model, options, spent, why)) ||
            FAIL_AT(why, "%s", path));
}
