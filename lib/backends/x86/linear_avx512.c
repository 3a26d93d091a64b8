#include "backends/x86/linear_avx512.h"

#include "backends/x86/linear_nibbles.h"

const karat_microkernels karat_microkernels_avx512 = {
    SHARED_MICROKERNELS("avx512"),
    .narrower = &karat_microkernels_avx2,
    .stage[KARAT_OPERANDS_NIBBLE] = stage_nibbles,
    .multiply[KARAT_OPERANDS_NIBBLE] = multiply_nibbles,
};
