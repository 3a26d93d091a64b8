#include "karat_cmsis_nn.h"

karat_adapter adapter_mul;

/* The two functions differ only in their pointers' types. */
#define CALL(function)                                                                             \
    function(job->inputs[0].data, job->inputs[1].data, p->a_offset, p->b_offset, job->result,      \
             p->output_offset, p->multiplier[0], p->shift[0], p->activation_min,                   \
             p->activation_max, p->output_count)

int adapter_mul(const karat_job *job) {
    const karat_params *const p = &job->params;
    REQUIRE(!unfit_pair(job), unfit_pair(job));
    return job->output.dtype == KARAT_TYPE_INT8 ? CALL(arm_elementwise_mul_s8)
                                                : CALL(arm_elementwise_mul_s16);
}
