#include "bindings/jni/spread.h"
#include "core/parallel.h"
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

enum { MOST_THREADS = 32 };

typedef struct share {
    karat_jni_task *task;
    const void *context;
    size_t first, count;
    pthread_t thread;
    bool started;
} share;

static void *run_share(void *argument) {
    const share *part = argument;
    part->task(part->context, part->first, part->count);
    return NULL;
}

/* As OpenMP would choose. */
static size_t thread_limit(void) {
    const char *setting = getenv("OMP_NUM_THREADS");
    long limit = setting != NULL ? strtol(setting, NULL, 10) : 0;
    if (limit < 1) {
        cpu_set_t cpus;
        limit = sched_getaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : 1;
    }
    return limit < MOST_THREADS ? (size_t)limit : MOST_THREADS;
}

void karat_jni_spread(size_t count, size_t grain, karat_jni_task *task, const void *context) {
    const size_t threads = count < 2 * grain ? 1 : karat_threads_for(thread_limit(), count, grain);
    const size_t each = count / threads;
    share shares[MOST_THREADS];
    for (size_t i = 0; i + 1 < threads; i++) {
        shares[i] = (share){.task = task, .context = context, .first = i * each, .count = each};
        shares[i].started = pthread_create(&shares[i].thread, NULL, run_share, &shares[i]) == 0;
    }
    task(context, (threads - 1) * each, count - (threads - 1) * each);
    for (size_t i = 0; i + 1 < threads; i++) {
        if (shares[i].started) {
            pthread_join(shares[i].thread, NULL);
        } else {
            run_share(&shares[i]);
        }
    }
}
