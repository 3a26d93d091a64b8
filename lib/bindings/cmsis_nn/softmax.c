#include "backends/portable/softmax/fixed.h"
#include "bindings/cmsis_nn/functions.h"

void arm_softmax_s8(const int8_t *x, int32_t rows, int32_t length, int32_t multiplier,
                    int32_t shift, int32_t diff_min, int8_t *y) {
    const karat_softmax_s8_params params = {
        .by = {multiplier, shift},
        .widest_gap = -diff_min,
        .rows = (size_t)rows,
        .length = (size_t)length,
        .threads = 1,
    };
    if (rows > 0 && length > 0) {
        karat_softmax_s8_portable(&params, (const void *[]){x}, (void *[]){y}, NULL);
    }
}
