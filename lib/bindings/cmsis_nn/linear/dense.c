/* The dense layers. TFLite Micro gives them no buffer that could be written, so they take none. */
#include "bindings/cmsis_nn/linear/window.h"

static uint32_t sum_bytes(const int8_t *bytes, size_t count) {
    uint32_t sum = 0;
    size_t k = 0;
    for (; k + 4 <= count; k += 4) {
        const uint32_t word = karat_load_word(bytes + k);
        sum = karat_smlad(karat_add_odd_bytes(karat_even_bytes(word), word), 0x10001, sum);
    }
    for (; k < count; k++) {
        sum += (uint32_t)bytes[k];
    }
    return sum;
}

/* With an offset for the weights, each output gains that times the sum of x. */
static KARAT_NOINLINE void run_offset_row(const karat_nn_channels *channels,
                                          const cmsis_nn_fc_params *params, const int8_t *x,
                                          const int8_t *weights, size_t depth, size_t outputs,
                                          int8_t *y) {
    const uint32_t total = sum_bytes(x, depth) + (uint32_t)params->input_offset * depth;
    for (size_t first = 0; first < outputs; first += KARAT_NN_AT_ONCE) {
        const karat_matrix matrix = {weights + first * depth, depth, depth,
                                     KARAT_MIN(outputs - first, (size_t)KARAT_NN_AT_ONCE)};
        uint32_t sums[KARAT_NN_AT_ONCE];
        karat_m4_matrix_times_s8(&matrix, x, params->input_offset, karat_nn_start(channels, first),
                                 sums);
        for (size_t i = 0; i < matrix.rows; i++) {
            sums[i] += total * (uint32_t)params->filter_offset;
        }
        karat_nn_finish_s8(channels, first, matrix.rows, sums, y + first);
    }
}

KARAT_INLINE arm_cmsis_nn_status run(karat_nn_dtypes dtypes, const cmsis_nn_fc_params *params,
                                     const int32_t *multipliers, const int32_t *shifts, size_t step,
                                     const cmsis_nn_dims *x_dims, const int8_t *x,
                                     const cmsis_nn_dims *weight_dims, const int8_t *weights,
                                     const void *bias, const cmsis_nn_dims *y_dims, int8_t *y) {
    const size_t bytes = karat_nn_bytes(dtypes);
    const karat_nn_channels channels = {
        bias,
        multipliers,
        shifts,
        step,
        params->output_offset,
        karat_cmsis_nn_range(params->activation.min, params->activation.max, bytes)};
    const size_t depth = (size_t)weight_dims->n;
    const size_t outputs = (size_t)y_dims->c;
    const karat_nn_window row = karat_nn_row(depth, params->input_offset);
    for (int32_t left = outputs == 0 ? 0 : x_dims->n; left > 0;
         left--, x += depth * bytes, y += outputs * bytes) {
        if (dtypes == KARAT_NN_S8 && params->filter_offset != 0) {
            run_offset_row(&channels, params, x, weights, depth, outputs, y);
        } else {
            karat_nn_make_outputs(dtypes, &channels, &row, x, weights, 0, outputs, y);
        }
    }
    return ARM_CMSIS_NN_SUCCESS;
}

arm_cmsis_nn_status arm_fully_connected_wrapper_s8(KARAT_NN_DENSE(cmsis_nn_quant_params, int8_t,
                                                                  int32_t)) {
    return run(KARAT_NN_S8, params, scales->multiplier, scales->shift, scales->is_per_channel != 0,
               x_dims, x, weight_dims, weights, bias, y_dims, y);
}

arm_cmsis_nn_status arm_fully_connected_per_channel_s8(
    KARAT_NN_DENSE(cmsis_nn_per_channel_quant_params, int8_t, int32_t)) {
    return run(KARAT_NN_S8, params, scales->multiplier, scales->shift, 1, x_dims, x, weight_dims,
               weights, bias, y_dims, y);
}

arm_cmsis_nn_status arm_fully_connected_s8(KARAT_NN_DENSE(cmsis_nn_per_tensor_quant_params, int8_t,
                                                          int32_t)) {
    return run(KARAT_NN_S8, params, &scales->multiplier, &scales->shift, 0, x_dims, x, weight_dims,
               weights, bias, y_dims, y);
}

arm_cmsis_nn_status arm_fully_connected_s4(KARAT_NN_DENSE(cmsis_nn_per_tensor_quant_params, int8_t,
                                                          int32_t)) {
    return run(KARAT_NN_S4, params, &scales->multiplier, &scales->shift, 0, x_dims, x, weight_dims,
               weights, bias, y_dims, y);
}

arm_cmsis_nn_status arm_fully_connected_s16(KARAT_NN_DENSE(cmsis_nn_per_tensor_quant_params,
                                                           int16_t, int64_t)) {
    return run(KARAT_NN_S16_WIDE, params, &scales->multiplier, &scales->shift, 0, x_dims,
               (const int8_t *)x, weight_dims, weights, bias, y_dims, (int8_t *)y);
}

arm_cmsis_nn_status arm_vector_sum_s8(int32_t *sums, int32_t depth, int32_t rows,
                                      const int8_t *weights, int32_t x_offset,
                                      int32_t weight_offset, const int32_t *bias) {
    for (int32_t row = 0; row < rows; row++, weights += depth) {
        const uint32_t total =
            sum_bytes(weights, (size_t)depth) + (uint32_t)(depth * weight_offset);
        sums[row] =
            (int32_t)((bias == NULL ? 0 : (uint32_t)bias[row]) + (uint32_t)x_offset * total);
    }
    return ARM_CMSIS_NN_SUCCESS;
}

int32_t arm_fully_connected_s8_get_buffer_size(const cmsis_nn_dims *dims) {
    (void)dims;
    return 0;
}

KARAT_NN_ALIASES(arm_fully_connected_s8_get_buffer_size, arm_fully_connected_s8_get_buffer_size_dsp,
                 arm_fully_connected_s8_get_buffer_size_mve,
                 arm_fully_connected_s16_get_buffer_size,
                 arm_fully_connected_s16_get_buffer_size_dsp,
                 arm_fully_connected_s16_get_buffer_size_mve);
