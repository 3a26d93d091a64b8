#include "backends/portable/recurrent/svdf.h"
#include "backends/vector/loops.h"

static void find_features(const karat_svdf_constants *svdf, const int8_t *x, size_t first,
                          size_t count, uint32_t *sums) {
    karat_svdf_features_by(svdf, x, first, count, sums,
                           KARAT_VECTOR_OR(svdf->isa, matrix_times_s8, karat_matrix_times_s8));
}

static uint32_t slide_one(const karat_svdf_constants *svdf, size_t filter, void *memory,
                          int32_t newest) {
    const size_t length = svdf->sizes.memory;
    const int32_t zero_point = svdf->state.zero_point;
    uint32_t sum = 0;
    if (svdf->time_s16 != NULL) {
        const int16_t *const weights = svdf->time_s16 + filter * length;
        for (size_t k = length; k-- > 0;) {
            const int32_t value = newest;
            newest = ((int16_t *)memory)[k];
            ((int16_t *)memory)[k] = (int16_t)value;
            sum += (uint32_t)weights[k] * (uint32_t)(value - zero_point);
        }
        return sum;
    }
    const int8_t *const weights = svdf->time_s8 + filter * length;
    for (size_t k = length; k-- > 0;) {
        const int32_t value = newest;
        newest = ((int8_t *)memory)[k];
        ((int8_t *)memory)[k] = (int8_t)value;
        sum += (uint32_t)(weights[k] * (value - zero_point));
    }
    return sum;
}

static void slide(const karat_svdf_constants *svdf, void *memory, size_t first, size_t count,
                  uint32_t *values) {
    const size_t bytes = svdf->sizes.memory * (svdf->time_s16 != NULL ? 2 : 1);
    for (size_t i = 0; i < count; i++) {
        values[i] = slide_one(svdf, first + i, karat_at(memory, i * bytes), (int32_t)values[i]);
    }
}

void karat_svdf_s8_portable(const void *constants, const void *const *inputs, void *const *outputs,
                            void *scratch) {
    karat_svdf_run(constants, inputs[0], outputs, scratch, find_features, slide);
}
