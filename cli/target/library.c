/* The shared library in this process: the backends host and portable. */
#include "target/target.h"
#include "util/process.h"
#include "util/words.h"
#include <math.h>
#include <string.h>

typedef struct library_target {
    target base;
    karat_setup setup;
} library_target;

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

/* The best of several batches, each long enough that reading the clock does not count. */
static double time_runs(const prepared *call) {
    const double batch_seconds = 1e-3;
    const double stop = monotonic_seconds() + 20 * batch_seconds;
    double best = INFINITY;
    size_t repeats = 1;
    for (int batches = 0; batches < 3 || monotonic_seconds() < stop;) {
        const double start = monotonic_seconds();
        for (size_t i = 0; i < repeats; i++) {
            run_prepared(call);
        }
        const double seconds = monotonic_seconds() - start;
        if (seconds < batch_seconds) {
            repeats *= 2;
        } else {
            best = fmin(best, seconds / (double)repeats);
            batches++;
        }
    }
    return best;
}

static karat_status prepare_and_run(const op_call *call, prepared *made, pool *memory,
                                    outcome *result, cost *spent) {
    karat_setup *setup = &made->setup;
    karat_status status = call->op->prepare(call, setup);
    if (status != KARAT_OK) {
        return status;
    }
    setup->memory = poisoned(memory, setup->plan_bytes);
    setup->memory_bytes = setup->plan_bytes;
    status = call->op->prepare(call, setup);
    if (status != KARAT_OK) {
        return status;
    }
    result->kernel = pool_string(memory, karat_plan_kernel(setup->plan));
    made->scratch = poisoned(memory, setup->scratch_bytes);
    status = run_prepared(made);
    if (status == KARAT_OK && spent != NULL) {
        *spent = COST_UNKNOWN;
        spent->seconds = time_runs(made);
        spent->scratch_bytes = (int64_t)setup->scratch_bytes;
        spent->prepared_bytes = (int64_t)setup->plan_bytes;
    }
    return status;
}

static bool run_library(target *self, const test_case *subject, pool *memory, outcome *result,
                        cost *spent, problem *why) {
    (void)why;
    const op_call *call = &subject->call;
    prepared made = {.setup = ((library_target *)self)->setup};
    for (size_t i = 0; i < call->input_count; i++) {
        made.inputs[i] = call->inputs[i].data;
    }
    for (size_t i = 0; i < call_output_count(call); i++) {
        made.outputs[i] = poisoned(memory, karat_tensor_bytes(&call->outputs[i]));
        result->outputs[i] = call->outputs[i];
        result->outputs[i].data = made.outputs[i];
    }
    const karat_status status = prepare_and_run(call, &made, memory, result, spent);
    pool_release(memory, made.setup.memory);
    pool_release(memory, made.scratch);
    if (status != KARAT_OK) {
        result->status = OUTCOME_REFUSED;
        result->message = pool_format(memory, "%s: %s", call->op->name, karat_status_text(status));
    }
    return true;
}

static bool find_isa(const char *name, karat_isa *isa, problem *why) {
    const char *names[KARAT_ISA_AVX512_VNNI + 2];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        names[i] = karat_isa_name((karat_isa)i);
    }
    size_t index = 0;
    const bool found = word_find("instruction set", name, names, &index, why);
    *isa = (karat_isa)index;
    return found;
}

bool target_open_library(const target_options *options, target **opened, problem *why) {
    karat_setup setup = {
        .struct_size = sizeof setup,
        .threads = (uint32_t)KARAT_MIN(options->threads, UINT32_MAX),
    };
    if (options->max_isa != NULL && !find_isa(options->max_isa, &setup.max_isa, why)) {
        return false;
    }
    if (options->backend != NULL && strcmp(options->backend, "portable") == 0) {
        setup.max_isa = KARAT_ISA_PORTABLE;
    }
    library_target *library = target_new(sizeof *library, (target){.run = run_library});
    library->setup = setup;
    *opened = &library->base;
    return true;
}
