#include "karat_cmsis_nn.h"

karat_adapter adapter_clamp;

/* The interface's ReLUs work in place, on stored values, with limits of their own. */
int adapter_clamp(const karat_job *job) {
    const karat_params *const p = &job->params;
    const int is_int8 = all_are(job, 1, KARAT_TYPE_INT8);
    REQUIRE(p->fixed_point && (is_int8 || all_are(job, 1, KARAT_TYPE_INT16)),
            "no function has these dtypes");
    REQUIRE(all_alike(job, 1), "the scales or zero points differ");
    REQUIRE(job->output.count <= UINT16_MAX, "it has more than 65535 elements");
    const int is_relu6 = is_int8 && p->activation_max == 6;
    REQUIRE(p->activation_min == 0 &&
                (is_relu6 || p->activation_max == (is_int8 ? INT8_MAX : INT16_MAX)),
            "no function has these limits");
    const uint16_t count = (uint16_t)job->output.count;
    copy_bytes(job->result, job->inputs[0].data, job->output.bytes);
    if (is_relu6) {
        arm_relu6_s8(job->result, count);
    } else if (is_int8) {
        arm_relu_q7(job->result, count);
    } else {
        arm_relu_q15(job->result, count);
    }
    return KARAT_DONE;
}
