#include "backends/x86/linear_avx2.h"

#include "backends/x86/linear_nibbles.h"

const karat_microkernels karat_microkernels_avx2 = {
    SHARED_MICROKERNELS("avx2"),
    .stage[KARAT_OPERANDS_NIBBLE] = stage_nibbles,
    .multiply[KARAT_OPERANDS_NIBBLE] = multiply_nibbles,
};
