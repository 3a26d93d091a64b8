/* What the fixed-point SVDFs of all backends share. */
#include "backends/portable/recurrent/svdf.h"

static KARAT_NOINLINE void store_all(const karat_svdf_ending *how, uint32_t *sums, size_t count) {
    const karat_svdf_ending ending = *how;
    for (uint32_t *const end = sums + count; sums != end; sums++) {
        const int32_t value = karat_rescale(&ending.by, (int32_t)*sums) + ending.zero_point;
        *sums = (uint32_t)KARAT_CLAMP(value, ending.range.low, ending.range.high);
    }
}

/* A unit's filters may lie in more than one block. */
typedef struct unit_sum {
    uint32_t sum;
    size_t filters;
} unit_sum;

/* Leaves the sums of the units that end in this block at its start, and returns how many. */
KARAT_INLINE size_t add_ranks(size_t rank, uint32_t *values, size_t count, unit_sum *open) {
    size_t units = 0;
    for (size_t i = 0; i < count; i++) {
        open->sum += values[i];
        if (++open->filters == rank) {
            values[units++] = open->sum;
            *open = (unit_sum){0, 0};
        }
    }
    return units;
}

void karat_svdf_run(const karat_svdf_constants *svdf, const int8_t *x, void *const *outputs,
                    void *scratch, karat_svdf_features *find_features, karat_svdf_slide *slide) {
    const karat_svdf_sizes *const sizes = &svdf->sizes;
    const size_t memory_bytes = sizes->memory * (svdf->time_s16 != NULL ? 2 : 1);
    uint32_t *const values = scratch;
    int8_t *y = outputs[0];
    uint8_t *memory = outputs[1];
    for (size_t batch = 0; batch < sizes->batches; batch++) {
        const int32_t *bias = svdf->bias;
        unit_sum open = {0, 0};
        for (size_t first = 0; first < sizes->filters; first += KARAT_MATRIX_ROWS) {
            const size_t count = KARAT_MIN(sizes->filters - first, (size_t)KARAT_MATRIX_ROWS);
            find_features(svdf, x + batch * sizes->features, first, count, values);
            store_all(&svdf->state, values, count);
            slide(svdf, memory, first, count, values);
            memory += count * memory_bytes;
            const size_t units =
                sizes->rank == 1 ? count : add_ranks(sizes->rank, values, count, &open);
            for (size_t i = 0; bias != NULL && i < units; i++) {
                values[i] += (uint32_t)*bias++;
            }
            store_all(&svdf->y, values, units);
            for (size_t i = 0; i < units; i++) {
                *y++ = (int8_t)values[i];
            }
        }
    }
}
