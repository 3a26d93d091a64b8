/* mirror_pad and update_slice, which both put a tensor inside a larger y. */
#ifndef KARAT_PORTABLE_INDEXING_INSET_H
#define KARAT_PORTABLE_INDEXING_INSET_H

#include "core/kernel.h"
#include <karat/tensor.h>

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

#endif
