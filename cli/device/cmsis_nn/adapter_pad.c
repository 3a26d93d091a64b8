#include "karat_cmsis_nn.h"

karat_adapter adapter_pad;

int adapter_pad(const karat_job *job) {
    const karat_params *const p = &job->params;
    const int32_t rank = job->output.rank;
    REQUIRE(all_are(job, 1, KARAT_TYPE_INT8) && all_alike(job, 1), "no function has these dtypes");
    REQUIRE(rank <= 4, "it has more than four axes");
    REQUIRE(!unfit_tensors(job), unfit_tensors(job));
    int32_t sides[2][4];
    for (int32_t axis = 0; axis < rank; axis++) {
        sides[0][axis] = p->paddings[axis][0];
        sides[1][axis] = p->paddings[axis][1];
    }
    const cmsis_nn_dims x = dims_of(&job->inputs[0]);
    const cmsis_nn_dims before = dims_from(sides[0], rank, 0);
    const cmsis_nn_dims after = dims_from(sides[1], rank, 0);
    return arm_pad_s8(job->inputs[0].data, job->result, (int8_t)p->integer_value, &x, &before,
                      &after);
}
