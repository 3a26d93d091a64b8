/* The one order in which floats are added (docs/summation.md). */
#ifndef KARAT_PORTABLE_REDUCE_TREE_H
#define KARAT_PORTABLE_REDUCE_TREE_H

#include "core/config.h"
#include <karat/api.h>

enum { KARAT_SUM_LANES = 32, KARAT_SUM_BLOCK = 512 };

/* Term i of a block. */
KARAT_INLINE void karat_add_to_lane(float *lanes, size_t i, float term) {
    lanes[i % KARAT_SUM_LANES] = i < KARAT_SUM_LANES ? term : lanes[i % KARAT_SUM_LANES] + term;
}

/* Folds the first `live` lanes, at least one, in halves. */
KARAT_INLINE float karat_fold_lanes(float *lanes, size_t live) {
    for (size_t half = KARAT_SUM_LANES / 2; half > 0; half /= 2) {
        for (; live > half; live--) {
            lanes[live - 1 - half] += lanes[live - 1];
        }
    }
    return lanes[0];
}

/* Adds the sums of blocks in pairs, then pairs of pairs, as a binary counter carries. */
typedef struct karat_pairwise {
    size_t count;
    size_t depth;
    float pending[sizeof(size_t) * 8];
} karat_pairwise;

KARAT_INLINE void karat_pairwise_start(karat_pairwise *pairwise) {
    pairwise->count = 0;
    pairwise->depth = 0;
}

KARAT_INLINE void karat_pairwise_add(karat_pairwise *pairwise, float sum) {
    for (size_t carries = pairwise->count++; (carries & 1) != 0 && pairwise->depth > 0;
         carries >>= 1) {
        sum += pairwise->pending[--pairwise->depth];
    }
    pairwise->pending[pairwise->depth++] = sum;
}

/* Never -0, so kernels may take a missing term as +0. */
KARAT_INLINE float karat_pairwise_total(const karat_pairwise *pairwise) {
    float total = 0.0F;
    for (size_t depth = pairwise->depth; depth > 0; depth--) {
        total += pairwise->pending[depth - 1];
    }
    return total;
}

#endif
