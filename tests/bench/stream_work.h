/* One row of the streams and softmax groups: the work, and who can do it. */
#ifndef TESTS_BENCH_STREAM_WORK_H
#define TESTS_BENCH_STREAM_WORK_H

#include "bench/harness.h"
#include <karat/karat.h>

typedef enum stream_kind {
    WORK_ADD,
    WORK_ADD_BIAS, /* b has the last axis only */
    WORK_MUL,
    WORK_CONVERT,
    WORK_WHERE,
    WORK_WHERE_ZEROS,
    WORK_SUM, /* from here on, along the middle axis */
    WORK_MEAN,
    WORK_AVG_POOL,
    WORK_SHUFFLE,
    WORK_SOFTMAX,
} stream_kind;

typedef struct stream_work {
    const char *name;
    stream_kind kind;
    size_t outer;
    size_t middle;
    size_t inner;
    karat_dtype from;
    karat_dtype to;
    karat_dtype mask;
    int32_t groups;

    /* stream_race sets these. A mask is not among the inputs. */
    karat_tensor a;
    karat_tensor b;
    karat_tensor y;
    const uint8_t *truths;
    void *output;
} stream_work;

/* Times and prints one row, unless the command line leaves it out. */
void stream_race(const char *group, stream_work work, bool beside_memcpy);

/* Each has no `run` if it cannot do the work. One at a time: the next call reuses its state. */
contender stream_loop(stream_work *work);
contender stream_xnnpack(const stream_work *work);
contender stream_onednn(const stream_work *work);

#endif
