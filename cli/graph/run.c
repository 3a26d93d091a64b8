#include "graph/run.h"
#include "graph/batch.h"
#include "util/process.h"
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

enum { CACHE_LINE = 64, STEPS_PER_THREAD = 4, BATCH_BYTES = 32 << 10, LEAST_BATCHES = 16 };

bool graph_outputs_make(const graph *model, karat_tensor **outputs, problem *why) {
    *outputs = pool_alloc(model->memory, model->output_count, sizeof **outputs);
    for (size_t i = 0; i < model->output_count; i++) {
        karat_tensor *all = &(*outputs)[i];
        *all = model->tensors[model->outputs[i]].value;
        all->shape = steps_shape(&all->shape, model->steps);
        if (all->quantization.scales != NULL && model->steps > 1) {
            all->quantization = (karat_quantization){0};
        }
        if (!shape_within_limit(&all->shape, why)) {
            return FAIL_AT(why, "output %zu over %zu steps", i, model->steps);
        }
        tensor_allocate(all, model->memory);
    }
    return true;
}

/* What all threads share. */
typedef struct shared_run {
    const graph *model;
    call_runner *runner;
    void *context;
    const karat_tensor *outputs; /* or NULL */
    const karat_plan **plans;    /* for each call; NULL if it needs none, or goes to the runner */
    size_t scratch_bytes;
    atomic_size_t next_step;
} shared_run;

typedef struct worker {
    shared_run *run;
    pthread_t thread;
    const void **values;
    void *scratch;
    size_t failed_step; /* or SIZE_MAX */
    problem why;
} worker;

/* A copy of state must be made, because the state changes while the copy is in use. */
static bool is_alias(const shared_run *run, const graph_call *node) {
    const graph_tensor *tensors = run->model->tensors;
    return run->runner == graph_library && graph_call_is_copy(node) &&
           tensors[node->inputs[0]].role != GRAPH_STATE &&
           tensors[node->outputs[0]].role != GRAPH_STATE;
}

static bool prepare_all(shared_run *run, pool *memory, problem *why) {
    const graph *model = run->model;
    run->plans = (const karat_plan **)pool_alloc(memory, model->call_count, sizeof(void *));
    for (size_t i = 0; i < model->call_count && run->runner == graph_library; i++) {
        const graph_call *node = &model->calls[i];
        karat_setup setup = *(const karat_setup *)run->context;
        if (node->is_folded || is_alias(run, node) || graph_call_has_live_weights(node)) {
            continue;
        }
        if (!graph_prepare(&node->call, &setup, memory, why)) {
            return graph_blame(model, node, why);
        }
        run->plans[i] = setup.plan;
        run->scratch_bytes = KARAT_MAX(run->scratch_bytes, setup.scratch_bytes);
    }
    return true;
}

static void *aligned(pool *memory, size_t bytes) {
    char *block = pool_alloc(memory, bytes + CACHE_LINE, 1);
    return block + -(uintptr_t)block % CACHE_LINE;
}

static worker make_worker(shared_run *run, pool *memory) {
    const graph *model = run->model;
    const worker made = {.run = run,
                         .values = graph_start(model, memory),
                         .scratch = aligned(memory, run->scratch_bytes),
                         .failed_step = SIZE_MAX};
    for (size_t i = 0; i < model->call_count; i++) {
        const size_t output = model->calls[i].outputs[0];
        if (run->plans[i] != NULL && model->tensors[output].role == GRAPH_ACTIVATION) {
            made.values[output] =
                aligned(memory, karat_tensor_bytes(&model->tensors[output].value));
        }
    }
    return made;
}

static bool run_call(worker *self, size_t index, pool *memory) {
    shared_run *run = self->run;
    const graph_call *node = &run->model->calls[index];
    const karat_plan *plan = run->plans[index];
    if (plan == NULL && is_alias(run, node)) {
        self->values[node->outputs[0]] = self->values[node->inputs[0]];
        return true;
    }
    if (plan == NULL) {
        return graph_call_run(run->model, index, self->values, run->runner, run->context, memory,
                              &self->why);
    }
    const void *from[OP_MAX_INPUTS];
    void *to[OP_MAX_OUTPUTS];
    const size_t count = karat_plan_input_count(plan);
    for (size_t i = 0; i < count; i++) {
        from[i] = self->values[node->inputs[i]];
    }
    for (size_t i = 0; i < call_output_count(&node->call); i++) {
        to[i] = (void *)self->values[node->outputs[i]];
    }
    const karat_status status = karat_run_many(
        plan, from, count, to, call_output_count(&node->call), self->scratch, run->scratch_bytes);
    return library_accepts(&node->call, status, &self->why) ||
           graph_blame(run->model, node, &self->why);
}

static bool run_step(worker *self, size_t step) {
    const graph *model = self->run->model;
    const karat_tensor *outputs = self->run->outputs;
    SCOPED pool memory = {0};
    graph_feed_step(model, step, self->values);
    for (size_t i = 0; i < model->call_count; i++) {
        if (!model->calls[i].is_folded && !run_call(self, i, &memory)) {
            return false;
        }
    }
    for (size_t i = 0; i < model->output_count && outputs != NULL; i++) {
        const size_t bytes = karat_tensor_bytes(&model->tensors[model->outputs[i]].value);
        memcpy((char *)outputs[i].data + step * bytes, self->values[model->outputs[i]], bytes);
    }
    return true;
}

static void *work(void *context) {
    worker *self = context;
    shared_run *run = self->run;
    for (size_t step = run->next_step++; step < run->model->steps; step = run->next_step++) {
        if (!run_step(self, step)) {
            self->failed_step = step;
            run->next_step = run->model->steps;
        }
    }
    return NULL;
}

/* Steps are taken in order and each is finished, so the earliest failure is always among these. */
static bool run_workers(shared_run *run, size_t count, problem *why) {
    SCOPED pool memory = {0};
    if (!prepare_all(run, &memory, why)) {
        return false;
    }
    worker *workers = pool_alloc(&memory, count, sizeof *workers);
    size_t started = 1;
    for (size_t i = 0; i < count; i++) {
        workers[i] = make_worker(run, &memory);
    }
    while (started < count &&
           pthread_create(&workers[started].thread, NULL, work, &workers[started]) == 0) {
        started++;
    }
    work(workers);
    const worker *earliest = workers;
    for (size_t i = 1; i < started; i++) {
        pthread_join(workers[i].thread, NULL);
        earliest = workers[i].failed_step < earliest->failed_step ? &workers[i] : earliest;
    }
    *why = earliest->why;
    return earliest->failed_step == SIZE_MAX ||
           (run->model->steps > 1 && FAIL_AT(why, "step %zu", earliest->failed_step));
}

/* A thread with steps of its own need not wait for the others after every layer. */
static bool run_on_threads(const graph *model, karat_setup limits, size_t first_step,
                           const karat_tensor *outputs, problem *why) {
    const size_t most = KARAT_MIN(usable_cores(), limits.threads != 0 ? limits.threads : SIZE_MAX);
    const size_t steps = model->steps - first_step;
    const size_t count =
        graph_has_state(model) ? 1 : KARAT_CLAMP(steps / STEPS_PER_THREAD, 1U, most);
    limits.threads = count > 1 ? 1 : limits.threads;
    shared_run run = {model, graph_library, &limits, outputs, .next_step = first_step};
    return run_workers(&run, count, why);
}

/* As many as keep the largest tensor near the first cache, and leave work for several threads. */
static size_t steps_per_batch(const graph *model) {
    size_t largest = 1;
    for (size_t i = 0; i < model->call_count; i++) {
        const op_call *call = &model->calls[i].call;
        largest = KARAT_MAX(largest, KARAT_MAX(karat_tensor_bytes(&call->inputs[0]),
                                               karat_tensor_bytes(&call->output)));
    }
    return KARAT_MIN(BATCH_BYTES / largest, model->steps / LEAST_BATCHES);
}

bool graph_run(const graph *model, call_runner *runner, void *context, const karat_tensor *outputs,
               problem *why) {
    if (runner != graph_library) {
        return run_workers(&(shared_run){model, runner, context, .outputs = outputs}, 1, why);
    }
    const karat_setup *limits = context;
    const size_t batch = steps_per_batch(model);
    SCOPED pool memory = {0};
    graph batched;
    /* If a batch fails, single steps find the one at fault. */
    const bool ran_batches = batch > 1 && graph_batch(model, batch, &memory, &batched) &&
                             run_on_threads(&batched, *limits, 0, outputs, why);
    const size_t done = ran_batches ? batched.steps * batch : 0;
    return done == model->steps || run_on_threads(model, *limits, done, outputs, why);
}

static void run_next_step(void *context) {
    worker *self = context;
    const size_t step = self->run->next_step++ % self->run->model->steps;
    self->failed_step = run_step(self, step) ? self->failed_step : step;
}

bool graph_time(const graph *model, call_runner *runner, void *context, double *seconds,
                problem *why) {
    shared_run run = {model, runner, .context = context};
    SCOPED pool memory = {0};
    if (!prepare_all(&run, &memory, why)) {
        return false;
    }
    worker only = make_worker(&run, &memory);
    *seconds = best_seconds(run_next_step, &only, 2e-3, 0.1);
    return only.failed_step == SIZE_MAX || FAIL(why, "%s", only.why.text);
}
