#define KARAT_ONE_LANE
#include "backends/portable/softmax/real.h"

#include "backends/portable/reduce/tree.h"
#include "backends/portable/softmax/exponential.h"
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
    karat_tally tally;
    karat_tally_start(&tally);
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
        karat_tally_add(&tally, karat_fold_lanes(lanes, live));
    }
    return karat_tally_total(&tally);
}

void karat_softmax_row(const karat_softmax_row_params *params, const float *x, float *y, size_t n) {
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
