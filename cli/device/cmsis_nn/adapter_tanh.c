#include "karat_cmsis_nn.h"

karat_adapter adapter_tanh;

int adapter_tanh(const karat_job *job) {
    int32_t left_shift = 0;
    const char *const unfit = describe_activation(job, &left_shift);
    REQUIRE(!unfit, unfit);
    return arm_nn_activation_s16(job->inputs[0].data, job->result, job->params.output_count,
                                 left_shift, ARM_TANH);
}
