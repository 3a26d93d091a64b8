#include "core/parallel.h"

#ifdef _OPENMP

#include <omp.h>

size_t karat_default_threads(void) {
    return (size_t)omp_get_max_threads();
}

static size_t share_start(size_t count, size_t thread, size_t team) {
    const size_t spare = count % team;
    return count / team * thread + (thread < spare ? thread : spare);
}

void karat_parallel_for(size_t threads, size_t count, karat_task *task, const void *context) {
    if (threads > count) {
        threads = count;
    }
    if (threads <= 1 || omp_in_parallel()) {
        if (count > 0) {
            task(context, 0, count, 0);
        }
        return;
    }
#pragma omp parallel num_threads((int)threads)
    {
        /* OpenMP may grant fewer threads than were asked for. */
        const size_t team = (size_t)omp_get_num_threads();
        const size_t thread = (size_t)omp_get_thread_num();
        task(context, share_start(count, thread, team), share_start(count, thread + 1, team),
             thread);
    }
}

#else

size_t karat_default_threads(void) {
    return 1;
}

void karat_parallel_for(size_t threads, size_t count, karat_task *task, const void *context) {
    (void)threads;
    if (count > 0) {
        task(context, 0, count, 0);
    }
}

#endif
