/* The kernels of the reductions: sum and mean, the extrema, and their places. */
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

typedef struct karat_sum_constants {
    karat_codecs codecs;
    karat_reduction_walk walk;
    karat_column_plan columns;
    karat_ending ending;
    size_t threads;
    size_t thread_scratch;
    /* 0, or threads share each sum in pieces of so many terms, each a whole branch of its tree. */
    size_t piece;
    bool few_rows; /* x is float32, and a column has at most KARAT_FEW_ROWS */
} karat_sum_constants;

/* The first two are for sums that are each one run of float32. */
karat_kernel karat_sum_rows_f32_portable, karat_sum_rows_real_portable;
karat_kernel karat_sum_columns_f32_portable, karat_sum_columns_real_portable;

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

typedef struct karat_extrema_constants {
    karat_reduction_walk walk;
    uint64_t start;          /* the bits that reduce_max and reduce_min start from */
    karat_dtype dtype;       /* of x */
    karat_dtype index_dtype; /* of y, for arg_max and arg_min */
    uint8_t element_bytes;
    bool lowest;
} karat_extrema_constants;

karat_kernel karat_extremum_s8_portable;
karat_kernel karat_extremum_f32_portable;
karat_kernel karat_extremum_any_portable;

/* Their walk has no repeats, and its kept axes are dense. */
karat_kernel karat_arg_s8_portable;
karat_kernel karat_arg_f32_portable;
karat_kernel karat_arg_any_portable;

#endif
