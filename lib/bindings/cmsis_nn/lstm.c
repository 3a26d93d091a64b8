#include "backends/portable/recurrent/lstm.h"
#include "backends/armv7em/kernels.h"
#include "bindings/cmsis_nn/functions.h"
#include "bindings/cmsis_nn/range.h"
#include "core/bytes.h"

KARAT_NOINLINE static void describe_product(const void *weights, const void *bias,
                                            karat_multiplier by, karat_lstm_product *product) {
    product->narrow = karat_cmsis_nn_rescaler(by.m, by.shift);
    product->wide = by;
    product->weights = weights;
    product->bias = bias;
    product->wide_bias = bias;
}

/* The effective biases hold the zero points' share, so no offset is left to add. */
static void describe(const cmsis_nn_lstm_params *params, karat_lstm_constants *lstm) {
    const cmsis_nn_lstm_gate *const gates[] = {
        [KARAT_GATE_INPUT] = &params->input_gate,
        [KARAT_GATE_FORGET] = &params->forget_gate,
        [KARAT_GATE_CELL] = &params->cell_gate,
        [KARAT_GATE_OUTPUT] = &params->output_gate,
    };
    for (size_t i = 0; i < KARAT_GATES; i++) {
        const cmsis_nn_lstm_gate *const gate = gates[i];
        describe_product(gate->input_weights, gate->input_effective_bias,
                         (karat_multiplier){gate->input_multiplier, gate->input_shift},
                         &lstm->products[KARAT_OF_X][i]);
        describe_product(gate->hidden_weights, gate->hidden_effective_bias,
                         (karat_multiplier){gate->hidden_multiplier, gate->hidden_shift},
                         &lstm->products[KARAT_OF_HIDDEN][i]);
    }
    lstm->keep =
        karat_cmsis_nn_rescaler(params->forget_to_cell_multiplier, params->forget_to_cell_shift);
    lstm->admit =
        karat_cmsis_nn_rescaler(params->input_to_cell_multiplier, params->input_to_cell_shift);
    lstm->expose = karat_cmsis_nn_rescaler(params->output_multiplier, params->output_shift);
    lstm->sizes = (karat_lstm_sizes){(size_t)params->batch_size, (size_t)params->time_steps,
                                     (size_t)params->input_size, (size_t)params->hidden_size,
                                     params->time_major != 0};
    lstm->cell_argument = karat_lstm_cell_argument(params->cell_scale_power);
    lstm->cell_range =
        params->cell_clip > 0
            ? karat_cmsis_nn_range(-params->cell_clip, params->cell_clip, sizeof(int16_t))
            : (karat_stored_range){INT16_MIN, INT16_MAX};
    lstm->offsets[KARAT_OF_X] = lstm->offsets[KARAT_OF_HIDDEN] = 0;
    lstm->y_zero_point = params->output_offset;
    lstm->isa = KARAT_ISA_ARMV7EM;
    lstm->sigmoid_cell_gate = params->cell_gate.activation_type == ARM_SIGMOID;
}

static arm_cmsis_nn_status run(karat_kernel *kernel, size_t bytes, const void *x, void *y,
                               const cmsis_nn_lstm_params *params,
                               const cmsis_nn_lstm_context *buffers) {
    if (params->input_gate.activation_type != ARM_SIGMOID ||
        params->forget_gate.activation_type != ARM_SIGMOID ||
        params->output_gate.activation_type != ARM_SIGMOID) {
        return ARM_CMSIS_NN_NO_IMPL_ERROR;
    }
    karat_lstm_constants lstm;
    describe(params, &lstm);
    void *const outputs[] = {y,
                             buffers->hidden_state != NULL ? buffers->hidden_state : buffers->temp1,
                             buffers->cell_state};
    if (buffers->hidden_state == NULL) {
        const size_t count = lstm.sizes.batches * lstm.sizes.units;
        karat_set_bytes(outputs[1], bytes == 1 ? params->output_offset : 0, count * bytes);
        karat_set_bytes(outputs[2], 0, count * sizeof(int16_t));
    }
    karat_lstm_work work;
    kernel(&lstm, &x, outputs, &work);
    return ARM_CMSIS_NN_SUCCESS;
}

arm_cmsis_nn_status arm_lstm_unidirectional_s8(const int8_t *x, int8_t *y,
                                               const cmsis_nn_lstm_params *params,
                                               cmsis_nn_lstm_context *buffers) {
    return run(karat_lstm_s8_armv7em, sizeof *x, x, y, params, buffers);
}

arm_cmsis_nn_status arm_lstm_unidirectional_s16(const int16_t *x, int16_t *y,
                                                const cmsis_nn_lstm_params *params,
                                                cmsis_nn_lstm_context *buffers) {
    return run(karat_lstm_s16_armv7em, sizeof *x, x, y, params, buffers);
}

arm_cmsis_nn_status arm_vector_sum_s8_s64(int64_t *sums, int32_t columns, int32_t rows,
                                          const int8_t *weights, int32_t offset,
                                          const int64_t *bias) {
    for (int32_t row = 0; row < rows; row++) {
        int64_t sum = 0;
        for (int32_t column = 0; offset != 0 && column < columns; column++) {
            sum += *weights++;
        }
        sums[row] = sum * offset + (bias != NULL ? bias[row] : 0);
    }
    return ARM_CMSIS_NN_SUCCESS;
}
