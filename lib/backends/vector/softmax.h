/* The vector loop of the real softmax and log_softmax. */
#ifndef KARAT_VECTOR_SOFTMAX_H
#define KARAT_VECTOR_SOFTMAX_H

#include "backends/portable/softmax/exponential.h"
#include "backends/portable/softmax/real.h"
#include "backends/vector/rows.h"

/* The maximum of x times `sign`, which is 1 or -1. */
KARAT_INLINE float signed_maximum(float sign, const float *x, size_t n) {
    if (n < LANES) {
        return vf32_fold_max(vf32_load_some(x, n) * sign);
    }
    const vf32 last = vf32_load(x + n - LANES) * sign;
    vf32 highest[4] = {last, last, last, last};
    size_t i = 0;
    for (; i + GROUP <= n; i += GROUP) {
        UNROLLED for (size_t k = 0; k < 4; k++) {
            highest[k] = vf32_raise_to(vf32_load(x + i + k * LANES) * sign, highest[k]);
        }
    }
    for (; i + LANES < n; i += LANES) {
        highest[0] = vf32_raise_to(vf32_load(x + i) * sign, highest[0]);
    }
    return vf32_fold_max(vf32_raise_to(vf32_raise_to(highest[0], highest[1]),
                                       vf32_raise_to(highest[2], highest[3])));
}

typedef struct softmax_pass {
    float beta;
    float pivot;
    bool stores;
    vf32 tail; /* the weights past the last whole vector, which are not stored */
} softmax_pass;

KARAT_INLINE vf32 weigh_vector(const softmax_pass *pass, const float *x, float *y) {
    const vf32 weights = softmax_weight((vf32_load(x) - pass->pivot) * pass->beta);
    if (pass->stores) {
        vf32_store(y, weights);
    }
    return weights;
}

KARAT_INLINE float weigh_block(const softmax_pass *pass, const float *x, float *y, size_t n) {
    sum_lanes lanes = {0};
    size_t i = 0;
    for (; i + KARAT_SUM_LANES <= n; i += KARAT_SUM_LANES) {
        UNROLLED for (size_t k = 0; k < SUM_VECTORS; k++) {
            lanes.part[k] += weigh_vector(pass, x + i + k * LANES, y + i + k * LANES);
        }
    }
    UNROLLED for (size_t k = 0; k < SUM_VECTORS; k++, i += LANES) {
        if (i + LANES <= n) {
            lanes.part[k] += weigh_vector(pass, x + i, y + i);
        } else if (i < n) {
            lanes.part[k] += pass->tail;
        }
    }
    return fold_sum_lanes(lanes);
}

KARAT_INLINE float weigh_row(softmax_pass *pass, const float *x, float *y, size_t n) {
    const size_t spare = n % LANES;
    if (spare > 0) {
        const vf32 last = vf32_load_first(x + n - spare, spare);
        const vs32 live = vs32_first_lanes(spare);
        pass->tail = (vf32)(live & (vs32)softmax_weight((vf32)(live & (vs32)(last - pass->pivot)) *
                                                        pass->beta));
    }
    if (n <= KARAT_SUM_BLOCK) {
        return weigh_block(pass, x, y, n);
    }
    karat_pairwise pairwise;
    karat_pairwise_start(&pairwise);
    for (size_t i = 0; i < n; i += KARAT_SUM_BLOCK) {
        karat_pairwise_add(
            &pairwise, weigh_block(pass, x + i, y + i, KARAT_MIN(n - i, (size_t)KARAT_SUM_BLOCK)));
    }
    return karat_pairwise_total(&pairwise);
}

KARAT_INLINE void softmax_with(float beta, const float *x, float *y, size_t n) {
    softmax_pass pass = {
        .beta = beta,
        .pivot = beta < 0 ? -signed_maximum(-1.0F, x, n) : signed_maximum(1.0F, x, n),
        .stores = true,
    };
    const float share = 1.0F / weigh_row(&pass, x, y, n);
    const size_t whole = n / LANES * LANES;
    _Pragma("GCC unroll 4") for (size_t i = 0; i < whole; i += LANES) {
        vf32_store(y + i, vf32_load(y + i) * share);
    }
    vf32_store_few(y + whole, pass.tail * share, n % LANES);
}

static void log_softmax_row(const karat_softmax_row_params *params, const float *x, float *y,
                            size_t n) {
    softmax_pass pass = {.beta = 1.0F, .pivot = signed_maximum(1.0F, x, n)};
    const float log = karat_log_of_weights(params, weigh_row(&pass, x, y, n));
    for (size_t i = 0; i < n; i += LANES) {
        const size_t lanes = KARAT_MIN(n - i, LANES);
        store_floats(y + i, (load_floats(x + i, lanes) - pass.pivot) - log, lanes);
    }
}

static void softmax_row(const karat_softmax_row_params *params, const float *x, float *y,
                        size_t n) {
    if (params->log != NULL) {
        log_softmax_row(params, x, y, n);
    } else if (params->beta == 1.0F) {
        softmax_with(1.0F, x, y, n);
    } else {
        softmax_with(params->beta, x, y, n);
    }
}

#endif
