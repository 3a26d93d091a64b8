/* A matrix times a vector: the inner loops of LSTM, SVDF and batch matmul. */
#ifndef KARAT_PORTABLE_MATRIX_LOOPS_H
#define KARAT_PORTABLE_MATRIX_LOOPS_H

#include "core/config.h"
#include <karat/api.h>

/* Callers take so many rows at a time. */
enum { KARAT_MATRIX_ROWS = 32 };

typedef struct karat_matrix {
    const void *data;
    size_t stride; /* from one row to the next */
    size_t depth;
    size_t rows;
} karat_matrix;

/* Of an int8 matrix: sums[i] = start[i] + row i times (x + offset), wrapping. */
typedef void karat_matrix_s8_loop(const karat_matrix *matrix, const int8_t *x, int32_t offset,
                                  const uint32_t *start, uint32_t *sums);
typedef void karat_matrix_s16_loop(const karat_matrix *matrix, const int16_t *x,
                                   const uint32_t *start, uint32_t *sums);

/* Goes on with each sum's chain of fused multiply-adds. Terms lie `step` and `x_step` apart. */
typedef void karat_matrix_f32_loop(const karat_matrix *matrix, size_t step, const float *x,
                                   size_t x_step, float *sums);

typedef int64_t karat_dot_s16_loop(const int16_t *a, const int16_t *b, size_t n);

karat_matrix_s8_loop karat_matrix_times_s8;
karat_matrix_s16_loop karat_matrix_times_s16;
karat_matrix_f32_loop karat_matrix_times_f32;

#endif
