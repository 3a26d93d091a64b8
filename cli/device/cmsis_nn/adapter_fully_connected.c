#include "karat_cmsis_nn.h"

karat_adapter adapter_fully_connected;

int adapter_fully_connected(const karat_job *job) {
    const karat_params *const p = &job->params;
    const karat_operand *const in = job->inputs;
    REQUIRE(!unfit_layer(job), unfit_layer(job));
    REQUIRE(p->transpose_weights, "the weights are [K, N]");
    const cmsis_nn_fc_params params = {p->input_offset, p->weight_offset[0], p->output_offset,
                                       clamp_of(p)};
    const cmsis_nn_per_channel_quant_params channels = channels_of(p);
    const cmsis_nn_quant_params scaling = {channels.multiplier, channels.shift,
                                           !all_equal(p->multiplier, p->output_channels) ||
                                               !all_equal(p->shift, p->output_channels)};
    const cmsis_nn_dims x = {p->batches, 1, 1, p->input_channels};
    const cmsis_nn_dims weights = {p->input_channels, 1, 1, p->output_channels};
    const cmsis_nn_dims bias = {1, 1, 1, p->output_channels};
    const cmsis_nn_dims y = {p->batches, 1, 1, p->output_channels};
    cmsis_nn_context context = {NULL, 0};
    if (all_are(job, 2, KARAT_TYPE_INT8)) {
        REQUIRE(make_context(job, arm_fully_connected_s8_get_buffer_size(&weights), &context),
                "no room");
        if (context.buf) {
            arm_vector_sum_s8(context.buf, p->input_channels, p->output_channels, in[1].data,
                              params.input_offset, params.filter_offset, in[2].data);
        }
        return arm_fully_connected_wrapper_s8(&context, &params, &scaling, &x, in[0].data, &weights,
                                              in[1].data, &bias, in[2].data, &y, job->result);
    }
    REQUIRE(!scaling.is_per_channel, "only int8 has a scale for each channel");
    REQUIRE(params.filter_offset == 0, "the weights have a zero point");
    const cmsis_nn_per_tensor_quant_params tensor = {p->multiplier[0], p->shift[0]};
    if (in[1].dtype == KARAT_TYPE_INT4) {
        return arm_fully_connected_s4(&context, &params, &tensor, &x, in[0].data, &weights,
                                      in[1].data, &bias, in[2].data, &y, job->result);
    }
    REQUIRE(p->accumulator_bits == 64, "int16 sums in 64 bits");
    REQUIRE(make_context(job, arm_fully_connected_s16_get_buffer_size(&weights), &context),
            "no room");
    return arm_fully_connected_s16(&context, &params, &tensor, &x, in[0].data, &weights, in[1].data,
                                   &bias, in[2].data, &y, job->result);
}
