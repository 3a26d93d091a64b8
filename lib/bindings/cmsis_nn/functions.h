/*
 * CMSIS-NN's functions other than its layers. Users call them through CMSIS-NN's own headers.
 * An input's offset is minus its zero point, and an output's is the zero point itself.
 */
#ifndef KARAT_CMSIS_NN_FUNCTIONS_H
#define KARAT_CMSIS_NN_FUNCTIONS_H

#include "bindings/cmsis_nn/types.h"

/* For int16 the offsets are not used. */
arm_cmsis_nn_status arm_elementwise_add_s8(const int8_t *a, const int8_t *b, int32_t a_offset,
                                           int32_t a_multiplier, int32_t a_shift, int32_t b_offset,
                                           int32_t b_multiplier, int32_t b_shift,
                                           int32_t left_shift, int8_t *y, int32_t y_offset,
                                           int32_t y_multiplier, int32_t y_shift, int32_t y_min,
                                           int32_t y_max, int32_t count);
arm_cmsis_nn_status arm_elementwise_add_s16(const int16_t *a, const int16_t *b, int32_t a_offset,
                                            int32_t a_multiplier, int32_t a_shift, int32_t b_offset,
                                            int32_t b_multiplier, int32_t b_shift,
                                            int32_t left_shift, int16_t *y, int32_t y_offset,
                                            int32_t y_multiplier, int32_t y_shift, int32_t y_min,
                                            int32_t y_max, int32_t count);
arm_cmsis_nn_status arm_elementwise_mul_s8(const int8_t *a, const int8_t *b, int32_t a_offset,
                                           int32_t b_offset, int8_t *y, int32_t y_offset,
                                           int32_t y_multiplier, int32_t y_shift, int32_t y_min,
                                           int32_t y_max, int32_t count);
arm_cmsis_nn_status arm_elementwise_mul_s16(const int16_t *a, const int16_t *b, int32_t a_offset,
                                            int32_t b_offset, int16_t *y, int32_t y_offset,
                                            int32_t y_multiplier, int32_t y_shift, int32_t y_min,
                                            int32_t y_max, int32_t count);

/* These broadcast, and need no buffer. */
typedef arm_cmsis_nn_status karat_nn_extremum(const cmsis_nn_context *context, const int8_t *a,
                                              const cmsis_nn_dims *a_dims, const int8_t *b,
                                              const cmsis_nn_dims *b_dims, int8_t *y,
                                              const cmsis_nn_dims *y_dims);
karat_nn_extremum arm_maximum_s8, arm_minimum_s8;

/* The pools need no buffer. A window that is all padding is an error. */
typedef arm_cmsis_nn_status karat_nn_pool_s8(const cmsis_nn_context *context,
                                             const cmsis_nn_pool_params *params,
                                             const cmsis_nn_dims *x_dims, const int8_t *x,
                                             const cmsis_nn_dims *window,
                                             const cmsis_nn_dims *y_dims, int8_t *y);
karat_nn_pool_s8 arm_max_pool_s8, arm_avgpool_s8;
typedef arm_cmsis_nn_status karat_nn_pool_s16(const cmsis_nn_context *context,
                                              const cmsis_nn_pool_params *params,
                                              const cmsis_nn_dims *x_dims, const int16_t *x,
                                              const cmsis_nn_dims *window,
                                              const cmsis_nn_dims *y_dims, int16_t *y);
karat_nn_pool_s16 arm_max_pool_s16, arm_avgpool_s16;
int32_t arm_avgpool_s8_get_buffer_size(int y_width, int channels);
int32_t arm_avgpool_s8_get_buffer_size_dsp(int y_width, int channels);
int32_t arm_avgpool_s16_get_buffer_size(int y_width, int channels);
int32_t arm_avgpool_s16_get_buffer_size_dsp(int y_width, int channels);

arm_cmsis_nn_status arm_pad_s8(const int8_t *x, int8_t *y, int8_t value,
                               const cmsis_nn_dims *x_dims, const cmsis_nn_dims *before,
                               const cmsis_nn_dims *after);

/* The dims hold the sizes of params->num_dims axes, from `n` on. */
arm_cmsis_nn_status arm_transpose_s8(const int8_t *x, int8_t *y, const cmsis_nn_dims *x_dims,
                                     const cmsis_nn_dims *y_dims,
                                     const cmsis_nn_transpose_params *params);

void arm_softmax_s8(const int8_t *x, int32_t rows, int32_t length, int32_t multiplier,
                    int32_t shift, int32_t diff_min, int8_t *y);
void arm_softmax_s8_s16(const int8_t *x, int32_t rows, int32_t length, int32_t multiplier,
                        int32_t shift, int32_t diff_min, int16_t *y);
arm_cmsis_nn_status arm_softmax_s16(const int16_t *x, int32_t rows, int32_t length,
                                    int32_t multiplier, int32_t shift,
                                    const cmsis_nn_softmax_lut_s16 *tables, int16_t *y);

/* Matrices are `w` by `c`, and those of b are transposed, whatever the params say. */
arm_cmsis_nn_status arm_batch_matmul_s8(const cmsis_nn_context *context,
                                        const cmsis_nn_bmm_params *params,
                                        const cmsis_nn_per_tensor_quant_params *scaling,
                                        const cmsis_nn_dims *a_dims, const int8_t *a,
                                        const cmsis_nn_dims *b_dims, const int8_t *b,
                                        const cmsis_nn_dims *y_dims, int8_t *y);
arm_cmsis_nn_status arm_batch_matmul_s16(const cmsis_nn_context *context,
                                         const cmsis_nn_bmm_params *params,
                                         const cmsis_nn_per_tensor_quant_params *scaling,
                                         const cmsis_nn_dims *a_dims, const int16_t *a,
                                         const cmsis_nn_dims *b_dims, const int16_t *b,
                                         const cmsis_nn_dims *y_dims, int16_t *y);

/* The state has no zero point. */
arm_cmsis_nn_status
arm_svdf_s8(const cmsis_nn_context *context, const cmsis_nn_context *first_buffer,
            const cmsis_nn_context *second_buffer, const cmsis_nn_svdf_params *params,
            const cmsis_nn_per_tensor_quant_params *to_state,
            const cmsis_nn_per_tensor_quant_params *to_y, const cmsis_nn_dims *x_dims,
            const int8_t *x, const cmsis_nn_dims *state_dims, int8_t *state,
            const cmsis_nn_dims *feature_dims, const int8_t *feature,
            const cmsis_nn_dims *time_dims, const int8_t *time, const cmsis_nn_dims *bias_dims,
            const int32_t *bias, const cmsis_nn_dims *y_dims, int8_t *y);
arm_cmsis_nn_status arm_svdf_state_s16_s8(
    const cmsis_nn_context *first_buffer, const cmsis_nn_context *second_buffer,
    const cmsis_nn_svdf_params *params, const cmsis_nn_per_tensor_quant_params *to_state,
    const cmsis_nn_per_tensor_quant_params *to_y, const cmsis_nn_dims *x_dims, const int8_t *x,
    const cmsis_nn_dims *state_dims, int16_t *state, const cmsis_nn_dims *feature_dims,
    const int8_t *feature, const cmsis_nn_dims *time_dims, const int16_t *time,
    const cmsis_nn_dims *bias_dims, const int32_t *bias, const cmsis_nn_dims *y_dims, int8_t *y);
int32_t arm_svdf_s8_get_buffer_size(const cmsis_nn_dims *feature_dims);
int32_t arm_svdf_s8_get_buffer_size_dsp(const cmsis_nn_dims *feature_dims);

/* Without buffers->hidden_state, both states start from 0. */
arm_cmsis_nn_status arm_lstm_unidirectional_s8(const int8_t *x, int8_t *y,
                                               const cmsis_nn_lstm_params *params,
                                               cmsis_nn_lstm_context *buffers);
arm_cmsis_nn_status arm_lstm_unidirectional_s16(const int16_t *x, int16_t *y,
                                                const cmsis_nn_lstm_params *params,
                                                cmsis_nn_lstm_context *buffers);

/* For each row, its bias plus `offset` times its sum: an effective bias of the int16 LSTM. */
arm_cmsis_nn_status arm_vector_sum_s8_s64(int64_t *sums, int32_t columns, int32_t rows,
                                          const int8_t *weights, int32_t offset,
                                          const int64_t *bias);

/* From Q3.12, once it is shifted, to Q0.15. */
arm_cmsis_nn_status arm_nn_activation_s16(const int16_t *x, int16_t *y, int32_t count,
                                          int32_t left_shift, arm_nn_activation_type type);

void arm_relu_q7(int8_t *x, uint16_t count);
void arm_relu6_s8(int8_t *x, uint16_t count);
void arm_relu_q15(int16_t *x, uint16_t count);
void arm_reshape_s8(const int8_t *x, int8_t *y, uint32_t count);

/* One input at a time. x is the innermost axis. */
typedef void karat_nn_concatenation(const int8_t *from, uint16_t x, uint16_t y, uint16_t z,
                                    uint16_t w, int8_t *to, uint16_t to_size, uint32_t offset);
karat_nn_concatenation arm_concatenation_s8_x, arm_concatenation_s8_y, arm_concatenation_s8_z;
void arm_concatenation_s8_w(const int8_t *from, uint16_t x, uint16_t y, uint16_t z, uint16_t w,
                            int8_t *to, uint32_t offset);

#endif
