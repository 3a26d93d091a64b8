#include "karat_cmsis_nn.h"

karat_adapter adapter_transpose;

/* Here, sizes of 1 go behind a shape of fewer than four axes. */
static cmsis_nn_dims leading_dims(const karat_operand *tensor) {
    int32_t sizes[4];
    for (int32_t axis = 0; axis < 4; axis++) {
        sizes[axis] = axis < tensor->rank ? tensor->shape[axis] : 1;
    }
    return dims_from(sizes, 4, 1);
}

int adapter_transpose(const karat_job *job) {
    REQUIRE(all_are(job, 1, KARAT_TYPE_INT8), "no function has these dtypes");
    REQUIRE(job->output.rank >= 1 && job->output.rank <= 4, "it has no axis, or more than four");
    REQUIRE(!unfit_tensors(job), unfit_tensors(job));
    const cmsis_nn_transpose_params params = {job->output.rank, (const uint32_t *)job->params.perm};
    const cmsis_nn_dims x = leading_dims(&job->inputs[0]);
    const cmsis_nn_dims y = leading_dims(&job->output);
    return arm_transpose_s8(job->inputs[0].data, job->result, &x, &y, &params);
}
