#include "karat_cmsis_nn.h"

karat_adapter adapter_minimum;

int adapter_minimum(const karat_job *job) {
    return call_extreme(job, arm_minimum_s8);
}
