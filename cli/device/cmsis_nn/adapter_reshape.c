#include "karat_cmsis_nn.h"

karat_adapter adapter_reshape;

int adapter_reshape(const karat_job *job) {
    REQUIRE(all_are(job, 1, KARAT_TYPE_INT8), "no function has these dtypes");
    arm_reshape_s8(job->inputs[0].data, job->result, (uint32_t)job->output.count);
    return KARAT_DONE;
}
