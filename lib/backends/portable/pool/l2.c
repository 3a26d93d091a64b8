#include "backends/portable/pool/pool.h"
#include "core/float.h"

void karat_l2_pool_f32_portable(const void *constants, const void *const *inputs,
                                void *const *outputs, void *scratch) {
    (void)scratch;
    const karat_l2_pool_constants *const pool = constants;
    const size_t channels = pool->walk.channels;
    karat_pool_cursor at = {0};
    float *restrict y = outputs[0];
    for (size_t pixel = 0; pixel < pool->walk.pixels; pixel++, y += channels) {
        karat_pool_step(&pool->walk, &at);
        for (size_t c = 0; c < channels; c++) {
            y[c] = 0;
        }
        for (size_t row = 0; row < at.rows; row++) {
            const float *x =
                (const float *)inputs[0] + at.first + row * pool->walk.width.input * channels;
            for (size_t column = 0; column < at.columns; column++, x += channels) {
                for (size_t c = 0; c < channels; c++) {
                    y[c] += x[c] * x[c];
                }
            }
        }
        for (size_t c = 0; c < channels; c++) {
            y[c] = karat_clamp_real(karat_sqrtf(y[c] / (float)(at.rows * at.columns)), pool->range);
        }
    }
}

KARAT_THROUGH_FLOAT_KERNEL(karat_l2_pool_real_portable, karat_l2_pool_f32_portable)
