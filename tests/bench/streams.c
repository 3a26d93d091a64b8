/* The ops that memory bounds: each in the cache, and far beyond it. */
#include "bench/stream_work.h"

/* In the cache. Beyond it, the first size above 1 grows until there are BEYOND_CACHE bytes. */
static const stream_work rows[] = {
    {"add", WORK_ADD, 16, 1, 1024, .from = KARAT_FLOAT32},
    {"add bias", WORK_ADD_BIAS, 256, 1, 64, .from = KARAT_FLOAT32},
    {"mul", WORK_MUL, 16, 1, 1024, .from = KARAT_FLOAT32},
    {"add int8", WORK_ADD, 16, 1, 1024, .from = KARAT_INT8, .to = KARAT_INT8},
    {"mul int8", WORK_MUL, 16, 1, 1024, .from = KARAT_INT8, .to = KARAT_INT8},
    {"convert to int8", WORK_CONVERT, 16, 1, 1024, .to = KARAT_INT8},
    {"convert from int8", WORK_CONVERT, 16, 1, 1024, .from = KARAT_INT8},
    {"convert to float16", WORK_CONVERT, 16, 1, 1024, .to = KARAT_FLOAT16},
    {"convert from float16", WORK_CONVERT, 16, 1, 1024, .from = KARAT_FLOAT16},
    {"where bytes", WORK_WHERE, 16, 1, 1024, .mask = KARAT_BOOL},
    {"where bits", WORK_WHERE, 16, 1, 1024, .mask = KARAT_BIT},
    {"where_zeros bytes", WORK_WHERE_ZEROS, 16, 1, 1024, .mask = KARAT_BOOL},
    {"where_zeros bits", WORK_WHERE_ZEROS, 16, 1, 1024, .mask = KARAT_BIT},
    {"sum all", WORK_SUM, 1, 16384, 1, .from = KARAT_FLOAT32},
    {"sum columns", WORK_SUM, 1, 64, 1000, .from = KARAT_FLOAT32},
    {"mean rows", WORK_MEAN, 64, 784, 1, .from = KARAT_FLOAT32},
    {"mean short rows", WORK_MEAN, 512, 49, 1, .from = KARAT_FLOAT32},
    {"mean columns", WORK_MEAN, 2, 49, 256, .from = KARAT_FLOAT32},
    {"shuffle nchw", WORK_SHUFFLE, 2, 116, 196, .groups = 2},
    {"shuffle nhwc 2 groups", WORK_SHUFFLE, 196, 116, 1, .groups = 2},
    {"shuffle nhwc 3 groups", WORK_SHUFFLE, 196, 240, 1, .groups = 3},
    {"shuffle nhwc 8 groups", WORK_SHUFFLE, 49, 384, 1, .groups = 8},
    {"shuffle nhwc int8", WORK_SHUFFLE, 196, 272, 1, KARAT_INT8, KARAT_INT8, .groups = 4},
};

/* The pools of the MLPerf Tiny models, and the adds that the row above does not cover. */
static const stream_work layers[] = {
    {"add int8", WORK_ADD, 8, 8, 64, .from = KARAT_INT8, .to = KARAT_INT8},
    {"avg_pool2d int8", WORK_AVG_POOL, 1, 125, 64, .from = KARAT_INT8, .to = KARAT_INT8},
    {"avg_pool2d int8", WORK_AVG_POOL, 1, 64, 64, .from = KARAT_INT8, .to = KARAT_INT8},
    {"avg_pool2d int8", WORK_AVG_POOL, 1, 9, 256, .from = KARAT_INT8, .to = KARAT_INT8},
};

enum { BEYOND_CACHE = 96 << 20 };

static stream_work enlarged(stream_work work) {
    const size_t widest = KARAT_MAX(karat_dtype_bits(work.from), karat_dtype_bits(work.to)) / 8;
    *(work.outer > 1 ? &work.outer : &work.middle) *=
        BEYOND_CACHE / (work.outer * work.middle * work.inner * widest);
    return work;
}

void bench_streams(void) {
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        stream_race("streams/cache", rows[i], false);
    }
    for (size_t i = 0; i < sizeof layers / sizeof *layers; i++) {
        stream_race("streams/cache", layers[i], false);
    }
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        stream_race("streams/memory", enlarged(rows[i]), true);
    }
}
