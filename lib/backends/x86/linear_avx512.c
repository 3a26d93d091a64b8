#include "backends/x86/linear_avx512.h"

#include "backends/x86/linear_nibbles.h"

const karat_microkernels karat_microkernels_avx512 = {
    SHARED_MICROKERNELS("avx512"),
    .stage[KARAT_CELLS_NIBBLE] = stage_nibbles,
    .multiply[KARAT_CELLS_NIBBLE] = multiply_nibbles,
};
