/* The kernels of gather, gather_nd, mirror_pad and update_slice. */
#ifndef KARAT_PORTABLE_INDEXING_INDEXING_H
#define KARAT_PORTABLE_INDEXING_INDEXING_H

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

/* mirror_pad and update_slice both put a tensor inside a larger y. */
typedef struct karat_inset_axis {
    size_t size;   /* of the inner tensor */
    size_t margin; /* y's size less that */
    size_t before; /* mirror_pad: the part of the margin that comes first */
    size_t stride; /* in y, in bytes */
} karat_inset_axis;

typedef struct karat_inset_constants {
    size_t rank; /* without the last axes that have no margin */
    karat_inset_axis axes[KARAT_MAX_RANK];
    size_t output_bytes;
    bool skips_edge;   /* mirror_pad: reflect */
    bool wide_indices; /* update_slice: start is int64 */
} karat_inset_constants;

karat_kernel karat_mirror_pad_portable;
karat_kernel karat_update_slice_portable;

/* Blocks of `from` that are put one after the other: block indices[i], for i below `count`. */
typedef struct karat_take_list {
    const int32_t *indices;
    size_t count;
    size_t block_bytes;
} karat_take_list;

/* The nearest resize is made of this too. Returns the end of what it wrote. */
uint8_t *karat_take(const karat_take_list *list, const uint8_t *from, uint8_t *to);

KARAT_INLINE int64_t karat_load_index(bool wide, const void *indices, size_t i) {
    return wide ? ((const int64_t *)indices)[i] : ((const int32_t *)indices)[i];
}

#endif
