/* Vectors of the widest kind that the including file is compiled for. */
#ifndef KARAT_SIMD_SIMD_H
#define KARAT_SIMD_SIMD_H

/*
 * A loop is written once, as static functions in a header, and included by one file per
 * instruction set. C's operators work on these types lane by lane, and a comparison gives a vs32
 * of 0 and -1. Only what the operators cannot say has a function.
 */

#include "core/element.h"

#if defined(__AVX512F__)
#include <immintrin.h>
#define VECTOR_BYTES 64
#elif defined(__AVX2__)
#include <immintrin.h>
#define VECTOR_BYTES 32
#elif defined(__aarch64__)
#include <arm_neon.h>
#define VECTOR_BYTES 16
#else
#error "this file needs the flags of a vector instruction set"
#endif

#define LANES ((size_t)VECTOR_BYTES / 4)

/* The elements in one vector of bytes, and so in four of floats. */
#define GROUP ((size_t)VECTOR_BYTES)

/* For loops whose counts are constants once inlined. Given a count, Clang unrolls before that. */
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wpass-failed"
#define UNROLLED _Pragma("clang loop unroll(full)")
#else
#define UNROLLED _Pragma("GCC unroll 16")
#endif

typedef float vf32 __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t vs32 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t vu32 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint8_t vu8 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t vu16 __attribute__((vector_size(VECTOR_BYTES)));
typedef int16_t vs16 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t vu64 __attribute__((vector_size(VECTOR_BYTES)));

/* The same width on every instruction set, for shuffles. */
typedef uint8_t block16 __attribute__((vector_size(16)));
typedef float quad __attribute__((vector_size(16)));

typedef struct vs32x4 {
    vs32 part[4];
} vs32x4;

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
#include "simd/avx512.h"
#elif defined(__AVX2__)
#include "simd/avx2.h"
#else
#include "simd/neon.h"
#endif

KARAT_INLINE vf32 vf32_load(const float *from) {
    vf32 x;
    __builtin_memcpy(&x, from, sizeof x);
    return x;
}

KARAT_INLINE void vf32_store(float *to, vf32 x) {
    __builtin_memcpy(to, &x, sizeof x);
}

KARAT_INLINE vs32 vs32_load(const void *from) {
    vs32 x;
    __builtin_memcpy(&x, from, sizeof x);
    return x;
}

KARAT_INLINE void vs32_store(void *to, vs32 x) {
    __builtin_memcpy(to, &x, sizeof x);
}

KARAT_INLINE vu8 vu8_load(const void *from) {
    vu8 x;
    __builtin_memcpy(&x, from, sizeof x);
    return x;
}

KARAT_INLINE void vu8_store(void *to, vu8 x) {
    __builtin_memcpy(to, &x, sizeof x);
}

/* Adding 0 would turn -0 into +0. */
KARAT_INLINE vf32 vf32_splat(float x) {
    return x - (vf32){0};
}

KARAT_INLINE vs32 vs32_splat(int32_t x) {
    return (vs32){0} + x;
}

KARAT_INLINE vs32 vs32_select(vs32 mask, vs32 yes, vs32 no) {
    return (vs32)vf32_select(mask, (vf32)yes, (vf32)no);
}

/* karat_clamp_real, lane by lane. */
KARAT_INLINE vf32 vf32_clamp(vf32 x, vf32 low, vf32 high) {
    return vf32_lower_to(vf32_raise_to(x, low), high);
}

KARAT_INLINE vs32 vs32_clamp(vs32 x, vs32 low, vs32 high) {
    return vs32_min(vs32_max(x, low), high);
}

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
    UNROLLED for (size_t i = 0; i < 2; i++) {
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

/* The first n elements, or LANES if n is more. Spare lanes repeat one, so take no rarer path. */
KARAT_INLINE vf32 vf32_load_some(const float *from, size_t n) {
    static const int32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    if (n >= LANES) {
        return vf32_load(from);
    }
    /* A masked load or store stalls beside a scalar one to the same place. */
    if (n == 1) {
        return vf32_splat(*from);
    }
    return vf32_select(vs32_load(numbers) < (int32_t)n, vf32_load_first(from, n),
                       vf32_splat(*from));
}

KARAT_INLINE void vf32_store_some(float *to, vf32 x, size_t n) {
    if (n >= LANES) {
        vf32_store(to, x);
    } else if (n == 1) {
        *to = x[0];
    } else {
        vf32_store_first(to, x, n);
    }
}

/* Guards work so short that a vector does better to do it than to test and mispredict. */
KARAT_INLINE bool vs32_maybe_any(vs32 mask) {
    (void)mask;
    return true;
}

KARAT_INLINE vf32 vf32_abs(vf32 x) {
    return (vf32)((vs32)x & INT32_MAX);
}

KARAT_INLINE vu32 vf32_bits(vf32 x) {
    return (vu32)x;
}

KARAT_INLINE vf32 vf32_from_bits(vu32 bits) {
    return (vf32)bits;
}

KARAT_INLINE vf32 vf32_from_s32(vs32 n) {
    return __builtin_convertvector(n, vf32);
}

#endif
