/* What only runtimes other than TFLite Micro call: activations, reshape and concatenation. */
#include "backends/armv7em/linear/clamp.h"
#include "bindings/cmsis_nn/functions.h"
#include "core/bytes.h"
#include "math/sigmoid_q15.h"

void arm_relu_q7(int8_t *x, uint16_t count) {
    karat_m4_clamp_s8(x, count, (karat_stored_range){0, INT8_MAX});
}

void arm_relu6_s8(int8_t *x, uint16_t count) {
    karat_m4_clamp_s8(x, count, (karat_stored_range){0, 6});
}

void arm_relu_q15(int16_t *x, uint16_t count) {
    karat_m4_clamp_s16(x, count * sizeof *x, (karat_stored_range){0, INT16_MAX});
}

arm_cmsis_nn_status arm_nn_activation_s16(const int16_t *x, int16_t *y, int32_t count,
                                          int32_t left_shift, arm_nn_activation_type type) {
    const karat_sigmoid_input by = left_shift < 0 ? (karat_sigmoid_input){3, -left_shift}
                                                  : (karat_sigmoid_input){3 << left_shift, 0};
    for (int32_t i = 0; i < count; i++) {
        const int32_t argument = karat_sigmoid_argument(by, x[i]);
        y[i] =
            (int16_t)(type == ARM_SIGMOID ? karat_sigmoid_q15(argument) : karat_tanh_q15(argument));
    }
    return ARM_CMSIS_NN_SUCCESS;
}

void arm_reshape_s8(const int8_t *x, int8_t *y, uint32_t count) {
    karat_copy_bytes(y, x, count);
}

/* Puts x at `offset` along an axis of y. A step along it is `step` bytes. */
static void place(const int8_t *x, size_t size, size_t step, size_t rows, int8_t *y, size_t y_size,
                  size_t offset) {
    karat_spread_rows((uint8_t *)y + offset * step, y_size * step, (const uint8_t *)x, size * step,
                      rows);
}

void arm_concatenation_s8_x(const int8_t *from, uint16_t x, uint16_t y, uint16_t z, uint16_t w,
                            int8_t *to, uint16_t to_x, uint32_t offset) {
    place(from, x, 1, (size_t)y * z * w, to, to_x, offset);
}

void arm_concatenation_s8_y(const int8_t *from, uint16_t x, uint16_t y, uint16_t z, uint16_t w,
                            int8_t *to, uint16_t to_y, uint32_t offset) {
    place(from, y, x, (size_t)z * w, to, to_y, offset);
}

void arm_concatenation_s8_z(const int8_t *from, uint16_t x, uint16_t y, uint16_t z, uint16_t w,
                            int8_t *to, uint16_t to_z, uint32_t offset) {
    place(from, z, (size_t)x * y, w, to, to_z, offset);
}

void arm_concatenation_s8_w(const int8_t *from, uint16_t x, uint16_t y, uint16_t z, uint16_t w,
                            int8_t *to, uint32_t offset) {
    place(from, w, (size_t)x * y * z, 1, to, 0, offset);
}
