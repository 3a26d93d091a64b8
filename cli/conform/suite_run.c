#include "conform/suite_run.h"
#include "oracle/oracle.h"
#include "util/clock.h"
#include <pthread.h>

/* A finished case waits for those before it. This many may, so that one hang stalls no worker. */
enum { MOST_WAITING = 256, MOST_JOBS = 256 };

typedef struct job {
    pool memory;
    target *where;
    judged_case judged;
    bool lost;
    problem why;
} job;

typedef struct run_state {
    const suite_run *run;
    pthread_mutex_t lock;
    pthread_cond_t room;
    size_t started;
    size_t handed_on;
    job *finished[MOST_WAITING];
    bool ended;
    bool lost;
    problem *why;
} run_state;

/* The next case to judge, or NULL at the end. A malformed one comes with its verdict. */
static job *read_job(const suite_run *run) {
    job *work = pool_new_owner(sizeof *work);
    const suite_step step =
        suite_next(run->cases, &work->memory, &work->judged.subject, &work->why);
    if (step == SUITE_END) {
        pool_free(&work->memory);
        return NULL;
    }
    work->where = run->where;
    work->judged.progress = suite_progress(run->cases);
    if (step == SUITE_MALFORMED) {
        work->judged.result = (verdict){VERDICT_MALFORMED, .message = work->why.text};
    }
    return work;
}

static void judge_and_explain(void *context) {
    job *work = context;
    judged_case *judged = &work->judged;
    const double start = monotonic_seconds();
    work->lost = !judge(work->where, &judged->subject, &work->memory, &judged->result, &work->why);
    judged->seconds = monotonic_seconds() - start;
    if (!work->lost && judged->result.status == VERDICT_FAILED) {
        judge_explain(&judged->subject, &work->memory, &judged->result);
        judge_explain_crash(work->where, &judged->subject, &work->memory, &judged->result);
    }
}

/* If memory runs out only while the cause is sought, the failure stands as it is. */
static void do_job(job *work) {
    verdict *result = &work->judged.result;
    if (result->status != VERDICT_MALFORMED && !pool_try(judge_and_explain, work, &work->why) &&
        result->status != VERDICT_FAILED) {
        *result = (verdict){
            VERDICT_FAILED, .outcome = {.status = OUTCOME_BROKE, .message = work->why.text},
            .message = work->why.text,
            .diagnosis = {.cause = "unexplained", .evidence = "The kernel was not judged."}};
    }
}

static void hand_on_finished(run_state *state) {
    for (job **slot; *(slot = &state->finished[state->handed_on % MOST_WAITING]) != NULL;
         state->handed_on++) {
        job *work = *slot;
        if (!state->lost &&
            (work->lost || !state->run->take(state->run->context, &work->judged, &work->why))) {
            state->lost = true;
            *state->why = work->why;
        }
        pool_free(&work->memory);
        *slot = NULL;
    }
    pthread_cond_broadcast(&state->room);
}

static void *work_through(void *shared) {
    run_state *state = shared;
    pthread_mutex_lock(&state->lock);
    while (!state->ended) {
        if (state->started - state->handed_on == MOST_WAITING) {
            pthread_cond_wait(&state->room, &state->lock);
            continue;
        }
        job *work = read_job(state->run);
        if (work == NULL) {
            state->ended = true;
            break;
        }
        const size_t position = state->started++;
        pthread_mutex_unlock(&state->lock);
        do_job(work);
        pthread_mutex_lock(&state->lock);
        state->ended = state->ended || work->lost;
        state->finished[position % MOST_WAITING] = work;
        hand_on_finished(state);
        state->ended = state->ended || state->lost;
    }
    pthread_mutex_unlock(&state->lock);
    oracle_end_thread();
    return NULL;
}

bool run_suite(const suite_run *run, problem *why) {
    run_state state = {run, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, .why = why};
    pthread_t workers[MOST_JOBS];
    size_t started = 0;
    while (started + 1 < KARAT_MIN(run->where->jobs, COUNT_OF(workers)) &&
           pthread_create(&workers[started], NULL, work_through, &state) == 0) {
        started++;
    }
    work_through(&state);
    for (size_t i = 0; i < started; i++) {
        pthread_join(workers[i], NULL);
    }
    return !state.lost;
}
