#include "karat_cmsis_nn.h"

karat_adapter adapter_clamp;

/* Whether a limit, as a stored value, surely rounds to a number from `low` to `high`. */
static int is_stored_as(const karat_operand *tensor, float limit, float low, float high) {
    const float stored = limit / tensor->scale + (float)tensor->zero_point;
    return stored > low - 0.49F && (stored < high + 0.49F || high > INT16_MAX);
}

/* The interface's ReLUs work in place, on stored values, with limits of their own. */
int adapter_clamp(const karat_job *job) {
    const karat_params *const p = &job->params;
    const karat_operand *const y = &job->output;
    const int is_int8 = all_are(job, 1, KARAT_TYPE_INT8);
    REQUIRE(is_int8 || all_are(job, 1, KARAT_TYPE_INT16), "no function has these dtypes");
    REQUIRE(all_alike(job, 1), "the scales or zero points differ");
    REQUIRE(y->count <= UINT16_MAX, "it has more than 65535 elements");
    const int is_relu6 = is_int8 && is_stored_as(y, p->max, 6, 6);
    const int is_relu = is_stored_as(y, p->max, is_int8 ? INT8_MAX : INT16_MAX, INT16_MAX + 1);
    REQUIRE(y->scale > 0 && is_stored_as(y, p->min, 0, 0) && (is_relu6 || is_relu),
            "no function has these limits");
    copy_bytes(job->result, job->inputs[0].data, y->bytes);
    if (is_relu6) {
        arm_relu6_s8(job->result, (uint16_t)y->count);
    } else if (is_int8) {
        arm_relu_q7(job->result, (uint16_t)y->count);
    } else {
        arm_relu_q15(job->result, (uint16_t)y->count);
    }
    return KARAT_DONE;
}
