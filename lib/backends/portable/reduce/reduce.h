/* The drivers of sum and mean. */
#ifndef KARAT_KERNELS_REDUCE_REDUCE_H
#define KARAT_KERNELS_REDUCE_REDUCE_H

#include "backends/portable/fixed_output.h"
#include "backends/portable/real_ends.h"

/* Axes of one kind, innermost first. Kept and reduced ones alternate, so three are enough. */
typedef struct karat_axis_set {
    size_t rank;
    size_t count; /* the product of the sizes */
    size_t sizes[KARAT_MAX_RANK / 2];
    size_t strides[KARAT_MAX_RANK / 2];
} karat_axis_set;

static inline size_t karat_axis_set_offset(const karat_axis_set *axes, size_t index) {
    size_t offset = 0;
    for (size_t axis = 0; axis < axes->rank; axis++) {
        offset += index % axes->sizes[axis] * axes->strides[axis];
        index /= axes->sizes[axis];
    }
    return offset;
}

/* x as dense slabs of [rows, columns]. An output adds one column of one slab per repeat. */
typedef struct karat_reduction_walk {
    karat_axis_set kept;
    karat_axis_set repeats;
    size_t rows;
    size_t columns;
    size_t terms; /* in each output */
} karat_reduction_walk;

/* A checked call. */
typedef struct karat_reduction_call {
    const karat_tensor *x;
    const karat_tensor *y;
    karat_reduction_walk walk;
} karat_reduction_call;

karat_status karat_reduce_real_prepare(const karat_reduction_call *call, bool mean,
                                       const karat_real_ends *ends, karat_setup *setup);

/* `output` scales a sum of differences from x's zero point. */
karat_status karat_reduce_fixed_prepare(const karat_reduction_call *call,
                                        const karat_fixed_output *output, karat_setup *setup);

#endif
