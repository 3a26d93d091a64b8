#include "backends/armv7em/scaler.h"
#include "backends/portable/map/fixed.h"
#include "bindings/cmsis_nn/functions.h"
#include "bindings/cmsis_nn/range.h"

/* Up to so many elements take less time than setting up the DSP loop. */
enum { FEW_TO_ADD = 3, FEW_TO_MULTIPLY = 4 };

KARAT_NOINLINE static int32_t scale_by_any(int32_t value, karat_multiplier by) {
    return karat_scale(value, by, KARAT_CMSIS_NN_RULE);
}

KARAT_INLINE int32_t scale(int32_t value, karat_multiplier by) {
    return karat_m4_is_small(by)
               ? karat_m4_add_scaled(0, value, karat_m4_scaler_for(by), KARAT_CMSIS_NN_SINGLE)
               : scale_by_any(value, by);
}

KARAT_INLINE int32_t term(const karat_fixed_input *input, int32_t value, int32_t left_shift) {
    const int32_t raised = (value - input->zero_point) * (1 << left_shift);
    return karat_is_half(input->by) && left_shift > 0 ? raised >> 1 : scale(raised, input->by);
}

KARAT_INLINE arm_cmsis_nn_status run(karat_strip_loop *loop, bool adds, size_t bytes,
                                     karat_fixed_binary_params params, const void *a, const void *b,
                                     void *y, int32_t count) {
    if (count > (adds ? FEW_TO_ADD : FEW_TO_MULTIPLY)) {
        const karat_fixed_binary_params stored = params;
        loop(&stored, &(karat_strip){{a, b, b}, y, (size_t)count, 0});
        return ARM_CMSIS_NN_SUCCESS;
    }
    for (int32_t i = 0; i < count; i++) {
        const int32_t of_a = karat_m4_element(a, (size_t)i, bytes);
        const int32_t of_b = karat_m4_element(b, (size_t)i, bytes);
        const int32_t sum = adds ? term(&params.a, of_a, params.left_shift) +
                                       term(&params.b, of_b, params.left_shift)
                                 : (of_a - params.a.zero_point) * (of_b - params.b.zero_point);
        karat_m4_set_element(y, (size_t)i, karat_fixed_place(&params.y, scale(sum, params.y.by)),
                             bytes);
    }
    return ARM_CMSIS_NN_SUCCESS;
}

KARAT_INLINE karat_fixed_output output_of(int32_t offset, int32_t multiplier, int32_t shift,
                                          int32_t min, int32_t max, size_t bytes) {
    return (karat_fixed_output){
        {multiplier, shift}, KARAT_CMSIS_NN_RULE, offset, karat_cmsis_nn_range(min, max, bytes)};
}

/* With any member left out, GCC would first clear them all by a call, at over 100 cycles. */
KARAT_INLINE karat_fixed_binary_params params_of(karat_fixed_input a, karat_fixed_input b,
                                                 int32_t left_shift, karat_fixed_output y) {
    return (karat_fixed_binary_params){NULL, a, b, y, (uint8_t)left_shift, false, 0};
}

KARAT_INLINE karat_fixed_input input_of(int32_t offset, int32_t multiplier, int32_t shift) {
    return (karat_fixed_input){-offset, {multiplier, shift}};
}

arm_cmsis_nn_status arm_elementwise_add_s8(const int8_t *a, const int8_t *b, int32_t a_offset,
                                           int32_t a_multiplier, int32_t a_shift, int32_t b_offset,
                                           int32_t b_multiplier, int32_t b_shift,
                                           int32_t left_shift, int8_t *y, int32_t y_offset,
                                           int32_t y_multiplier, int32_t y_shift, int32_t y_min,
                                           int32_t y_max, int32_t count) {
    const karat_fixed_binary_params params = params_of(
        input_of(a_offset, a_multiplier, a_shift), input_of(b_offset, b_multiplier, b_shift),
        left_shift, output_of(y_offset, y_multiplier, y_shift, y_min, y_max, sizeof *y));
    return run(karat_armv7em_add_s8, true, sizeof *y, params, a, b, y, count);
}

arm_cmsis_nn_status arm_elementwise_mul_s8(const int8_t *a, const int8_t *b, int32_t a_offset,
                                           int32_t b_offset, int8_t *y, int32_t y_offset,
                                           int32_t y_multiplier, int32_t y_shift, int32_t y_min,
                                           int32_t y_max, int32_t count) {
    const karat_fixed_binary_params params =
        params_of(input_of(a_offset, 0, 0), input_of(b_offset, 0, 0), 0,
                  output_of(y_offset, y_multiplier, y_shift, y_min, y_max, sizeof *y));
    return run(karat_armv7em_mul_s8, false, sizeof *y, params, a, b, y, count);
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
    const karat_fixed_binary_params params =
        params_of(input_of(0, a_multiplier, a_shift), input_of(0, b_multiplier, b_shift),
                  left_shift, output_of(0, y_multiplier, y_shift, y_min, y_max, sizeof *y));
    return run(karat_armv7em_add_s16, true, sizeof *y, params, a, b, y, count);
}

arm_cmsis_nn_status arm_elementwise_mul_s16(const int16_t *a, const int16_t *b, int32_t a_offset,
                                            int32_t b_offset, int16_t *y, int32_t y_offset,
                                            int32_t y_multiplier, int32_t y_shift, int32_t y_min,
                                            int32_t y_max, int32_t count) {
    (void)a_offset;
    (void)b_offset;
    (void)y_offset;
    const karat_fixed_binary_params params =
        params_of(input_of(0, 0, 0), input_of(0, 0, 0), 0,
                  output_of(0, y_multiplier, y_shift, y_min, y_max, sizeof *y));
    return run(karat_armv7em_mul_s16, false, sizeof *y, params, a, b, y, count);
}
