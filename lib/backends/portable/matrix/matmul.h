/* batch_matmul. */
#ifndef KARAT_PORTABLE_MATRIX_MATMUL_H
#define KARAT_PORTABLE_MATRIX_MATMUL_H

#include "backends/portable/matrix/loops.h"
#include "backends/portable/matrix/rescaler.h"
#include "core/kernel.h"
#include <karat/plan.h>

enum { KARAT_BATCH_AXES = KARAT_MAX_RANK - 2 };

/* In elements. A line is one of a's rows, or one of b's columns. */
typedef struct karat_matmul_operand {
    size_t batch_steps[KARAT_BATCH_AXES]; /* 0 where it is broadcast */
    size_t line_step;
    size_t depth_step;
    int32_t zero_point;
} karat_matmul_operand;

typedef struct karat_matmul_constants {
    size_t batch_sizes[KARAT_BATCH_AXES];
    size_t batches;
    size_t rows;
    size_t columns;
    size_t depth;
    karat_matmul_operand a;
    karat_matmul_operand b;
    karat_rescaler narrow; /* for int8 */
    karat_multiplier wide; /* for int16 */
    int32_t y_zero_point;
    karat_isa isa;
} karat_matmul_constants;

static inline size_t karat_matmul_offset(const karat_matmul_constants *product,
                                         const karat_matmul_operand *operand, size_t batch) {
    size_t offset = 0;
    for (size_t axis = KARAT_BATCH_AXES; batch > 0 && axis-- > 0;) {
        offset += batch % product->batch_sizes[axis] * operand->batch_steps[axis];
        batch /= product->batch_sizes[axis];
    }
    return offset;
}

/* Stores a row of a times some columns of b, all with their terms side by side. */
typedef void karat_matmul_row(const karat_matmul_constants *product, const karat_matrix *columns,
                              const void *row, void *y);

/* Scratch holds a row of a, then KARAT_MATRIX_ROWS columns of b, where their terms lie apart. */
void karat_matmul_run(const karat_matmul_constants *product, const void *const *inputs, void *y,
                      void *scratch, size_t bytes, karat_matmul_row *multiply);

void karat_matmul_row_s8(const karat_matmul_constants *product, const karat_matrix *columns,
                         const int8_t *row, int8_t *y, karat_matrix_s8_loop *loop);

KARAT_INLINE void karat_matmul_row_s16(const karat_matmul_constants *product,
                                       const karat_matrix *columns, const int16_t *row, int16_t *y,
                                       karat_dot_s16_loop *dot) {
    for (size_t i = 0; i < columns->rows; i++) {
        const int16_t *column = (const int16_t *)columns->data + i * columns->stride;
        const int32_t scaled = karat_scale_wide(dot(row, column, columns->depth), product->wide);
        y[i] = (int16_t)karat_saturate_s16(scaled);
    }
}

karat_kernel karat_matmul_f32_portable, karat_matmul_s8_portable, karat_matmul_s16_portable;

#endif
