/* The softmaxes that give int16. */
#include "backends/portable/rows/rows.h"
#include "bindings/cmsis_nn/functions.h"

void arm_softmax_s8_s16(const int8_t *x, int32_t rows, int32_t length, int32_t multiplier,
                        int32_t shift, int32_t diff_min, int16_t *y) {
    const karat_byte_softmax_constants softmax = {
        {(size_t)rows, (size_t)length, 1, sizeof *x, sizeof *y},
        {multiplier, shift},
        -diff_min,
        NULL};
    if (rows > 0 && length > 0) {
        karat_softmax_s8_s16_portable(&softmax, (const void *[]){x}, (void *[]){y}, NULL);
    }
}

arm_cmsis_nn_status arm_softmax_s16(const int16_t *x, int32_t rows, int32_t length,
                                    int32_t multiplier, int32_t shift,
                                    const cmsis_nn_softmax_lut_s16 *tables, int16_t *y) {
    if (tables->exp_lut == NULL || tables->one_by_one_lut == NULL) {
        return ARM_CMSIS_NN_ARG_ERROR;
    }
    const karat_softmax_s16_constants softmax = {
        {(size_t)rows, (size_t)length, 1, sizeof *x, sizeof *y},
        {multiplier, shift},
        KARAT_CMSIS_NN_RULE,
        tables->exp_lut,
        tables->one_by_one_lut};
    if (rows > 0 && length > 0) {
        karat_softmax_s16_portable(&softmax, (const void *[]){x}, (void *[]){y}, NULL);
    }
    return ARM_CMSIS_NN_SUCCESS;
}
