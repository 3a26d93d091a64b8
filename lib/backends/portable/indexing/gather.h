/* gather and gather_nd. */
#ifndef KARAT_PORTABLE_INDEXING_GATHER_H
#define KARAT_PORTABLE_INDEXING_GATHER_H

#include "core/kernel.h"
#include <karat/tensor.h>

/* x is [batches, repeats, sizes..., block], indices [batches, count, depth], and y
 * [batches, repeats, count, block]. */
typedef struct karat_gather_constants {
    size_t batches;
    size_t repeats;
    size_t count;
    size_t depth;
    size_t sizes[KARAT_MAX_RANK];
    size_t block_bytes;
    size_t table_bytes; /* of [sizes..., block] */
    bool wide_indices;  /* int64 */
} karat_gather_constants;

karat_kernel karat_gather_portable;
karat_guard karat_gather_accepts;

KARAT_INLINE int64_t karat_load_index(bool wide, const void *indices, size_t i) {
    return wide ? ((const int64_t *)indices)[i] : ((const int32_t *)indices)[i];
}

#endif
