/* Loading and storing part of a vector, where no instruction masks bytes. */
#ifndef KARAT_VECTOR_LINEAR_SIMD_BYTES_H
#define KARAT_VECTOR_LINEAR_SIMD_BYTES_H

#include "backends/vector/linear/simd_types.h"

/* Copies fewer than VECTOR_BYTES as two pieces of one size, which may overlap. */
KARAT_INLINE void copy_few(unsigned char *to, const unsigned char *from, size_t bytes) {
    UNROLLED for (int level = __builtin_ctz(VECTOR_BYTES) - 1; level >= 0; level--) {
        const size_t piece = (size_t)1 << level;
        if (bytes >> level == 1) {
            const size_t rest = bytes & (piece - 1);
            __builtin_memcpy(to, from, piece);
            __builtin_memcpy(to + rest, from + rest, piece);
        }
    }
}

/* Fewer bytes than a vector has. The rest are 0. */
KARAT_INLINE vs32 load_bytes(const void *from, size_t bytes) {
    vs32 x = {0};
    copy_few((unsigned char *)&x, from, bytes);
    return x;
}

/* Up to half a vector. */
KARAT_INLINE void store_bytes(void *to, vs32 x, size_t bytes) {
    if (bytes == LANES) {
        __builtin_memcpy(to, &x, LANES);
    } else {
        const vs32 spilled = x;
        copy_few(to, (const unsigned char *)&spilled, bytes);
    }
}

#endif
