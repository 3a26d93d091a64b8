/*
 * CMSIS-NN's dense layers and convolutions. Users call them through CMSIS-NN's own headers.
 * A function without a buffer size of its own never touches the buffer.
 */
#ifndef KARAT_CMSIS_NN_LINEAR_FUNCTIONS_H
#define KARAT_CMSIS_NN_LINEAR_FUNCTIONS_H

#include "bindings/cmsis_nn/types.h"

static inline bool karat_nn_rounds_once(void) {
    const karat_requantize rule = KARAT_CMSIS_NN_RULE;
    return rule == KARAT_REQUANTIZE_SINGLE_ROUNDING;
}

/* Most of these functions differ only in the types of their arguments, and leave some unread. */
#define KARAT_NN_UNREAD __attribute__((unused))
#define KARAT_NN_ARGUMENTS(params_type, scales_type, element, bias_type)                           \
    KARAT_NN_UNREAD const cmsis_nn_context *context, const params_type *params,                    \
        const scales_type *scales, const cmsis_nn_dims *x_dims, const element *x,                  \
        KARAT_NN_UNREAD const cmsis_nn_dims *weight_dims, const int8_t *weights,                   \
        KARAT_NN_UNREAD const cmsis_nn_dims *bias_dims, const bias_type *bias,                     \
        const cmsis_nn_dims *y_dims, element *y

#define KARAT_NN_CONV(element, bias_type)                                                          \
    KARAT_NN_ARGUMENTS(cmsis_nn_conv_params, cmsis_nn_per_channel_quant_params, element, bias_type)
#define KARAT_NN_DEPTHWISE(element, bias_type)                                                     \
    KARAT_NN_ARGUMENTS(cmsis_nn_dw_conv_params, cmsis_nn_per_channel_quant_params, element,        \
                       bias_type)
#define KARAT_NN_DENSE(scales_type, element, bias_type)                                            \
    KARAT_NN_ARGUMENTS(cmsis_nn_fc_params, scales_type, element, bias_type)

typedef arm_cmsis_nn_status karat_nn_conv(KARAT_NN_CONV(int8_t, int32_t));
karat_nn_conv arm_convolve_wrapper_s8, arm_convolve_1x1_s8, arm_convolve_1x1_s8_fast,
    arm_convolve_1_x_n_s8, arm_convolve_wrapper_s4, arm_convolve_s4, arm_convolve_1x1_s4,
    arm_convolve_1x1_s4_fast, arm_convolve_1_x_n_s4;
arm_cmsis_nn_status arm_convolve_wrapper_s16(KARAT_NN_CONV(int16_t, cmsis_nn_bias_data));
arm_cmsis_nn_status arm_convolve_s16(KARAT_NN_CONV(int16_t, cmsis_nn_bias_data));

/* Only CMSIS-NN's own transposed convolution upscales, and that is not implemented. */
arm_cmsis_nn_status
arm_convolve_s8(const cmsis_nn_context *context, const cmsis_nn_conv_params *params,
                const cmsis_nn_per_channel_quant_params *scales, const cmsis_nn_dims *x_dims,
                const int8_t *x, const cmsis_nn_dims *weight_dims, const int8_t *weights,
                const cmsis_nn_dims *bias_dims, const int32_t *bias, const cmsis_nn_dims *upscale,
                const cmsis_nn_dims *y_dims, int8_t *y);

typedef arm_cmsis_nn_status karat_nn_depthwise(KARAT_NN_DEPTHWISE(int8_t, int32_t));
karat_nn_depthwise arm_depthwise_conv_wrapper_s8, arm_depthwise_conv_s8, arm_depthwise_conv_s8_opt,
    arm_depthwise_conv_3x3_s8, arm_depthwise_conv_wrapper_s4, arm_depthwise_conv_s4,
    arm_depthwise_conv_s4_opt;
typedef arm_cmsis_nn_status karat_nn_depthwise_s16(KARAT_NN_DEPTHWISE(int16_t, int64_t));
karat_nn_depthwise_s16 arm_depthwise_conv_wrapper_s16, arm_depthwise_conv_s16,
    arm_depthwise_conv_fast_s16;

/* The second buffer is not used. */
typedef arm_cmsis_nn_status
karat_nn_transposed(const cmsis_nn_context *context, const cmsis_nn_context *second,
                    const cmsis_nn_transpose_conv_params *params,
                    const cmsis_nn_per_channel_quant_params *scales, const cmsis_nn_dims *x_dims,
                    const int8_t *x, const cmsis_nn_dims *weight_dims, const int8_t *weights,
                    const cmsis_nn_dims *bias_dims, const int32_t *bias,
                    const cmsis_nn_dims *y_dims, int8_t *y);
karat_nn_transposed arm_transpose_conv_wrapper_s8, arm_transpose_conv_s8;

arm_cmsis_nn_status arm_fully_connected_wrapper_s8(KARAT_NN_DENSE(cmsis_nn_quant_params, int8_t,
                                                                  int32_t));
arm_cmsis_nn_status arm_fully_connected_per_channel_s8(
    KARAT_NN_DENSE(cmsis_nn_per_channel_quant_params, int8_t, int32_t));
arm_cmsis_nn_status arm_fully_connected_s8(KARAT_NN_DENSE(cmsis_nn_per_tensor_quant_params, int8_t,
                                                          int32_t));
arm_cmsis_nn_status arm_fully_connected_s4(KARAT_NN_DENSE(cmsis_nn_per_tensor_quant_params, int8_t,
                                                          int32_t));
arm_cmsis_nn_status arm_fully_connected_s16(KARAT_NN_DENSE(cmsis_nn_per_tensor_quant_params,
                                                           int16_t, int64_t));

/* sums[i] = bias[i] + x_offset * (the sum of row i + depth * weight_offset). `bias` may be NULL. */
arm_cmsis_nn_status arm_vector_sum_s8(int32_t *sums, int32_t depth, int32_t rows,
                                      const int8_t *weights, int32_t x_offset,
                                      int32_t weight_offset, const int32_t *bias);

/* Buffer sizes. Those named _dsp and _mve, which host tools ask for, equal the plain ones. */
typedef int32_t karat_nn_size(const cmsis_nn_dims *dims);
karat_nn_size arm_convolve_1x1_s8_fast_get_buffer_size, arm_convolve_1x1_s4_fast_get_buffer_size,
    arm_fully_connected_s8_get_buffer_size, arm_fully_connected_s8_get_buffer_size_dsp,
    arm_fully_connected_s8_get_buffer_size_mve, arm_fully_connected_s16_get_buffer_size,
    arm_fully_connected_s16_get_buffer_size_dsp, arm_fully_connected_s16_get_buffer_size_mve;

typedef int32_t karat_nn_window_size(const cmsis_nn_dims *x_dims, const cmsis_nn_dims *weight_dims);
karat_nn_window_size arm_convolve_s8_get_buffer_size, arm_convolve_s4_get_buffer_size,
    arm_convolve_s16_get_buffer_size, arm_depthwise_conv_s8_opt_get_buffer_size,
    arm_depthwise_conv_s4_opt_get_buffer_size, arm_depthwise_conv_fast_s16_get_buffer_size;

#define KARAT_NN_SIZES(params_type)                                                                \
    KARAT_NN_UNREAD const params_type *params, const cmsis_nn_dims *x_dims,                        \
        const cmsis_nn_dims *weight_dims, KARAT_NN_UNREAD const cmsis_nn_dims *y_dims

typedef int32_t karat_nn_conv_size(KARAT_NN_SIZES(cmsis_nn_conv_params));
karat_nn_conv_size arm_convolve_1_x_n_s8_get_buffer_size, arm_convolve_1_x_n_s4_get_buffer_size,
    arm_convolve_wrapper_s8_get_buffer_size, arm_convolve_wrapper_s8_get_buffer_size_dsp,
    arm_convolve_wrapper_s8_get_buffer_size_mve, arm_convolve_wrapper_s4_get_buffer_size,
    arm_convolve_wrapper_s4_get_buffer_size_dsp, arm_convolve_wrapper_s4_get_buffer_size_mve,
    arm_convolve_wrapper_s16_get_buffer_size, arm_convolve_wrapper_s16_get_buffer_size_dsp,
    arm_convolve_wrapper_s16_get_buffer_size_mve;

typedef int32_t karat_nn_depthwise_size(KARAT_NN_SIZES(cmsis_nn_dw_conv_params));
karat_nn_depthwise_size arm_depthwise_conv_wrapper_s8_get_buffer_size,
    arm_depthwise_conv_wrapper_s8_get_buffer_size_dsp,
    arm_depthwise_conv_wrapper_s8_get_buffer_size_mve,
    arm_depthwise_conv_wrapper_s4_get_buffer_size,
    arm_depthwise_conv_wrapper_s4_get_buffer_size_dsp,
    arm_depthwise_conv_wrapper_s4_get_buffer_size_mve,
    arm_depthwise_conv_wrapper_s16_get_buffer_size,
    arm_depthwise_conv_wrapper_s16_get_buffer_size_dsp,
    arm_depthwise_conv_wrapper_s16_get_buffer_size_mve;

typedef int32_t karat_nn_transposed_size(KARAT_NN_SIZES(cmsis_nn_transpose_conv_params));
karat_nn_transposed_size arm_transpose_conv_s8_get_buffer_size,
    arm_transpose_conv_s8_get_buffer_size_mve;
int32_t
arm_transpose_conv_s8_get_reverse_conv_buffer_size(const cmsis_nn_transpose_conv_params *params,
                                                   const cmsis_nn_dims *x_dims,
                                                   const cmsis_nn_dims *weight_dims);

/* Defines functions as other names of one in the same file. */
#define KARAT_NN_ALIASES(original, ...)                                                            \
    __attribute__((alias(#original))) __typeof__(original) __VA_ARGS__

#endif
