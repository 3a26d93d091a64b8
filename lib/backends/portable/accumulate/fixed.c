/* As in TFLite Micro, each sum has one more term than its inputs give: a stored 0. */
#include "backends/portable/accumulate/accumulate.h"

static int8_t finish(const karat_accumulate_constants *sum, uint32_t total) {
    return (int8_t)karat_fixed_finish(&sum->y, (int32_t)(total << KARAT_ACCUMULATE_BITS));
}

void karat_cumsum_s8_portable(const void *constants, const void *const *inputs,
                              void *const *outputs, void *scratch) {
    (void)scratch;
    const karat_accumulate_constants *const sum = constants;
    const int8_t *const x = inputs[0];
    int8_t *const y = outputs[0];
    const size_t step = sum->reverse ? 0 - sum->width : sum->width;
    for (size_t batch = 0; batch < sum->batches; batch++) {
        const size_t first = batch * sum->terms + (sum->reverse ? sum->terms - 1 : 0);
        for (size_t i = 0; i < sum->width; i++) {
            uint32_t total = 0 - (uint32_t)sum->zero_point;
            size_t at = first * sum->width + i;
            for (size_t term = 0; term < sum->terms; term++, at += step) {
                const uint32_t next = total + (uint32_t)(x[at] - sum->zero_point);
                y[at] = finish(sum, sum->exclusive ? total : next);
                total = next;
            }
        }
    }
}

void karat_add_n_s8_portable(const void *constants, const void *const *inputs, void *const *outputs,
                             void *scratch) {
    (void)scratch;
    const karat_accumulate_constants *const sum = constants;
    const uint32_t start = 0 - (uint32_t)sum->zero_point * ((uint32_t)sum->terms + 1);
    for (size_t i = 0; i < sum->width; i++) {
        uint32_t total = start;
        for (size_t term = 0; term < sum->terms; term++) {
            total += (uint32_t)((const int8_t *)inputs[term])[i];
        }
        ((int8_t *)outputs[0])[i] = finish(sum, total);
    }
}
