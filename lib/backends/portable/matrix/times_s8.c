#include "backends/portable/matrix/loops.h"

/* Two rows share each load of x, which a core with eight registers still has room for. */
void karat_matrix_times_s8(const karat_matrix *matrix, const int8_t *x, int32_t offset,
                           const uint32_t *start, uint32_t *sums) {
    for (size_t i = 0; i < matrix->rows; i += 2) {
        const size_t next = i + 1 < matrix->rows ? i + 1 : i;
        const int8_t *const upper = (const int8_t *)matrix->data + i * matrix->stride;
        const int8_t *const lower = (const int8_t *)matrix->data + next * matrix->stride;
        uint32_t first = start[i];
        uint32_t second = start[next];
        for (size_t k = matrix->depth; k-- > 0;) {
            const int32_t value = x[k] + offset;
            first += (uint32_t)(upper[k] * value);
            second += (uint32_t)(lower[k] * value);
        }
        sums[i] = first;
        sums[next] = second;
    }
}
