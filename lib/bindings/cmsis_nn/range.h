/* CMSIS-NN takes limits beyond a dtype's own, and the kernels do not. */
#ifndef KARAT_CMSIS_NN_RANGE_H
#define KARAT_CMSIS_NN_RANGE_H

#include "backends/armv7em/dsp.h"
#include "core/activation.h"

KARAT_INLINE karat_stored_range karat_cmsis_nn_range(int32_t min, int32_t max, size_t bytes) {
    return (karat_stored_range){karat_m4_saturate(min, bytes), karat_m4_saturate(max, bytes)};
}

#endif
