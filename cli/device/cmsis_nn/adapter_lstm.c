#include "karat_cmsis_nn.h"

karat_adapter adapter_lstm;

/* The inputs that follow x and the state. Each kind has the gates i, f, c and o. */
enum { GATES = 4, WEIGHTS = 3, RECURRENT = WEIGHTS + GATES, BIASES = RECURRENT + GATES };

/* The bias, with the weights' sums times the offset. */
static const void *effective_bias(const karat_job *job, const karat_operand *weights,
                                  int32_t offset, const void *bias, void *sums) {
    if (job->output.dtype == KARAT_TYPE_INT8) {
        arm_vector_sum_s8(sums, weights->shape[1], weights->shape[0], weights->data, offset, 0,
                          bias);
    } else {
        arm_vector_sum_s8_s64(sums, weights->shape[1], weights->shape[0], weights->data, offset,
                              bias);
    }
    return sums;
}

/* `sums` has room for two of each unit. */
static void describe_gate(const karat_job *job, int index, int64_t *sums,
                          cmsis_nn_lstm_gate *gate) {
    static const char *const names[GATES][4] = {
        {"weights_i_multiplier", "weights_i_shift", "recurrent_i_multiplier", "recurrent_i_shift"},
        {"weights_f_multiplier", "weights_f_shift", "recurrent_f_multiplier", "recurrent_f_shift"},
        {"weights_c_multiplier", "weights_c_shift", "recurrent_c_multiplier", "recurrent_c_shift"},
        {"weights_o_multiplier", "weights_o_shift", "recurrent_o_multiplier", "recurrent_o_shift"},
    };
    const karat_operand *const weights = &job->inputs[WEIGHTS + index];
    const karat_operand *const recurrent = &job->inputs[RECURRENT + index];
    gate->bias = job->inputs[BIASES + index].data;
    gate->input_multiplier = karat_integer(job, names[index][0]);
    gate->input_shift = karat_integer(job, names[index][1]);
    gate->input_weights = weights->data;
    gate->input_effective_bias =
        effective_bias(job, weights, -job->inputs[0].zero_point, gate->bias, sums);
    gate->hidden_multiplier = karat_integer(job, names[index][2]);
    gate->hidden_shift = karat_integer(job, names[index][3]);
    gate->hidden_weights = recurrent->data;
    gate->hidden_effective_bias =
        effective_bias(job, recurrent, -job->inputs[1].zero_point, NULL, sums + weights->shape[0]);
    gate->activation_type = ARM_SIGMOID;
}

int adapter_lstm(const karat_job *job) {
    const karat_params *const p = &job->params;
    REQUIRE(!unfit_arithmetic(job), unfit_arithmetic(job));
    REQUIRE(karat_integer(job, "cell_limit") <= INT16_MAX, "the cell is not clipped");
    cmsis_nn_lstm_params params;
    params.time_major = karat_integer(job, "time_major");
    params.batch_size = p->batches;
    params.time_steps = karat_integer(job, "steps");
    params.input_size = karat_integer(job, "features");
    params.hidden_size = karat_integer(job, "units");
    params.input_offset = -job->inputs[0].zero_point;
    params.forget_to_cell_multiplier = karat_integer(job, "forget_to_cell_multiplier");
    params.forget_to_cell_shift = karat_integer(job, "forget_to_cell_shift");
    params.input_to_cell_multiplier = karat_integer(job, "input_to_cell_multiplier");
    params.input_to_cell_shift = karat_integer(job, "input_to_cell_shift");
    params.cell_clip = karat_integer(job, "cell_limit");
    params.cell_scale_power = karat_integer(job, "cell_scale_power");
    params.output_multiplier = p->multiplier[0];
    params.output_shift = p->shift[0];
    params.output_offset = p->output_offset;

    const size_t units = (size_t)params.hidden_size;
    int64_t *const sums = karat_scratch(job, units * 2 * GATES * sizeof *sums, sizeof *sums);
    cmsis_nn_lstm_context buffers;
    buffers.temp1 = karat_scratch(job, job->inputs[2].bytes, 16);
    buffers.temp2 = karat_scratch(job, job->inputs[2].bytes, 16);
    buffers.hidden_state = job->state[0];
    buffers.cell_state = job->state[1];
    REQUIRE(sums && buffers.temp1 && buffers.temp2, "no room");
    cmsis_nn_lstm_gate *const gates[GATES] = {&params.input_gate, &params.forget_gate,
                                              &params.cell_gate, &params.output_gate};
    for (int i = 0; i < GATES; i++) {
        describe_gate(job, i, sums + 2 * units * (size_t)i, gates[i]);
    }
    params.cell_gate.activation_type =
        karat_integer(job, "cell_activation") == 0 ? ARM_TANH : ARM_SIGMOID;
    if (job->output.dtype == KARAT_TYPE_INT8) {
        return arm_lstm_unidirectional_s8(job->inputs[0].data, job->result, &params, &buffers);
    }
    return arm_lstm_unidirectional_s16(job->inputs[0].data, job->result, &params, &buffers);
}
