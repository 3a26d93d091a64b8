/* The inner loops of float sums and pools. */
#ifndef KARAT_PORTABLE_REDUCE_ROWS_H
#define KARAT_PORTABLE_REDUCE_ROWS_H

#include "core/activation.h"

/* `count` rows, at least one, of `width` elements that start `stride` elements apart. */
typedef struct karat_rows {
    const void *data;
    size_t stride;
    size_t count;
    size_t width;
} karat_rows;

/* Combines the rows in order into `to`, starting from its contents if `onto` is set. */
typedef void karat_fold_loop(float *to, bool onto, const karat_rows *rows);
karat_fold_loop karat_add_rows;
karat_fold_loop karat_max_rows;

/* The sum of each row, in the order of tree.h. */
typedef void karat_row_sum_loop(float *sums, const karat_rows *rows);
karat_row_sum_loop karat_sum_each_row;

#define KARAT_FEW_ROWS_ON(host) ((host) ? 128U : 32U)
enum { KARAT_FEW_ROWS = KARAT_FEW_ROWS_ON(KARAT_HOSTED) };

/* From 1 to KARAT_FEW_ROWS rows that start anywhere. */
typedef struct karat_few_rows {
    const float *data;
    const size_t *offsets;
    size_t count;
    size_t width;
    const float *next; /* NULL, or count * width floats to fetch into the cache meanwhile */
} karat_few_rows;

/* The sum of each column, in the order of tree.h, but that it may be -0. */
typedef void karat_column_sum_loop(float *sums, const karat_few_rows *rows);
karat_column_sum_loop karat_sum_few_rows;

typedef struct karat_ending {
    float start; /* +0 for a sum; -0 changes nothing */
    float divisor;
    karat_real_range range;
} karat_ending;

/* y = clamp((x + start) / divisor). y may be x. */
typedef void karat_ending_loop(const karat_ending *ending, const float *x, float *y, size_t n);
karat_ending_loop karat_end_sums;

/* Adds rows of int8, uint8 or int16 onto `to`, wrapping. */
typedef void karat_fixed_fold_loop(uint32_t *to, karat_dtype dtype, const karat_rows *rows);
karat_fixed_fold_loop karat_add_fixed_rows;

#endif
