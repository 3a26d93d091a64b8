/* CMSIS-NN's limits and multipliers, as the kernels take them. */
#ifndef KARAT_CMSIS_NN_RANGE_H
#define KARAT_CMSIS_NN_RANGE_H

#include "backends/armv7em/dsp.h"
#include "backends/portable/matrix/rescaler.h"
#include "bindings/cmsis_nn/types.h"
#include "core/activation.h"

/* It takes limits beyond a dtype's own. */
KARAT_INLINE karat_stored_range karat_cmsis_nn_range(int32_t min, int32_t max, size_t bytes) {
    return (karat_stored_range){karat_m4_saturate(min, bytes), karat_m4_saturate(max, bytes)};
}

static inline karat_rescaler karat_cmsis_nn_rescaler(int32_t multiplier, int32_t shift) {
    return karat_rescaler_for((karat_multiplier){multiplier, shift}, KARAT_CMSIS_NN_SINGLE);
}

#endif
