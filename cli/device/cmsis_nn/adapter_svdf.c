#include "karat_cmsis_nn.h"

karat_adapter adapter_svdf;

int adapter_svdf(const karat_job *job) {
    const karat_params *const p = &job->params;
    const karat_operand *const in = job->inputs;
    REQUIRE(!unfit_arithmetic(job), unfit_arithmetic(job));
    REQUIRE(in[1].zero_point == 0, "the state has a zero point");
    const int32_t features = karat_integer(job, "features");
    const int32_t filters = karat_integer(job, "filters");
    const int32_t rank = karat_integer(job, "rank");
    const int32_t top = in[1].dtype == KARAT_TYPE_INT8 ? INT8_MAX : INT16_MAX;
    const cmsis_nn_svdf_params params = {
        rank, in[0].zero_point, p->output_offset, {-top - 1, top}, clamp_of(p)};
    const cmsis_nn_per_tensor_quant_params to_state = {karat_integer(job, "state_multiplier"),
                                                       karat_integer(job, "state_shift")};
    const cmsis_nn_per_tensor_quant_params to_output = {p->multiplier[0], p->shift[0]};
    const cmsis_nn_dims x = {p->batches, features, 1, 1};
    const cmsis_nn_dims by_feature = {filters, features, 1, 1};
    const cmsis_nn_dims by_time = {filters, karat_integer(job, "memory"), 1, 1};
    const cmsis_nn_dims state = {p->batches, filters * by_time.h, 1, 1};
    const cmsis_nn_dims bias = {filters / rank, 1, 1, 1};
    const cmsis_nn_dims y = {p->batches, filters / rank, 1, 1};
    cmsis_nn_context of_filters;
    cmsis_nn_context of_units;
    cmsis_nn_context sums;
    REQUIRE(make_context(job, 4 * p->batches * filters, &of_filters) &&
                make_context(job, 4 * p->output_count, &of_units),
            "no room");
    if (in[1].dtype == KARAT_TYPE_INT16) {
        return arm_svdf_state_s16_s8(&of_filters, &of_units, &params, &to_state, &to_output, &x,
                                     in[0].data, &state, job->state[0], &by_feature, in[2].data,
                                     &by_time, in[3].data, &bias, in[4].data, &y, job->result);
    }
    REQUIRE(make_context(job, arm_svdf_s8_get_buffer_size(&by_feature), &sums), "no room");
    if (sums.buf) {
        arm_vector_sum_s8(sums.buf, features, filters, in[2].data, p->input_offset, 0, NULL);
    }
    return arm_svdf_s8(&sums, &of_filters, &of_units, &params, &to_state, &to_output, &x,
                       in[0].data, &state, job->state[0], &by_feature, in[2].data, &by_time,
                       in[3].data, &bias, in[4].data, &y, job->result);
}
