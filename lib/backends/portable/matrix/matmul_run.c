/* What the fixed-point batch matmuls of all backends share. */
#include "backends/portable/matrix/matmul.h"

static karat_matrix lines_of(const karat_matmul_operand *operand, const uint8_t *first,
                             size_t lines, size_t depth, size_t bytes, uint8_t *room) {
    const size_t step = operand->depth_step;
    if (step == 1) {
        return (karat_matrix){first, operand->line_step, depth, lines};
    }
    for (size_t line = 0; line < lines; line++) {
        const uint8_t *const from = first + line * operand->line_step * bytes;
        for (size_t k = 0; k < depth && bytes == 1; k++) {
            room[line * depth + k] = from[k * step];
        }
        for (size_t k = 0; k < depth && bytes == 2; k++) {
            ((int16_t *)room)[line * depth + k] = ((const int16_t *)from)[k * step];
        }
    }
    return (karat_matrix){room, depth, depth, lines};
}

void karat_matmul_run(const karat_matmul_constants *product, const void *const *inputs, void *y,
                      void *scratch, size_t bytes, karat_matmul_row *multiply) {
    const size_t depth = product->depth;
    uint8_t *const b_room =
        product->a.depth_step == 1 ? scratch : (uint8_t *)scratch + depth * bytes;
    for (size_t batch = 0; batch < product->batches; batch++) {
        const uint8_t *const a =
            (const uint8_t *)inputs[0] + karat_matmul_offset(product, &product->a, batch) * bytes;
        const uint8_t *const b =
            (const uint8_t *)inputs[1] + karat_matmul_offset(product, &product->b, batch) * bytes;
        for (size_t first = 0; first < product->columns; first += KARAT_MATRIX_ROWS) {
            const size_t count = KARAT_MIN(product->columns - first, (size_t)KARAT_MATRIX_ROWS);
            const karat_matrix columns = lines_of(
                &product->b, b + first * product->b.line_step * bytes, count, depth, bytes, b_room);
            for (size_t i = 0; i < product->rows; i++) {
                const karat_matrix row = lines_of(&product->a, a + i * product->a.line_step * bytes,
                                                  1, depth, bytes, scratch);
                const size_t at = (batch * product->rows + i) * product->columns + first;
                multiply(product, &columns, row.data, (uint8_t *)y + at * bytes);
            }
        }
    }
}

void karat_matmul_row_s8(const karat_matmul_constants *product, const karat_matrix *columns,
                         const int8_t *row, int8_t *y, karat_matrix_s8_loop *loop) {
    uint32_t row_sum = 0;
    for (size_t k = 0; product->b.zero_point != 0 && k < columns->depth; k++) {
        row_sum += (uint32_t)(row[k] - product->a.zero_point);
    }
    uint32_t sums[KARAT_MATRIX_ROWS];
    for (size_t i = 0; i < columns->rows; i++) {
        sums[i] = row_sum * (uint32_t)-product->b.zero_point;
    }
    loop(columns, row, -product->a.zero_point, sums, sums);
    const karat_rescaler by = product->narrow;
    const int32_t zero_point = product->y_zero_point;
    for (size_t i = 0, count = columns->rows; i < count; i++) {
        const int32_t value = karat_rescale(&by, (int32_t)sums[i]) + zero_point;
        y[i] = (int8_t)karat_saturate_s8(value);
    }
}
