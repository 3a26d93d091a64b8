/* The public array calls: they choose a loop and share a long array among threads. */
#include "core/config.h"
#include "core/parallel.h"
#include "math/loops.h"
#include <karat/math.h>

/* Elements that take long enough to be worth waking a thread for. */
enum { SHORT_GRAIN = 32768, LONG_GRAIN = 8192, POLYGAMMA_GRAIN = 4096 };

/* Threads take whole blocks, so that only the last has a tail. */
enum { BLOCK = 64 };

/* One of the three loops is set. */
typedef struct job {
    karat_unary_f32_loop *unary;
    karat_binary_f32_loop *binary;
    karat_polygamma_loop *polygamma;
    int32_t order;
    const float *a, *b;
    float *y;
    size_t n;
} job;

KARAT_INLINE void run_part(const job *work, size_t first, size_t n) {
    if (work->unary != NULL) {
        work->unary(work->a + first, work->y + first, n);
    } else if (work->binary != NULL) {
        work->binary(work->a + first, work->b + first, work->y + first, n);
    } else if (work->polygamma != NULL) {
        work->polygamma(work->order, work->a + first, work->y + first, n);
    }
}

static void run_blocks(const void *context, size_t begin, size_t end, size_t thread) {
    (void)thread;
    const job *work = context;
    const size_t stop = end * BLOCK < work->n ? end * BLOCK : work->n;
    run_part(work, begin * BLOCK, stop - begin * BLOCK);
}

KARAT_INLINE void run(job work, size_t grain) {
    if (work.a == NULL || work.y == NULL || (work.binary != NULL && work.b == NULL)) {
        return;
    }
    if (KARAT_HOSTED && work.n >= 2 * grain) {
        const job shared = work;
        karat_parallel_for(karat_threads_for(karat_default_threads(), work.n, grain),
                           (work.n + BLOCK - 1) / BLOCK, run_blocks, &shared);
    } else {
        run_part(&work, 0, work.n);
    }
}

static void run_unary(karat_unary_f32_loop *loop, const float *x, float *y, size_t n,
                      size_t grain) {
    run((job){.unary = loop, .a = x, .y = y, .n = n}, grain);
}

void karat_exp_f32(const float *x, float *y, size_t n) {
    run_unary(karat_exp_loop_for(karat_best_isa()), x, y, n, SHORT_GRAIN);
}

void karat_log_f32(const float *x, float *y, size_t n) {
    run_unary(karat_log_loop_for(karat_best_isa()), x, y, n, SHORT_GRAIN);
}

void karat_tanh_f32(const float *x, float *y, size_t n) {
    run_unary(karat_tanh_loop_for(karat_best_isa()), x, y, n, SHORT_GRAIN);
}

void karat_sigmoid_f32(const float *x, float *y, size_t n) {
    run_unary(karat_sigmoid_loop_for(karat_best_isa()), x, y, n, SHORT_GRAIN);
}

void karat_lgamma_f32(const float *x, float *y, size_t n) {
    run_unary(karat_lgamma_loop_for(karat_best_isa()), x, y, n, LONG_GRAIN);
}

void karat_digamma_f32(const float *x, float *y, size_t n) {
    run_unary(karat_digamma_loop_for(karat_best_isa()), x, y, n, LONG_GRAIN);
}

void karat_pow_f32(const float *a, const float *b, float *y, size_t n) {
    karat_binary_f32_loop *loop = karat_pow_loop_for(karat_best_isa());
    run((job){.binary = loop, .a = a, .b = b, .y = y, .n = n}, LONG_GRAIN);
}

karat_status karat_polygamma_f32(int32_t order, const float *x, float *y, size_t n) {
    if (order < 0 || order > KARAT_MAX_POLYGAMMA_ORDER) {
        return KARAT_ERROR_PARAMETER;
    }
    if (n > 0 && (x == NULL || y == NULL)) {
        return KARAT_ERROR_NULL;
    }
    karat_polygamma_loop *loop = karat_polygamma_loop_for(karat_best_isa());
    run((job){.polygamma = loop, .order = order, .a = x, .y = y, .n = n}, POLYGAMMA_GRAIN);
    return KARAT_OK;
}
