/* The library's only use of threads. */
#ifndef KARAT_CORE_PARALLEL_H
#define KARAT_CORE_PARALLEL_H

#include "core/config.h"
#include <karat/api.h>

/* Far above any machine's cores, and low enough that a typo cannot exhaust the process. */
enum { KARAT_MOST_THREADS = 1024 };

/* Does items begin to end - 1. `thread` is below the count given, to index per-thread scratch. */
typedef void karat_task(const void *context, size_t begin, size_t end, size_t thread);

/* karat_parallel_for on two threads or more. */
void karat_share_items(size_t threads, size_t count, karat_task *task, const void *context);

/*
 * Does `count` items, in runs. A thread may be given several, in any order. With one thread,
 * without OpenMP or inside the caller's own parallel region it is a plain call.
 */
static inline void karat_parallel_for(size_t threads, size_t count, karat_task *task,
                                      const void *context) {
    if (KARAT_HOSTED && threads > 1 && count > 1) {
        karat_share_items(threads, count, task, context);
    } else if (count > 0) {
        task(context, 0, count, 0);
    }
}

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
