#include "backends/neon/linear.h"

#include "backends/vector/linear/simd.h"

const karat_microkernels karat_microkernels_neon = {
    SHARED_MICROKERNELS("neon"),
    .planar_words = true,
};
