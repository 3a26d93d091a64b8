#include "karat_cmsis_nn.h"

karat_adapter adapter_max_pool2d;

int adapter_max_pool2d(const karat_job *job) {
    pool_call call;
    const char *const unfit = describe_pool(job, &call);
    REQUIRE(!unfit, unfit);
    const cmsis_nn_context none = {NULL, 0};
    const void *const x = job->inputs[0].data;
    if (job->output.dtype == KARAT_TYPE_INT8) {
        return arm_max_pool_s8(&none, &call.params, &call.x, x, &call.window, &call.y, job->result);
    }
    return arm_max_pool_s16(&none, &call.params, &call.x, x, &call.window, &call.y, job->result);
}
