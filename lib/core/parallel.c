/*
 * Each thread has its own share, which stays in its cache from call to call. Cores differ in speed,
 * so a share goes in pieces, each half of what is left, and a thread that is done takes its
 * neighbour's.
 */
#include "core/parallel.h"

#ifdef _OPENMP

#include <karat/base.h>
#include <omp.h>
#include <pthread.h>

enum { PIECES = 5 };

typedef struct shared_items {
    karat_task *task;
    const void *context;
    size_t count;
    size_t shares;
    uint16_t *taken; /* the pieces of each share */
} shared_items;

static void end_idle_threads(void) {
    omp_pause_resource_all(omp_pause_soft);
}

/* A child has none of its parent's threads, and libgomp would wait for them for ever. */
static void prepare_for_forks(void) {
    pthread_atfork(end_idle_threads, NULL, NULL);
}

size_t karat_default_threads(void) {
    return (size_t)omp_get_max_threads();
}

static size_t share_start(const shared_items *items, size_t share) {
    const size_t spare = items->count % items->shares;
    return items->count / items->shares * share + (share < spare ? share : spare);
}

/* Returns whether any piece was left. */
static bool finish_share(const shared_items *items, size_t share, size_t thread) {
    const size_t end = share_start(items, share + 1);
    const size_t length = end - share_start(items, share);
    bool any = false;
    while (__atomic_load_n(&items->taken[share], __ATOMIC_RELAXED) < PIECES) {
        const size_t piece = __atomic_fetch_add(&items->taken[share], 1, __ATOMIC_RELAXED);
        const size_t left = piece < PIECES ? length >> piece : 0;
        if (left == 0) {
            break;
        }
        items->task(items->context, end - left, piece + 1 < PIECES ? end - left / 2 : end, thread);
        any = true;
    }
    return any;
}

void karat_share_items(size_t threads, size_t count, karat_task *task, const void *context) {
    threads = KARAT_MIN(threads, KARAT_MIN(count, (size_t)KARAT_MOST_THREADS));
    if (threads <= 1 || omp_in_parallel()) {
        task(context, 0, count, 0);
        return;
    }
    static pthread_once_t prepared = PTHREAD_ONCE_INIT;
    pthread_once(&prepared, prepare_for_forks);
    uint16_t taken[KARAT_MOST_THREADS] = {0};
#pragma omp parallel num_threads((int)threads)
    {
        /* OpenMP may grant fewer threads than were asked for. */
        const shared_items items = {task, context, count, (size_t)omp_get_num_threads(), taken};
        const size_t thread = (size_t)omp_get_thread_num();
        size_t share = thread;
        finish_share(&items, share, thread);
        do {
            share = (share + 1) % items.shares;
        } while (finish_share(&items, share, thread));
    }
}

#else

size_t karat_default_threads(void) {
    return 1;
}

void karat_share_items(size_t threads, size_t count, karat_task *task, const void *context) {
    (void)threads;
    task(context, 0, count, 0);
}

#endif
