#include "graph/host.h"
#include "graph/batch.h"
#include "util/process.h"
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <string.h>

enum { CACHE_LINE = 64, STEPS_PER_THREAD = 4, BATCH_BYTES = 32 << 10, LEAST_BATCHES = 16 };

static bool succeeds(const op_call *call, karat_status status, problem *why) {
    return status == KARAT_OK || FAIL(why, "%s: %s", call->op->name, karat_status_text(status));
}

bool graph_prepare(const op_call *call, karat_setup *setup, pool *memory, problem *why) {
    if (!succeeds(call, call->op->prepare(call, setup), why)) {
        return false;
    }
    setup->memory_bytes = setup->plan_bytes;
    setup->memory = pool_alloc(memory, setup->plan_bytes, 1);
    return succeeds(call, call->op->prepare(call, setup), why);
}

bool graph_library(void *context, size_t index, const op_call *call, pool *memory,
                   karat_tensor *outputs, problem *why) {
    (void)index;
    karat_setup setup = {.struct_size = sizeof setup, .threads = 1};
    setup = context != NULL ? *(const karat_setup *)context : setup;
    const void *from[OP_MAX_INPUTS];
    void *to[OP_MAX_OUTPUTS];
    for (size_t i = 0; i < call->input_count; i++) {
        from[i] = call->inputs[i].data;
    }
    for (size_t i = 0; i < call_output_count(call); i++) {
        outputs[i] = call->outputs[i];
        to[i] = tensor_allocate(&outputs[i], memory);
    }
    pool work = {0};
    const bool ran =
        graph_prepare(call, &setup, &work, why) &&
        succeeds(call,
                 karat_run_many(setup.plan, from, karat_plan_input_count(setup.plan), to,
                                call_output_count(call), pool_alloc(&work, setup.scratch_bytes, 1),
                                setup.scratch_bytes),
                 why);
    pool_free(&work);
    return ran;
}

/* What all threads share. */
typedef struct host_run {
    const graph *model;
    const graph_feed *feed;
    const karat_tensor *outputs;
    karat_setup limits;
    const karat_plan **plans; /* for each call; NULL if it needs none, or a new one at each step */
    size_t scratch_bytes;
    atomic_size_t next_step;
} host_run;

typedef struct worker {
    host_run *run;
    pthread_t thread;
    const void **values;
    void *scratch;
    size_t failed_step; /* or SIZE_MAX */
    problem why;
} worker;

/* A copy of state must be made, because the state changes while the copy is in use. */
static bool is_alias(const graph *model, const graph_call *node) {
    return graph_call_is_copy(node) && model->tensors[node->inputs[0]].role != GRAPH_STATE &&
           model->tensors[node->outputs[0]].role != GRAPH_STATE;
}

static bool prepare_all(host_run *run, pool *memory, problem *why) {
    const graph *model = run->model;
    run->plans = (const karat_plan **)pool_alloc(memory, model->call_count, sizeof(void *));
    for (size_t i = 0; i < model->call_count; i++) {
        const graph_call *node = &model->calls[i];
        karat_setup setup = run->limits;
        if (node->is_folded || is_alias(model, node) || graph_call_has_live_weights(node)) {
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

static worker make_worker(host_run *run, pool *memory) {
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
    host_run *run = self->run;
    const graph_call *node = &run->model->calls[index];
    const karat_plan *plan = run->plans[index];
    if (plan == NULL && !node->is_folded && is_alias(run->model, node)) {
        self->values[node->outputs[0]] = self->values[node->inputs[0]];
        return true;
    }
    if (plan == NULL) {
        return node->is_folded || graph_call_run(run->model, index, self->values, graph_library,
                                                 &run->limits, memory, &self->why);
    }
    const void *from[OP_MAX_INPUTS];
    void *to[OP_MAX_OUTPUTS];
    const size_t count = karat_plan_input_count(plan);
    for (size_t i = 0; i < count; i++) {
        from[i] = self->values[node->inputs[i]];
    }
    for (size_t i = 0; i < node->output_count; i++) {
        to[i] = (void *)self->values[node->outputs[i]];
    }
    const karat_status status = karat_run_many(plan, from, count, to, node->output_count,
                                               self->scratch, run->scratch_bytes);
    return succeeds(&node->call, status, &self->why) || graph_blame(run->model, node, &self->why);
}

static bool run_step(worker *self, size_t step) {
    const host_run *run = self->run;
    pool memory = {0};
    bool ran = true;
    graph_feed_step(run->model, run->feed, step, self->values);
    for (size_t i = 0; i < run->model->call_count && ran; i++) {
        ran = run_call(self, i, &memory);
    }
    if (ran && run->outputs != NULL) {
        graph_outputs_keep(run->model, self->values, step, run->outputs);
    }
    pool_free(&memory);
    return ran;
}

static void *work(void *context) {
    worker *self = context;
    host_run *run = self->run;
    for (size_t step = run->next_step++; step < run->feed->steps; step = run->next_step++) {
        if (!run_step(self, step)) {
            self->failed_step = step;
            run->next_step = run->feed->steps;
        }
    }
    return NULL;
}

static size_t count_workers(const host_run *run, size_t steps) {
    cpu_set_t usable;
    size_t most =
        sched_getaffinity(0, sizeof usable, &usable) == 0 ? (size_t)CPU_COUNT(&usable) : 1;
    most = run->limits.threads != 0 ? KARAT_MIN(most, run->limits.threads) : most;
    return graph_has_state(run->model) ? 1 : KARAT_CLAMP(steps / STEPS_PER_THREAD, 1U, most);
}

/* Steps are taken in order and each is finished, so the earliest failure is always among these. */
static bool run_workers(host_run *run, size_t count, pool *memory, problem *why) {
    worker *workers = pool_alloc(memory, count, sizeof *workers);
    size_t started = 1;
    for (size_t i = 0; i < count; i++) {
        workers[i] = make_worker(run, memory);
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
           (run->feed->steps > 1 && FAIL_AT(why, "step %zu", earliest->failed_step));
}

/* Runs those from `first` to the feed's last. */
static bool run_steps(host_run run, size_t first, problem *why) {
    const size_t count = count_workers(&run, run.feed->steps - first);
    run.limits.threads = count > 1 ? 1 : run.limits.threads;
    run.next_step = first;
    pool memory = {0};
    const bool ran = prepare_all(&run, &memory, why) && run_workers(&run, count, &memory, why);
    pool_free(&memory);
    return ran;
}

/* As many as keep the largest tensor near the first cache, and leave work for several threads. */
static size_t steps_per_batch(const graph *model, size_t steps) {
    size_t largest = 1;
    for (size_t i = 0; i < model->call_count; i++) {
        const op_call *call = &model->calls[i].call;
        largest = KARAT_MAX(largest, KARAT_MAX(karat_tensor_bytes(&call->inputs[0]),
                                               karat_tensor_bytes(&call->output)));
    }
    return KARAT_MIN(BATCH_BYTES / largest, steps / LEAST_BATCHES);
}

bool graph_run_on_host(const graph *model, const graph_feed *feed, karat_setup limits,
                       const karat_tensor *outputs, problem *why) {
    const size_t batch = steps_per_batch(model, feed->steps);
    size_t done = 0;
    pool memory = {0};
    graph batched;
    /* If a batch fails, single steps find the one at fault. */
    if (batch > 1 && graph_batch(model, batch, &memory, &batched)) {
        const graph_feed batches = {feed->steps / batch, feed->data, feed->is_given};
        done = run_steps((host_run){&batched, &batches, outputs, .limits = limits}, 0, why)
                   ? batches.steps * batch
                   : 0;
    }
    pool_free(&memory);
    return done == feed->steps ||
           run_steps((host_run){model, feed, outputs, .limits = limits}, done, why);
}

/* The best of rounds that are each long enough for the clock not to count. */
static bool time_steps(worker *self, double *seconds) {
    const double round_seconds = 2e-3;
    const double stop = monotonic_seconds() + 50 * round_seconds;
    size_t repeats = 1;
    *seconds = INFINITY;
    while (isinf(*seconds) || monotonic_seconds() < stop) {
        const double start = monotonic_seconds();
        for (size_t i = 0; i < repeats; i++) {
            if (!run_step(self, i % self->run->feed->steps)) {
                return false;
            }
        }
        const double spent = monotonic_seconds() - start;
        if (spent < round_seconds) {
            repeats *= 2;
        } else {
            *seconds = fmin(*seconds, spent / (double)repeats);
        }
    }
    return true;
}

bool graph_time_on_host(const graph *model, const graph_feed *feed, karat_setup limits,
                        double *seconds, problem *why) {
    host_run run = {.model = model, .feed = feed, .limits = limits};
    pool memory = {0};
    bool ran = prepare_all(&run, &memory, why);
    if (ran) {
        worker only = make_worker(&run, &memory);
        ran = time_steps(&only, seconds);
        *why = only.why;
    }
    pool_free(&memory);
    return ran;
}
