#include "conform/suite_run.h"
#include "oracle/oracle.h"
#include "util/process.h"
#include "util/words.h"
#include <pthread.h>
#include <string.h>

/* A finished case waits for those before it. This many may, so that one hang stalls no worker. */
enum { MOST_WAITING = 256, MOST_JOBS = 256 };

typedef struct job {
    pool memory;
    test_case subject;
    verdict result;
    report_entry entry;
    double fraction;
} job;

typedef struct run_state {
    suite_run *run;
    pthread_mutex_t lock;
    pthread_cond_t room;
    size_t taken;
    size_t reported;
    job *finished[MOST_WAITING];
    bool ended;
    bool lost;
    problem why;
} run_state;

static void free_job(job *work) {
    pool memory = work->memory;
    pool_free(&memory);
}

/* The next case to judge, or NULL at the end. A malformed one comes with its verdict. */
static job *read_job(suite_run *run) {
    for (;;) {
        pool memory = {0};
        job *work = pool_alloc(&memory, 1, sizeof *work);
        work->memory = memory;
        problem why;
        const suite_step step = suite_next(run->cases, &work->memory, &work->subject, &why);
        if (step != SUITE_END &&
            (run->only == NULL || strcmp(work->subject.name, run->only) == 0)) {
            work->fraction = suite_progress(run->cases);
            if (step == SUITE_MALFORMED) {
                work->result.status = VERDICT_MALFORMED;
                work->result.message = pool_string(&work->memory, why.text);
            }
            return work;
        }
        free_job(work);
        if (step == SUITE_END) {
            return NULL;
        }
    }
}

static const char *again_command(const suite_run *run, const test_case *subject, pool *memory) {
    /* A file that is named after its case holds no other. */
    const char *own_file = pool_format(memory, "/%s.yaml", subject->name);
    const char *path = pool_format(memory, "/%s", subject->path);
    const bool alone = strchr(subject->name, '/') != NULL && strlen(path) >= strlen(own_file) &&
                       strcmp(path + strlen(path) - strlen(own_file), own_file) == 0;
    return pool_format(memory, "karat check %s%s%s%s", shell_word(subject->path, memory),
                       alone ? "" : " --case ", alone ? "" : shell_word(subject->name, memory),
                       run->again_with);
}

static bool do_job(const suite_run *run, job *work, problem *why) {
    work->entry = (report_entry){.subject = &work->subject, .result = &work->result, .details = ""};
    if (work->result.status == VERDICT_MALFORMED) {
        return true;
    }
    const double start = monotonic_seconds();
    if (!judge(run->where, &work->subject, &work->memory, &work->result, why)) {
        return false;
    }
    work->entry.seconds = monotonic_seconds() - start;
    if (work->result.status == VERDICT_FAILED) {
        judge_explain(&work->subject, &work->memory, &work->result);
        if (run->reruns) {
            judge_explain_crash(run->where, &work->subject, &work->memory, &work->result);
        }
        const char *again = again_command(run, &work->subject, &work->memory);
        work->entry.details = failure_details(&work->subject, &work->result, again, &work->memory);
    }
    return true;
}

static void report_finished(run_state *state) {
    suite_run *run = state->run;
    for (job **slot; *(slot = &state->finished[state->reported % MOST_WAITING]) != NULL;
         state->reported++) {
        job *work = *slot;
        if (work->result.status == VERDICT_FAILED && run->first_failure == NULL) {
            run->first_failure = pool_string(run->memory, work->subject.name);
        }
        state->lost = state->lost || !reporter_add(run->reports, &work->entry, work->fraction,
                                                   &work->memory, &state->why);
        free_job(work);
        *slot = NULL;
    }
    pthread_cond_broadcast(&state->room);
}

static void *work_through(void *shared) {
    run_state *state = shared;
    pthread_mutex_lock(&state->lock);
    while (!state->ended && !state->lost) {
        if (state->taken - state->reported == MOST_WAITING) {
            pthread_cond_wait(&state->room, &state->lock);
            continue;
        }
        job *work = read_job(state->run);
        if (work == NULL) {
            state->ended = true;
            break;
        }
        const size_t position = state->taken++;
        pthread_mutex_unlock(&state->lock);
        problem why;
        const bool done = do_job(state->run, work, &why);
        pthread_mutex_lock(&state->lock);
        if (!done && !state->lost) {
            state->lost = true;
            state->why = why;
        }
        state->finished[position % MOST_WAITING] = work;
        report_finished(state);
    }
    pthread_mutex_unlock(&state->lock);
    oracle_end_thread();
    return NULL;
}

bool run_suite(suite_run *run, problem *why) {
    run_state state = {
        .run = run, .lock = PTHREAD_MUTEX_INITIALIZER, .room = PTHREAD_COND_INITIALIZER};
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
    *why = state.why;
    return !state.lost;
}
