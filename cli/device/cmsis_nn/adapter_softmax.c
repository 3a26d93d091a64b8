#include "karat_cmsis_nn.h"

karat_adapter adapter_softmax;

int adapter_softmax(const karat_job *job) {
    const karat_params *const p = &job->params;
    REQUIRE(!unfit_arithmetic(job), unfit_arithmetic(job));
    REQUIRE(all_are(job, 1, KARAT_TYPE_INT8), "no function has these dtypes");
    arm_softmax_s8(job->inputs[0].data, p->batches, p->depth, p->multiplier[0], p->shift[0],
                   p->diff_min, job->result);
    return KARAT_DONE;
}
