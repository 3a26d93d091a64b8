#include "backends/portable/accumulate/accumulate.h"

void karat_cumsum_f32_portable(const void *constants, const void *const *inputs,
                               void *const *outputs, void *scratch) {
    (void)scratch;
    const karat_accumulate_constants *const sum = constants;
    const size_t width = sum->width;
    const ptrdiff_t step = sum->reverse ? -(ptrdiff_t)width : (ptrdiff_t)width;
    for (size_t batch = 0; batch < sum->batches; batch++) {
        const size_t first = (batch * sum->terms + (sum->reverse ? sum->terms - 1 : 0)) * width;
        const float *x = (const float *)inputs[0] + first;
        float *y = (float *)outputs[0] + first;
        for (size_t i = 0; i < width; i++) {
            y[i] = sum->exclusive ? 0.0F : 0.0F + x[i];
        }
        for (size_t term = 1; term < sum->terms; term++, x += step, y += step) {
            const float *const added = sum->exclusive ? x : x + step;
            float *const next = y + step;
            for (size_t i = 0; i < width; i++) {
                next[i] = y[i] + added[i];
            }
        }
    }
}

void karat_add_n_f32_portable(const void *constants, const void *const *inputs,
                              void *const *outputs, void *scratch) {
    (void)scratch;
    const karat_accumulate_constants *const sum = constants;
    float *const y = outputs[0];
    for (size_t i = 0; i < sum->width; i++) {
        y[i] = 0.0F + ((const float *)inputs[0])[i];
    }
    for (size_t term = 1; term < sum->terms; term++) {
        const float *const x = inputs[term];
        for (size_t i = 0; i < sum->width; i++) {
            y[i] += x[i];
        }
    }
}

KARAT_THROUGH_FLOAT_KERNEL(karat_cumsum_real_portable, karat_cumsum_f32_portable)
KARAT_THROUGH_FLOAT_KERNEL(karat_add_n_real_portable, karat_add_n_f32_portable)
