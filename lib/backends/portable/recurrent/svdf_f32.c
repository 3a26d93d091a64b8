#include "backends/portable/recurrent/svdf.h"
#include "backends/vector/loops.h"
#include "core/bytes.h"

static void remember(const karat_float_svdf_constants *svdf, const float *x, float *memory,
                     float *sums, karat_matrix_f32_loop *loop) {
    const karat_svdf_sizes *const sizes = &svdf->sizes;
    const size_t depth = sizes->features;
    const size_t kept = sizes->filters > 0 ? sizes->filters * sizes->memory - 1 : 0;
    if (KARAT_HOSTED) {
        __builtin_memmove(memory, memory + 1, kept * sizeof *memory);
    } else {
        karat_move_bytes(memory, memory + 1, kept * sizeof *memory);
    }
    for (size_t first = 0; first < sizes->filters; first += KARAT_MATRIX_ROWS) {
        const size_t count = KARAT_MIN(sizes->filters - first, (size_t)KARAT_MATRIX_ROWS);
        for (size_t i = 0; i < count; i++) {
            sums[i] = 0;
        }
        loop(&(karat_matrix){svdf->feature + first * depth, depth, depth, count}, 1, x, 1, sums);
        for (size_t i = 0; i < count; i++) {
            memory[(first + i + 1) * sizes->memory - 1] = sums[i];
        }
    }
}

void karat_svdf_f32_portable(const void *constants, const void *const *inputs, void *const *outputs,
                             void *scratch) {
    const karat_float_svdf_constants *const svdf = constants;
    karat_matrix_f32_loop *const loop =
        KARAT_VECTOR_OR(svdf->isa, matrix_times_f32, karat_matrix_times_f32);
    const karat_svdf_sizes *const sizes = &svdf->sizes;
    const size_t units = sizes->filters / sizes->rank;
    const size_t terms = sizes->rank * sizes->memory;
    float *y = outputs[0];
    for (size_t batch = 0; batch < sizes->batches; batch++) {
        float *const memory = (float *)outputs[1] + batch * units * terms;
        remember(svdf, (const float *)inputs[0] + batch * sizes->features, memory, scratch, loop);
        for (size_t unit = 0; unit < units; unit++) {
            float sum = svdf->bias != NULL ? svdf->bias[unit] : 0;
            loop(&(karat_matrix){svdf->time + unit * terms, terms, terms, 1}, 1,
                 memory + unit * terms, 1, &sum);
            *y++ = karat_clamp_real(sum, svdf->range);
        }
    }
}
