#include "backends/portable/map/fixed.h"
#include "bindings/cmsis_nn/functions.h"
#include "bindings/cmsis_nn/range.h"

KARAT_INLINE arm_cmsis_nn_status run(karat_strip_loop *loop,
                                     const karat_fixed_binary_params *params, const void *a,
                                     const void *b, void *y, int32_t count) {
    if (count > 0) {
        loop(params, &(karat_strip){{a, b, b}, y, (size_t)count, 0});
    }
    return ARM_CMSIS_NN_SUCCESS;
}

arm_cmsis_nn_status arm_elementwise_add_s8(const int8_t *a, const int8_t *b, int32_t a_offset,
                                           int32_t a_multiplier, int32_t a_shift, int32_t b_offset,
                                           int32_t b_multiplier, int32_t b_shift,
                                           int32_t left_shift, int8_t *y, int32_t y_offset,
                                           int32_t y_multiplier, int32_t y_shift, int32_t y_min,
                                           int32_t y_max, int32_t count) {
    const karat_fixed_binary_params params = {
        NULL,
        {-a_offset, {a_multiplier, a_shift}},
        {-b_offset, {b_multiplier, b_shift}},
        {{y_multiplier, y_shift},
         KARAT_CMSIS_NN_RULE,
         y_offset,
         karat_cmsis_nn_range(y_min, y_max, sizeof *y)},
        (uint8_t)left_shift,
        false,
    };
    return run(karat_armv7em_add_s8, &params, a, b, y, count);
}

arm_cmsis_nn_status arm_elementwise_mul_s8(const int8_t *a, const int8_t *b, int32_t a_offset,
                                           int32_t b_offset, int8_t *y, int32_t y_offset,
                                           int32_t y_multiplier, int32_t y_shift, int32_t y_min,
                                           int32_t y_max, int32_t count) {
    const karat_fixed_binary_params params = {
        NULL,
        {-a_offset, {0, 0}},
        {-b_offset, {0, 0}},
        {{y_multiplier, y_shift},
         KARAT_CMSIS_NN_RULE,
         y_offset,
         karat_cmsis_nn_range(y_min, y_max, sizeof *y)},
        0,
        false,
    };
    return run(karat_armv7em_mul_s8, &params, a, b, y, count);
}

arm_cmsis_nn_status arm_elementwise_add_s16(const int16_t *a, const int16_t *b, int32_t a_offset,
                                            int32_t a_multiplier, int32_t a_shift, int32_t b_offset,
                                            int32_t b_multiplier, int32_t b_shift,
                                            int32_t left_shift, int16_t *y, int32_t y_offset,
                                            int32_t y_multiplier, int32_t y_shift, int32_t y_min,
                                            int32_t y_max, int32_t count) {
    (void)a_offset;
    (void)b_offset;
    (void)y_offset;
    const karat_fixed_binary_params params = {
        NULL,
        {0, {a_multiplier, a_shift}},
        {0, {b_multiplier, b_shift}},
        {{y_multiplier, y_shift},
         KARAT_CMSIS_NN_RULE,
         0,
         karat_cmsis_nn_range(y_min, y_max, sizeof *y)},
        (uint8_t)left_shift,
        false,
    };
    return run(karat_armv7em_add_s16, &params, a, b, y, count);
}

arm_cmsis_nn_status arm_elementwise_mul_s16(const int16_t *a, const int16_t *b, int32_t a_offset,
                                            int32_t b_offset, int16_t *y, int32_t y_offset,
                                            int32_t y_multiplier, int32_t y_shift, int32_t y_min,
                                            int32_t y_max, int32_t count) {
    (void)a_offset;
    (void)b_offset;
    (void)y_offset;
    const karat_fixed_binary_params params = {
        NULL,
        {0, {0, 0}},
        {0, {0, 0}},
        {{y_multiplier, y_shift},
         KARAT_CMSIS_NN_RULE,
         0,
         karat_cmsis_nn_range(y_min, y_max, sizeof *y)},
        0,
        false,
    };
    return run(karat_armv7em_mul_s16, &params, a, b, y, count);
}
