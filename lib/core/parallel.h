/* The library's only use of threads. */
#ifndef KARAT_CORE_PARALLEL_H
#define KARAT_CORE_PARALLEL_H

#include <karat/api.h>

/* Does items begin to end - 1. `thread` is below the count given, to index per-thread scratch. */
typedef void karat_task(const void *context, size_t begin, size_t end, size_t thread);

/*
 * Splits `count` items into one run per thread. With one thread, without OpenMP or inside the
 * caller's own parallel region it is a plain call.
 */
void karat_parallel_for(size_t threads, size_t count, karat_task *task, const void *context);

/* OpenMP's default; 1 without it. */
size_t karat_default_threads(void);

/* As many threads, from 1 to `most`, as leaves each at least `grain` of the work. */
static inline size_t karat_threads_for(size_t most, size_t work, size_t grain) {
    const size_t worthwhile = work / grain;
    if (worthwhile <= 1) {
        return 1;
    }
    return worthwhile < most ? worthwhile : most;
}

#endif
