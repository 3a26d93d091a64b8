/* What the fixed-point SVDFs of all backends share. */
#include "backends/portable/recurrent/svdf.h"

KARAT_INLINE int32_t stored(const karat_svdf_ending *ending, uint32_t sum) {
    const int32_t value = karat_rescale(&ending->by, (int32_t)sum) + ending->zero_point;
    return KARAT_CLAMP(value, ending->range.low, ending->range.high);
}

void karat_svdf_run(const karat_svdf_constants *svdf, const int8_t *x, void *const *outputs,
                    void *scratch, karat_svdf_features *find_features, karat_svdf_slide *slide) {
    const karat_svdf_sizes *const sizes = &svdf->sizes;
    const size_t memory_bytes = sizes->memory * (svdf->time_s16 != NULL ? 2 : 1);
    uint32_t *const features = scratch;
    int8_t *y = outputs[0];
    uint8_t *memory = outputs[1];
    for (size_t batch = 0; batch < sizes->batches; batch++) {
        for (size_t unit = 0, filter = 0; filter < sizes->filters; unit++) {
            uint32_t sum = svdf->bias != NULL ? (uint32_t)svdf->bias[unit] : 0;
            for (const size_t end = filter + sizes->rank; filter < end; filter++) {
                if (filter % KARAT_MATRIX_ROWS == 0) {
                    find_features(svdf, x + batch * sizes->features, filter,
                                  KARAT_MIN(sizes->filters - filter, (size_t)KARAT_MATRIX_ROWS),
                                  features);
                }
                sum += slide(svdf, filter, memory,
                             stored(&svdf->state, features[filter % KARAT_MATRIX_ROWS]));
                memory += memory_bytes;
            }
            *y++ = (int8_t)stored(&svdf->y, sum);
        }
    }
}
