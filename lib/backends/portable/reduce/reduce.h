/* The kernels of sum and mean, and their planners. */
#ifndef KARAT_PORTABLE_REDUCE_REDUCE_H
#define KARAT_PORTABLE_REDUCE_REDUCE_H

#include "backends/portable/fixed_output.h"
#include "backends/portable/reduce/columns.h"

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

/* How a real sum is divided. Threads share one sum in pieces, each a whole branch of its tree. */
enum {
    KARAT_SUM_ROWS,
    KARAT_SUM_COLUMNS,
    KARAT_SUM_SHORT_COLUMNS,
    KARAT_SUM_SHARED_ROWS,
    KARAT_SUM_SHARED_COLUMNS,
};

typedef struct karat_sum_constants {
    karat_codecs codecs;
    karat_reduction_walk walk;
    karat_column_plan columns;
    karat_ending ending;
    size_t threads;
    size_t thread_scratch;
    size_t piece; /* where threads share one sum: its terms in each part */
    karat_isa isa;
    uint8_t method;
} karat_sum_constants;

karat_kernel karat_sum_f32_portable, karat_sum_real_portable;

typedef struct karat_mean_constants {
    karat_reduction_walk walk;
    karat_fixed_output output; /* scales a sum of differences from x's zero point */
    karat_dtype x_dtype;
    karat_dtype y_dtype;
    uint32_t start; /* takes the zero point off every term */
    karat_isa isa;
    size_t threads;
} karat_mean_constants;

karat_kernel karat_mean_fixed_portable;
void karat_mean_run(const karat_mean_constants *mean, const void *x, void *y,
                    karat_fixed_fold_loop *add);

/* A checked call. */
typedef struct karat_reduction_call {
    const karat_tensor *x;
    const karat_tensor *y;
    karat_reduction_walk walk;
} karat_reduction_call;

/* The first is for float32 alone, and links no codec. */
karat_status karat_plan_sum_f32(const karat_reduction_call *call, bool mean, karat_setup *setup);
karat_status karat_plan_sum_real(const karat_reduction_call *call, bool mean, karat_setup *setup);

karat_status karat_plan_fixed_sum(const karat_reduction_call *call,
                                  const karat_fixed_output *output, karat_setup *setup);

#endif
