/* The shared library in this process: the backends host and portable. */
#include "target/target.h"
#include "util/clock.h"
#include "util/words.h"
#include <string.h>

/* Not zeros, which would hide a kernel that leaves something unwritten or reads it first. */
static void *poisoned(pool *memory, size_t bytes) {
    return memset(pool_resize(memory, NULL, bytes, 1), 0xa5, bytes);
}

typedef struct prepared {
    karat_setup setup;
    const void *inputs[OP_MAX_INPUTS];
    void *outputs[OP_MAX_OUTPUTS];
    void *scratch;
} prepared;

static karat_status run_prepared(const prepared *call) {
    const karat_plan *plan = call->setup.plan;
    return karat_run_many(plan, call->inputs, karat_plan_input_count(plan), call->outputs,
                          karat_plan_output_count(plan), call->scratch, call->setup.scratch_bytes);
}

static void run_again(void *call) {
    run_prepared(call);
}

static karat_status prepare_and_run(const op_call *call, prepared *made, pool *memory,
                                    outcome *result, cost *spent) {
    SCOPED pool work = {0};
    karat_setup *setup = &made->setup;
    karat_status status = call->op->prepare(call, setup);
    if (status != KARAT_OK) {
        return status;
    }
    setup->memory = poisoned(&work, setup->plan_bytes);
    setup->memory_bytes = setup->plan_bytes;
    status = call->op->prepare(call, setup);
    if (status != KARAT_OK) {
        return status;
    }
    result->kernel = pool_string(memory, karat_plan_kernel(setup->plan));
    made->scratch = poisoned(&work, setup->scratch_bytes);
    status = run_prepared(made);
    if (status == KARAT_OK && spent != NULL) {
        *spent = COST_UNKNOWN;
        spent->seconds = best_seconds(run_again, made, 1e-3, 20e-3);
        spent->scratch_bytes = (int64_t)setup->scratch_bytes;
        spent->prepared_bytes = (int64_t)setup->plan_bytes;
    }
    return status;
}

static bool run_library(target *self, const test_case *subject, pool *memory, outcome *result,
                        cost *spent, problem *why) {
    (void)why;
    const op_call *call = &subject->call;
    prepared made = {.setup = *self->limits};
    for (size_t i = 0; i < call->input_count; i++) {
        made.inputs[i] = call->inputs[i].data;
    }
    for (size_t i = 0; i < call_output_count(call); i++) {
        made.outputs[i] = poisoned(memory, karat_tensor_bytes(&call->outputs[i]));
        result->outputs[i] = call->outputs[i];
        result->outputs[i].data = made.outputs[i];
    }
    const karat_status status = prepare_and_run(call, &made, memory, result, spent);
    if (status != KARAT_OK) {
        outcome_set(result, OUTCOME_REFUSED,
                    pool_format(memory, "%s: %s", call->op->name, karat_status_text(status)));
    }
    return true;
}

bool isa_find(const char *what, const char *name, karat_isa last, karat_isa *isa, problem *why) {
    const char *names[KARAT_ISA_AVX512_VNNI + 2] = {0};
    for (karat_isa i = 0; i <= last; i++) {
        names[i] = karat_isa_name(i);
    }
    size_t index = KARAT_ISA_BEST;
    const bool found = !name || word_find(what, name, names, &index, why);
    *isa = (karat_isa)index;
    return found;
}

bool target_open_library(target *self, problem *why) {
    const target_options *options = &self->options;
    karat_setup setup = {
        .struct_size = sizeof setup,
        .threads = (uint32_t)KARAT_MIN(options->threads, UINT32_MAX),
    };
    if (!isa_find("instruction set", options->max_isa, KARAT_ISA_AVX512_VNNI, &setup.max_isa,
                  why)) {
        return false;
    }
    if (strcmp(options->backend, "portable") == 0) {
        setup.max_isa = KARAT_ISA_PORTABLE;
    }
    self->limits = pool_copy(&self->memory, &setup, sizeof setup);
    self->run = run_library;
    return true;
}
