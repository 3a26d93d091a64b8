#include "karat_cmsis_nn.h"

karat_adapter adapter_maximum;

int adapter_maximum(const karat_job *job) {
    return call_extreme(job, arm_maximum_s8);
}
