#include "backends/portable/recurrent/svdf.h"
#include "backends/armv7em/kernels.h"
#include "bindings/cmsis_nn/functions.h"
#include "bindings/cmsis_nn/range.h"

/* Unlike the other offsets of inputs, this one is the zero point itself. */
KARAT_INLINE karat_svdf_constants describe(const cmsis_nn_svdf_params *params,
                                           const cmsis_nn_per_tensor_quant_params *to_state,
                                           const cmsis_nn_per_tensor_quant_params *to_y,
                                           const cmsis_nn_dims *x_dims,
                                           const cmsis_nn_dims *feature_dims, const int8_t *feature,
                                           const cmsis_nn_dims *time_dims, const int32_t *bias,
                                           size_t state_bytes) {
    return (karat_svdf_constants){
        .sizes = {(size_t)x_dims->n, (size_t)x_dims->h, (size_t)feature_dims->n,
                  (size_t)params->rank, (size_t)time_dims->h},
        .feature = feature,
        .bias = bias,
        .state = {karat_cmsis_nn_rescaler(to_state->multiplier, to_state->shift), 0,
                  karat_cmsis_nn_range(params->input_activation.min, params->input_activation.max,
                                       state_bytes)},
        .y = {karat_cmsis_nn_rescaler(to_y->multiplier, to_y->shift), params->output_offset,
              karat_cmsis_nn_range(params->output_activation.min, params->output_activation.max,
                                   1)},
        .x_offset = -params->input_offset,
    };
}

static arm_cmsis_nn_status run(const karat_svdf_constants *svdf,
                               const cmsis_nn_context *first_buffer,
                               const cmsis_nn_context *second_buffer, const void *x, void *state,
                               void *y) {
    const karat_svdf_sizes *const sizes = &svdf->sizes;
    if (first_buffer->buf == NULL || second_buffer->buf == NULL || sizes->rank == 0 ||
        sizes->filters % sizes->rank != 0 || sizes->memory == 0) {
        return ARM_CMSIS_NN_ARG_ERROR;
    }
    uint32_t sums[KARAT_MATRIX_ROWS];
    karat_svdf_s8_armv7em(svdf, &x, (void *[]){y, state}, sums);
    return ARM_CMSIS_NN_SUCCESS;
}

arm_cmsis_nn_status
arm_svdf_s8(const cmsis_nn_context *context, const cmsis_nn_context *first_buffer,
            const cmsis_nn_context *second_buffer, const cmsis_nn_svdf_params *params,
            const cmsis_nn_per_tensor_quant_params *to_state,
            const cmsis_nn_per_tensor_quant_params *to_y, const cmsis_nn_dims *x_dims,
            const int8_t *x, const cmsis_nn_dims *state_dims, int8_t *state,
            const cmsis_nn_dims *feature_dims, const int8_t *feature,
            const cmsis_nn_dims *time_dims, const int8_t *time, const cmsis_nn_dims *bias_dims,
            const int32_t *bias, const cmsis_nn_dims *y_dims, int8_t *y) {
    (void)context;
    (void)state_dims;
    (void)bias_dims;
    (void)y_dims;
    karat_svdf_constants svdf = describe(params, to_state, to_y, x_dims, feature_dims, feature,
                                         time_dims, bias, sizeof *state);
    svdf.time_s8 = time;
    return run(&svdf, first_buffer, second_buffer, x, state, y);
}

arm_cmsis_nn_status arm_svdf_state_s16_s8(
    const cmsis_nn_context *first_buffer, const cmsis_nn_context *second_buffer,
    const cmsis_nn_svdf_params *params, const cmsis_nn_per_tensor_quant_params *to_state,
    const cmsis_nn_per_tensor_quant_params *to_y, const cmsis_nn_dims *x_dims, const int8_t *x,
    const cmsis_nn_dims *state_dims, int16_t *state, const cmsis_nn_dims *feature_dims,
    const int8_t *feature, const cmsis_nn_dims *time_dims, const int16_t *time,
    const cmsis_nn_dims *bias_dims, const int32_t *bias, const cmsis_nn_dims *y_dims, int8_t *y) {
    (void)state_dims;
    (void)bias_dims;
    (void)y_dims;
    karat_svdf_constants svdf = describe(params, to_state, to_y, x_dims, feature_dims, feature,
                                         time_dims, bias, sizeof *state);
    svdf.time_s16 = time;
    return run(&svdf, first_buffer, second_buffer, x, state, y);
}

int32_t arm_svdf_s8_get_buffer_size(const cmsis_nn_dims *feature_dims) {
    (void)feature_dims;
    return 0;
}

int32_t arm_svdf_s8_get_buffer_size_dsp(const cmsis_nn_dims *feature_dims) {
    return arm_svdf_s8_get_buffer_size(feature_dims);
}
