#include "karat_cmsis_nn.h"

karat_adapter adapter_conv2d;

int adapter_conv2d(const karat_job *job) {
    REQUIRE(!unfit_convolution(job), unfit_convolution(job));
    const karat_params *const p = &job->params;
    const karat_operand *const in = job->inputs;
    const cmsis_nn_conv_params params = {WINDOW_FIELDS(p)};
    const cmsis_nn_per_channel_quant_params channels = channels_of(p);
    const cmsis_nn_dims x = dims_of(&in[0]);
    const cmsis_nn_dims weights = dims_of(&in[1]);
    const cmsis_nn_dims bias = dims_from(&p->output_channels, 1, 1);
    const cmsis_nn_dims y = dims_of(&job->output);
    cmsis_nn_context context;
    REQUIRE(p->groups == 1 || all_are(job, 2, KARAT_TYPE_INT8), "only int8 has groups");
    if (in[0].dtype == KARAT_TYPE_INT16) {
        const cmsis_nn_bias_data bias_data = {in[2].data, p->accumulator_bits == 32};
        const int32_t bytes = arm_convolve_wrapper_s16_get_buffer_size(&params, &x, &weights, &y);
        REQUIRE(make_context(job, bytes, &context), "no room");
        return arm_convolve_wrapper_s16(&context, &params, &channels, &x, in[0].data, &weights,
                                        in[1].data, &bias, &bias_data, &y, job->result);
    }
    if (in[1].dtype == KARAT_TYPE_INT4) {
        const int32_t bytes = arm_convolve_wrapper_s4_get_buffer_size(&params, &x, &weights, &y);
        REQUIRE(make_context(job, bytes, &context), "no room");
        return arm_convolve_wrapper_s4(&context, &params, &channels, &x, in[0].data, &weights,
                                       in[1].data, &bias, in[2].data, &y, job->result);
    }
    const int32_t bytes = arm_convolve_wrapper_s8_get_buffer_size(&params, &x, &weights, &y);
    REQUIRE(make_context(job, bytes, &context), "no room");
    return arm_convolve_wrapper_s8(&context, &params, &channels, &x, in[0].data, &weights,
                                   in[1].data, &bias, in[2].data, &y, job->result);
}
