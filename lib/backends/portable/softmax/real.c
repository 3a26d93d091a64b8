#define KARAT_ONE_LANE
#include "backends/portable/softmax/real.h"

#include "backends/portable/reduce/tree.h"
#include "backends/portable/softmax/exponential.h"
#include "backends/vector/loops.h"
#include <karat/base.h>

/* The element that beta makes largest. It may miss a NaN, which reaches the sum regardless. */
static float find_pivot(float beta, const float *x, size_t n) {
    float pivot = x[0];
    for (size_t i = 1; i < n; i++) {
        pivot = beta < 0 ? KARAT_MIN(pivot, x[i]) : KARAT_MAX(pivot, x[i]);
    }
    return pivot;
}

/* Returns the sum of the weights, and stores them unless `weights` is NULL. */
static float weigh(float beta, float pivot, const float *x, float *weights, size_t n) {
    karat_pairwise pairwise;
    karat_pairwise_start(&pairwise);
    for (size_t block = 0; block < n; block += KARAT_SUM_BLOCK) {
        const size_t count = KARAT_MIN(n - block, (size_t)KARAT_SUM_BLOCK);
        const size_t live = KARAT_MIN(count, (size_t)KARAT_SUM_LANES);
        float lanes[KARAT_SUM_LANES];
        for (size_t i = 0; i < count; i++) {
            const float weight = softmax_weight((x[block + i] - pivot) * beta);
            karat_add_to_lane(lanes, i, weight);
            if (weights != NULL) {
                weights[block + i] = weight;
            }
        }
        karat_pairwise_add(&pairwise, karat_fold_lanes(lanes, live));
    }
    return karat_pairwise_total(&pairwise);
}

static void softmax_row(const karat_softmax_row_params *params, const float *x, float *y,
                        size_t n) {
    const float pivot = find_pivot(params->beta, x, n);
    const float total = weigh(params->beta, pivot, x, params->log == NULL ? y : NULL, n);
    if (params->log == NULL) {
        const float share = 1.0F / total;
        for (size_t i = 0; i < n; i++) {
            y[i] *= share;
        }
        return;
    }
    const float log = karat_log_of_weights(params, total);
    for (size_t i = 0; i < n; i++) {
        y[i] = (x[i] - pivot) - log;
    }
}

static void do_rows(const karat_real_call *call, size_t begin, size_t end, size_t thread,
                    karat_unary_f32_loop *log) {
    const karat_softmax_constants *const softmax = call->constants;
    const karat_softmax_row_params params = {softmax->beta, log};
    karat_softmax_loop *const row =
        KARAT_VECTOR_OR(softmax->codecs.x.isa, softmax_row, softmax_row);
    const size_t n = softmax->rows.length;
    float *const buffer =
        call->ends.write == NULL ? NULL : karat_at(call->scratch, thread * softmax->thread_scratch);
    for (size_t first = begin * n; first < end * n; first += n) {
        float *const y = karat_real_output(&call->ends, call->y, first, buffer);
        row(&params, karat_real_input(&call->ends, call->x, first, y, n), y, n);
        karat_real_commit(&call->ends, y, call->y, first, n);
    }
}

static void softmax_rows(const void *call, size_t begin, size_t end, size_t thread) {
    do_rows(call, begin, end, thread, NULL);
}

static void log_softmax_rows(const void *context, size_t begin, size_t end, size_t thread) {
    const karat_real_call *const call = context;
    do_rows(call, begin, end, thread, karat_log_loop_for(call->ends.codecs->x.isa));
}

static void run(const karat_real_call *call, karat_task *task) {
    const karat_softmax_constants *const softmax = call->constants;
    karat_parallel_for(softmax->rows.threads, softmax->rows.count, task, call);
}

KARAT_REAL_KERNEL(karat_softmax_f32_portable, karat_f32_ends, run, softmax_rows)
KARAT_REAL_KERNEL(karat_softmax_real_portable, karat_any_ends, run, softmax_rows)
KARAT_REAL_KERNEL(karat_log_softmax_real_portable, karat_any_ends, run, log_softmax_rows)
