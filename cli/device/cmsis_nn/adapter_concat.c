#include "karat_cmsis_nn.h"

karat_adapter adapter_concat;

/* The interface calls the axes w, z, y and x, and copies one input at a time. */
int adapter_concat(const karat_job *job) {
    REQUIRE(all_are(job, job->input_count, KARAT_TYPE_INT8), "no function has these dtypes");
    REQUIRE(all_alike(job, job->input_count), "the scales or zero points differ");
    REQUIRE(job->output.rank <= 4, "it has more than four axes");
    const cmsis_nn_dims all = dims_of(&job->output);
    REQUIRE((all.n | all.h | all.w | all.c) <= UINT16_MAX, "an axis is longer than 65535");
    const int32_t axis = job->params.axis;
    const uint16_t total = (uint16_t)job->output.shape[axis];
    uint32_t offset = 0;
    for (const karat_operand *in = job->inputs; in < job->inputs + job->input_count; in++) {
        const cmsis_nn_dims part = dims_of(in);
        const uint16_t x = (uint16_t)part.c;
        const uint16_t y = (uint16_t)part.w;
        const uint16_t z = (uint16_t)part.h;
        const uint16_t w = (uint16_t)part.n;
        if (axis == in->rank - 1) {
            arm_concatenation_s8_x(in->data, x, y, z, w, job->result, total, offset);
        } else if (axis == in->rank - 2) {
            arm_concatenation_s8_y(in->data, x, y, z, w, job->result, total, offset);
        } else if (axis == in->rank - 3) {
            arm_concatenation_s8_z(in->data, x, y, z, w, job->result, total, offset);
        } else {
            arm_concatenation_s8_w(in->data, x, y, z, w, job->result, offset);
        }
        offset += (uint32_t)in->shape[axis];
    }
    return KARAT_DONE;
}
