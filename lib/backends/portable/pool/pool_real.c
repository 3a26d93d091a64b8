#include "backends/portable/pool/pool.h"
#include "backends/vector/loops.h"
#include "core/parallel.h"

/* Some channels of one window. */
typedef struct patch {
    size_t first;
    size_t rows;
    size_t columns;
    size_t channels;
} patch;

static float *sum_of(const karat_real_call *call, patch taps, float *scratch) {
    const karat_real_pool_constants *const pool = call->constants;
    const karat_pool_walk *const walk = &pool->walk;
    karat_column_sums sums = {
        .plan = &pool->columns, .ends = &call->ends, .scratch = scratch, .width = taps.channels};
    for (size_t row = 0; row < taps.rows; row++) {
        karat_column_sums_add(&sums, call->x, taps.first + row * walk->width.input * walk->channels,
                              walk->channels, taps.columns);
    }
    return karat_column_sums_end(&sums);
}

static float *sum_of_few(const karat_real_call *call, patch taps, float *sums) {
    const karat_real_pool_constants *const pool = call->constants;
    const size_t channels = pool->walk.channels;
    const size_t row_stride = pool->walk.width.input * channels;
    size_t offsets[KARAT_FEW_ROWS];
    size_t count = 0;
    for (size_t row = 0; row < taps.rows; row++) {
        for (size_t column = 0; column < taps.columns; column++) {
            offsets[count++] = row * row_stride + column * channels;
        }
    }
    KARAT_VECTOR_OR(pool->columns.isa, sum_few_rows, karat_sum_few_rows)
    (sums,
     &(karat_few_rows){(const float *)call->x + taps.first, offsets, count, taps.channels, NULL});
    return sums;
}

static float *maximum_of(const karat_real_call *call, patch taps, float *scratch) {
    const karat_real_pool_constants *const pool = call->constants;
    const size_t channels = pool->walk.channels;
    const size_t at_once = call->ends.read == NULL ? taps.columns : 1;
    float *const maxima = scratch + pool->columns.decoded;
    karat_rows rows = {NULL, channels, at_once, taps.channels};
    for (size_t row = 0; row < taps.rows; row++) {
        for (size_t column = 0; column < taps.columns; column += at_once) {
            const size_t first = taps.first + (row * pool->walk.width.input + column) * channels;
            rows.data = karat_real_input(&call->ends, call->x, first, scratch, taps.channels);
            KARAT_VECTOR_OR(pool->columns.isa, max_rows, karat_max_rows)
            (maxima, row + column > 0, &rows);
        }
    }
    return maxima;
}

KARAT_INLINE void pool_pixels(bool average, const karat_real_call *call, size_t begin, size_t end,
                              size_t thread) {
    const karat_real_pool_constants *const pool = call->constants;
    const size_t channels = pool->walk.channels;
    float *const scratch = karat_at(call->scratch, thread * pool->columns.scratch_bytes);
    karat_pool_cursor at = karat_pool_cursor_at(&pool->walk, begin);
    for (size_t pixel = begin; pixel < end; pixel++) {
        karat_pool_step(&pool->walk, &at);
        const karat_ending ending = {average ? 0.0F : -0.0F,
                                     average ? (float)(at.rows * at.columns) : 1.0F, pool->range};
        for (size_t channel = 0; channel < channels; channel += pool->columns.tile) {
            const patch taps = {at.first + channel, at.rows, at.columns,
                                KARAT_MIN(pool->columns.tile, channels - channel)};
            const size_t first = pixel * channels + channel;
            float *const pooled = !average         ? maximum_of(call, taps, scratch)
                                  : pool->few_taps ? sum_of_few(call, taps, scratch)
                                                   : sum_of(call, taps, scratch);
            float *const results = karat_real_output(&call->ends, call->y, first, pooled);
            KARAT_VECTOR_OR(pool->columns.isa, end_sums, karat_end_sums)
            (&ending, pooled, results, taps.channels);
            karat_real_commit(&call->ends, results, call->y, first, taps.channels);
        }
    }
}

static void max_pixels(const void *call, size_t begin, size_t end, size_t thread) {
    pool_pixels(false, call, begin, end, thread);
}

static void avg_pixels(const void *call, size_t begin, size_t end, size_t thread) {
    pool_pixels(true, call, begin, end, thread);
}

static void run(const karat_real_call *call, karat_task *task) {
    const karat_real_pool_constants *const pool = call->constants;
    karat_parallel_for(pool->threads, pool->walk.pixels, task, call);
}

KARAT_REAL_KERNEL(karat_max_pool_f32_portable, karat_f32_ends, run, max_pixels)
KARAT_REAL_KERNEL(karat_max_pool_real_portable, karat_any_ends, run, max_pixels)
KARAT_REAL_KERNEL(karat_avg_pool_f32_portable, karat_f32_ends, run, avg_pixels)
KARAT_REAL_KERNEL(karat_avg_pool_real_portable, karat_any_ends, run, avg_pixels)
