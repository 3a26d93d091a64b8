#include "kernels.h"

karat_adapter adapter_add;

int adapter_add(const karat_job *job) {
    const karat_params *p = &job->params;
    const int8_t *a = job->inputs[0].data;
    const int8_t *b = job->inputs[1].data;
    const size_t count = job->output.count;
    if (!is_supported(job) || job->inputs[0].count != count || job->inputs[1].count != count) {
        return karat_skip(
            job, "it takes int8 of one shape, and nothing that has to broadcast to another");
    }
    const int32_t raise = 1 << p->left_shift;
    for (size_t i = 0; i < count; i++) {
        const int32_t sum = rescale((a[i] + p->a_offset) * raise, p->a_multiplier, p->a_shift) +
                            rescale((b[i] + p->b_offset) * raise, p->b_multiplier, p->b_shift);
        ((int8_t *)job->result)[i] = finish(p, sum, 0);
    }
    return KARAT_DONE;
}
