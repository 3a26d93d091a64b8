/* Vectors of the widest kind that the including file is compiled for. */
#ifndef KARAT_SIMD_SIMD_H
#define KARAT_SIMD_SIMD_H

/*
 * A kernel is written once, as static functions in a header, and included by one file per
 * instruction set. C's operators work on these types lane by lane, and a comparison gives a vs32
 * of 0 and -1. Only what the operators cannot say has a function.
 */

#include "core/config.h"
#include <karat/api.h>

#if defined(__AVX512F__)
#include <immintrin.h>
#define VECTOR_BYTES 64
#define VECTOR_ISA_NAME "avx512"
#elif defined(__AVX2__)
#include <immintrin.h>
#define VECTOR_BYTES 32
#define VECTOR_ISA_NAME "avx2"
#elif defined(__aarch64__)
#include <arm_neon.h>
#define VECTOR_BYTES 16
#define VECTOR_ISA_NAME "neon"
#else
#error "this file needs the flags of a vector instruction set"
#endif

#define LANES ((size_t)VECTOR_BYTES / 4)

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

#endif
