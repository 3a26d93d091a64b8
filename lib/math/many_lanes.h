/* The vector operations that the math functions need beyond those of simd.h. */
#ifndef KARAT_MATH_MANY_LANES_H
#define KARAT_MATH_MANY_LANES_H

#include "simd/simd.h"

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

/* table[index % 8] */
#if defined(__AVX512F__)
KARAT_INLINE vf32 vf32_lookup8(const float table[8], vu32 index) {
    return _mm512_permutexvar_ps((__m512i)index, _mm512_broadcast_f32x8(_mm256_loadu_ps(table)));
}
#elif defined(__AVX2__)
KARAT_INLINE vf32 vf32_lookup8(const float table[8], vu32 index) {
    return _mm256_permutevar8x32_ps(_mm256_loadu_ps(table), (__m256i)index);
}
#else
KARAT_INLINE vf32 vf32_lookup8(const float table[8], vu32 index) {
    const uint8x16x2_t bytes = {{(uint8x16_t)vf32_load(table), (uint8x16_t)vf32_load(table + 4)}};
    return (vf32)vqtbl2q_u8(bytes, (uint8x16_t)((index & 7U) * 0x04040404U + 0x03020100U));
}
#endif

#endif
