#include "backends/portable/softmax/fixed.h"
#include "bindings/cmsis_nn/functions.h"

KARAT_INLINE void run_s8(karat_kernel *kernel, const void *x, int32_t rows, int32_t length,
                         karat_multiplier by, int32_t diff_min, void *y) {
    const karat_softmax_s8_params params = {
        .rows = {(size_t)rows, (size_t)length, 1}, .by = by, .widest_gap = -diff_min};
    if (rows > 0 && length > 0) {
        kernel(&params, &x, &y, NULL);
    }
}

void arm_softmax_s8(const int8_t *x, int32_t rows, int32_t length, int32_t multiplier,
                    int32_t shift, int32_t diff_min, int8_t *y) {
    run_s8(karat_softmax_s8_portable, x, rows, length, (karat_multiplier){multiplier, shift},
           diff_min, y);
}

void arm_softmax_s8_s16(const int8_t *x, int32_t rows, int32_t length, int32_t multiplier,
                        int32_t shift, int32_t diff_min, int16_t *y) {
    run_s8(karat_softmax_s8_s16_portable, x, rows, length, (karat_multiplier){multiplier, shift},
           diff_min, y);
}

arm_cmsis_nn_status arm_softmax_s16(const int16_t *x, int32_t rows, int32_t length,
                                    int32_t multiplier, int32_t shift,
                                    const cmsis_nn_softmax_lut_s16 *tables, int16_t *y) {
    if (tables->exp_lut == NULL || tables->one_by_one_lut == NULL) {
        return ARM_CMSIS_NN_ARG_ERROR;
    }
    const karat_softmax_s16_constants softmax = {{(size_t)rows, (size_t)length, 1},
                                                 {multiplier, shift},
                                                 KARAT_CMSIS_NN_RULE,
                                                 tables->exp_lut,
                                                 tables->one_by_one_lut};
    if (rows > 0 && length > 0) {
        karat_softmax_s16_portable(&softmax, (const void *[]){x}, (void *[]){y}, NULL);
    }
    return ARM_CMSIS_NN_SUCCESS;
}
