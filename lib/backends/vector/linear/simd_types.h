/* The vectors that the microkernels need beyond simd.h's. */
#ifndef KARAT_VECTOR_LINEAR_SIMD_TYPES_H
#define KARAT_VECTOR_LINEAR_SIMD_TYPES_H

#include "backends/vector/linear/microkernels.h"
#include "simd/simd.h"
#include <karat/base.h>

typedef int64_t vs64 __attribute__((vector_size(VECTOR_BYTES)));

/* Two vectors that belong together. */
typedef struct vs32_pair {
    vs32 first;
    vs32 second;
} vs32_pair;

KARAT_INLINE vs32 splat_step(const void *operands) {
    int32_t step = 0;
    __builtin_memcpy(&step, operands, sizeof step);
    return vs32_splat(step);
}

#endif
