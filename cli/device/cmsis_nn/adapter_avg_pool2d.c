#include "karat_cmsis_nn.h"

karat_adapter adapter_avg_pool2d;

int adapter_avg_pool2d(const karat_job *job) {
    pool_call call;
    const char *const unfit = describe_pool(job, &call);
    REQUIRE(!unfit, unfit);
    cmsis_nn_context context;
    const void *const x = job->inputs[0].data;
    if (job->output.dtype == KARAT_TYPE_INT8) {
        REQUIRE(make_context(job, arm_avgpool_s8_get_buffer_size(call.y.w, call.x.c), &context),
                "no room");
        return arm_avgpool_s8(&context, &call.params, &call.x, x, &call.window, &call.y,
                              job->result);
    }
    REQUIRE(make_context(job, arm_avgpool_s16_get_buffer_size(call.y.w, call.x.c), &context),
            "no room");
    return arm_avgpool_s16(&context, &call.params, &call.x, x, &call.window, &call.y, job->result);
}
