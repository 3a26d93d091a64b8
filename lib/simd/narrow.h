/* Vector operations across element sizes: widening, narrowing, masks and shuffles. */
#ifndef KARAT_SIMD_NARROW_H
#define KARAT_SIMD_NARROW_H

#include "core/element.h"
#include "simd/simd.h"

/* The elements in one vector of bytes, and so in four of floats. */
#define GROUP ((size_t)VECTOR_BYTES)

typedef uint8_t vu8 __attribute__((vector_size(VECTOR_BYTES)));
typedef int8_t vs8 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t vu16 __attribute__((vector_size(VECTOR_BYTES)));
typedef int16_t vs16 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t vu64 __attribute__((vector_size(VECTOR_BYTES)));

/* The same width on every instruction set, for shuffles. */
typedef uint8_t block16 __attribute__((vector_size(16)));
typedef float quad __attribute__((vector_size(16)));

typedef struct vs32x4 {
    vs32 part[4];
} vs32x4;

KARAT_INLINE vu8 vu8_load(const void *from) {
    vu8 x;
    __builtin_memcpy(&x, from, sizeof x);
    return x;
}

KARAT_INLINE void vu8_store(void *to, vu8 x) {
    __builtin_memcpy(to, &x, sizeof x);
}

/* The first `bytes` bytes, and zeros. */
KARAT_INLINE block16 block16_load(const void *from, size_t bytes) {
    typedef uint64_t words __attribute__((vector_size(16)));
    uint64_t word[2] = {0};
    if (bytes == sizeof(block16)) {
        block16 whole;
        __builtin_memcpy(&whole, from, sizeof whole);
        return whole;
    }
    __builtin_memcpy(word, from, bytes);
    return (block16)(words){word[0], 0};
}

#if defined(__AVX512F__)
#include "simd/narrow_avx512.h"
#elif defined(__AVX2__)
#include "simd/narrow_avx2.h"
#else
#include "simd/narrow_neon.h"
#endif

/* Stores a group as int8, uint8 or int16, saturating. */
KARAT_INLINE void vs32x4_store(karat_dtype dtype, void *to, vs32x4 x) {
    if (dtype == KARAT_INT16) {
        vu8_store(to, (vu8)vs16_pack(x.part[0], x.part[1]));
        vu8_store((uint8_t *)to + VECTOR_BYTES, (vu8)vs16_pack(x.part[2], x.part[3]));
    } else {
        vu8_store(to, vu8_pack(dtype, x));
    }
}

/* LANES elements of int8, uint8 or int16, from element i on. */
KARAT_INLINE vs32 vs32_load_fixed(karat_dtype dtype, const void *data, size_t i) {
    return vs32_widen(dtype, (const uint8_t *)data + i * karat_stored_bytes(dtype));
}

/* The upper half of the lanes added to the lower, until one lane is left. */
KARAT_INLINE float vf32_fold_sum(vf32 x) {
    const quad four = vf32_fold_to_quad(x);
    const quad two = four + __builtin_shufflevector(four, four, 2, 3, 2, 3);
    return two[0] + two[1];
}

/* The same for four vectors at once. */
KARAT_INLINE quad vf32_fold_four_sums(const vf32 *x) {
    quad twos[2];
    _Pragma("GCC unroll 2") for (size_t i = 0; i < 2; i++) {
        const quad a = vf32_fold_to_quad(x[2 * i]);
        const quad b = vf32_fold_to_quad(x[2 * i + 1]);
        twos[i] =
            __builtin_shufflevector(a, b, 0, 1, 4, 5) + __builtin_shufflevector(a, b, 2, 3, 6, 7);
    }
    return __builtin_shufflevector(twos[0], twos[1], 0, 2, 4, 6) +
           __builtin_shufflevector(twos[0], twos[1], 1, 3, 5, 7);
}

/* -1 in the first n lanes, for n up to LANES, and 0 in the rest. */
KARAT_INLINE vs32 vs32_first_lanes(size_t n) {
    static const int32_t ones_then_zeros[32] = {-1, -1, -1, -1, -1, -1, -1, -1,
                                                -1, -1, -1, -1, -1, -1, -1, -1};
    return vs32_load(ones_then_zeros + 16 - n);
}

KARAT_INLINE vs32 vs32_clamp(vs32 x, vs32 low, vs32 high) {
    return vs32_min(vs32_max(x, low), high);
}

#endif
