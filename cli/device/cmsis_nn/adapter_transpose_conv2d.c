#include "karat_cmsis_nn.h"

karat_adapter adapter_transpose_conv2d;

int adapter_transpose_conv2d(const karat_job *job) {
    REQUIRE(!unfit_convolution(job), unfit_convolution(job));
    REQUIRE(all_are(job, 2, KARAT_TYPE_INT8), "no function has these dtypes");
    const karat_params *const p = &job->params;
    const karat_operand *const in = job->inputs;
    const cmsis_nn_transpose_conv_params params = {
        WINDOW_FIELDS(p),
        .padding_offsets = tile(p->pad_bottom - p->pad_top, p->pad_right - p->pad_left),
    };
    const cmsis_nn_per_channel_quant_params channels = channels_of(p);
    const cmsis_nn_dims x = dims_of(&in[0]);
    const cmsis_nn_dims weights = dims_of(&in[1]);
    const cmsis_nn_dims bias = dims_from(&p->output_channels, 1, 1);
    const cmsis_nn_dims y = dims_of(&job->output);
    const int32_t bytes = arm_transpose_conv_s8_get_buffer_size(&params, &x, &weights, &y);
    const int32_t reversed_bytes =
        arm_transpose_conv_s8_get_reverse_conv_buffer_size(&params, &x, &weights);
    cmsis_nn_context context;
    cmsis_nn_context reversed;
    REQUIRE(make_context(job, bytes, &context) && make_context(job, reversed_bytes, &reversed),
            "no room");
    return arm_transpose_conv_wrapper_s8(&context, &reversed, &params, &channels, &x, in[0].data,
                                         &weights, in[1].data, &bias, in[2].data, &y, job->result);
}
