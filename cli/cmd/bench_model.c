#include "cmd/bench_model.h"
#include "cmd/bench_firmware.h"
#include "cmd/run.h"
#include "compile/passes.h"
#include "format/number.h"
#include "graph/feed.h"
#include "graph/host.h"
#include "graph/layers.h"
#include "model/compare.h"
#include "oracle/oracle.h"
#include "tflite/tflite.h"
#include "util/process.h"
#include <strings.h>

enum { DEFAULT_SECONDS = 600 };

typedef struct referee {
    const graph *model;
    const char *mismatch;
    pool *memory;
} referee;

/*
 * Floats differ from the oracle's in their last bits, and a model's later layers would magnify
 * that. So each call is held against the oracle on the library's own inputs.
 */
static bool run_and_judge(void *context, size_t index, const op_call *call, pool *memory,
                          karat_tensor *outputs, problem *why) {
    referee *self = context;
    test_case subject = {.call = *call};
    if (!graph_library(NULL, index, call, memory, outputs, why) ||
        !oracle_complete(&subject, memory, why)) {
        return false;
    }
    for (size_t k = 0; k < call_output_count(call) && !self->mismatch; k++) {
        const comparison found = compare(&outputs[k], &subject.expects[k], &subject.tolerances[k]);
        if (found.wrong > 0) {
            self->mismatch =
                pool_format(self->memory, "operator %zu, %s", self->model->calls[index].source,
                            difference_text(&outputs[k], &subject.expects[k], found.first, memory));
        }
    }
    return true;
}

static bool check_outputs(const harness_entry *entry, const graph_feed *feed, pool *memory,
                          const char **mismatch, problem *why) {
    const graph *model = entry->model;
    referee judge = {model, NULL, memory};
    karat_tensor *wanted = NULL;
    if (!graph_outputs_make(model, feed->steps, memory, &wanted, why) ||
        !graph_run(model, feed, feed->steps, graph_start(model, memory), run_and_judge, &judge,
                   wanted, why)) {
        return false;
    }
    *mismatch = entry->result.broken_bytes ? "the model wrote outside its arena or its state"
                                           : judge.mismatch;
    for (size_t i = 0; i < feed->steps * model->output_count && !*mismatch; i++) {
        const size_t step = i / model->output_count;
        const size_t output = i % model->output_count;
        const karat_tensor *got = &entry->outputs[i];
        karat_tensor want = *got;
        want.data = (const char *)wanted[output].data + step * karat_tensor_bytes(got);
        const comparison found = compare(got, &want, &(tolerance){0});
        if (found.wrong > 0) {
            *mismatch = pool_format(memory, "output %zu at step %zu, %s", output, step,
                                    difference_text(got, &want, found.first, memory));
        }
    }
    return true;
}

static cost cost_of(cycle_count counted, bool with_cycles, size_t scratch_bytes) {
    cost spent = COST_UNKNOWN;
    spent.instructions = counted.instructions;
    spent.cycles = with_cycles ? counted.cycles : -1;
    spent.scratch_bytes = (int64_t)scratch_bytes;
    spent.prepared_bytes = 0;
    return spent;
}

static bool bench_compiled(const graph *model, const graph_feed *feed, const core *where,
                           const target_options *options, model_cost *spent, problem *why) {
    pool *memory = model->memory;
    harness_entry entry = {"model", model, feed->steps, feed->data, .outputs = NULL};
    measurement measured;
    if (!bench_firmware(&entry, where, options->timeout > 0 ? options->timeout : DEFAULT_SECONDS,
                        memory, &measured, why)) {
        return false;
    }
    const program *code = &measured.code;
    size_t most_scratch = 0;
    for (size_t i = 0; i < code->layer_count; i++) {
        const layer *step = &code->layers[i];
        const layer_cost one = {pool_format(memory, "%s/%s", spent->name, step->name),
                                code->model.calls[step->call].call.op->name, step->kernel,
                                cost_of(measured.layers[i], options->cycles, step->scratch_bytes)};
        POOL_APPEND(memory, spent->layers, spent->layer_count, one);
        most_scratch = KARAT_MAX(most_scratch, step->scratch_bytes);
    }
    spent->total = cost_of(measured.total, options->cycles, most_scratch);
    spent->total.stack_bytes = entry.result.stack_bytes;
    spent->arena_bytes = (int64_t)code->arena_bytes;
    spent->state_bytes = (int64_t)code->state_bytes;
    spent->ram_bytes = spent->arena_bytes + spent->state_bytes + (int64_t)measured.static_bytes +
                       spent->total.stack_bytes;
    spent->code_bytes = (int64_t)measured.code_bytes;
    spent->flash_bytes = (int64_t)measured.flash_bytes;
    return check_outputs(&entry, feed, memory, &spent->mismatch, why);
}

static bool bench_layers(const graph *model, const graph_feed *feed, target *where,
                         model_cost *spent, problem *why) {
    test_case *cases = NULL;
    if (!graph_layers(model, spent->name, feed, 0, &cases, why)) {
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
        spent->total.scratch_bytes = KARAT_MAX(spent->total.scratch_bytes, one.spent.scratch_bytes);
        if (one.spent.prepared_bytes >= 0) {
            spent->total.prepared_bytes =
                KARAT_MAX(spent->total.prepared_bytes, 0) + one.spent.prepared_bytes;
        }
    }
    return true;
}

static bool time_oracle(const graph *model, const graph_feed *feed, double *seconds, problem *why) {
    const double start = monotonic_seconds();
    const bool ran =
        graph_run(model, feed, 1, graph_start(model, model->memory), graph_oracle, NULL, NULL, why);
    *seconds = monotonic_seconds() - start;
    return ran;
}

static bool bench_here(const graph *model, const graph_feed *feed, const target_options *options,
                       model_cost *spent, problem *why) {
    target *where = NULL;
    if (!target_open(options, &where, why)) {
        return false;
    }
    karat_setup limits;
    const bool is_library = library_limits(options, &limits);
    double *seconds = &spent->total.seconds;
    const bool measured = bench_layers(model, feed, where, spent, why) &&
                          (is_library ? graph_time_on_host(model, feed, limits, seconds, why)
                                      : time_oracle(model, feed, seconds, why));
    where->close(where);
    return measured;
}

bool bench_model(const char *path, const target_options *options, const string_list *inputs,
                 const char *requantize, pool *memory, model_cost *spent, problem *why) {
    *spent = (model_cost){
        tflite_model_name(path, memory), NULL, 0, COST_UNKNOWN, -1, -1, -1, -1, -1, NULL};
    const core *where = core_find(options->backend);
    karat_requantize rule = 0;
    graph *model = pool_alloc(memory, 1, sizeof *model);
    if (!tflite_rule_named(requantize, &rule, why) ||
        !tflite_read_file(path, rule, memory, model, why)) {
        return false;
    }
    if (!graph_is_whole(model, path)) {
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
    if (!where) {
        graph_optimize(model);
    }
    graph_feed feed;
    return graph_feed_read(model, &(feed_request){.inputs = *inputs}, &feed, why) &&
           ((where ? bench_compiled(model, &feed, where, options, spent, why)
                   : bench_here(model, &feed, options, spent, why)) ||
            FAIL_AT(why, "%s", path));
}
