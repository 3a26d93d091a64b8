/* simd.h's functions for AVX2. avx512.h and neon.h have the same ones. */
#ifndef KARAT_SIMD_AVX2_H
#define KARAT_SIMD_AVX2_H

#include "simd/x86.h"

/* a * b + c, rounded once. */
KARAT_INLINE vf32 vf32_fma(vf32 a, vf32 b, vf32 c) {
    return _mm256_fmadd_ps(a, b, c);
}

/* Each lane of a mask is 0 or -1. */
KARAT_INLINE vf32 vf32_select(vs32 mask, vf32 yes, vf32 no) {
    return _mm256_blendv_ps(no, yes, (__m256)mask);
}

KARAT_INLINE bool vs32_any(vs32 mask) {
    return _mm256_movemask_ps((__m256)mask) != 0;
}

/* x < low ? low : x */
KARAT_INLINE vf32 vf32_raise_to(vf32 x, vf32 low) {
    return _mm256_max_ps(low, x);
}

/* x > high ? high : x */
KARAT_INLINE vf32 vf32_lower_to(vf32 x, vf32 high) {
    return _mm256_min_ps(high, x);
}

KARAT_INLINE vs32 vs32_min(vs32 a, vs32 b) {
    return (vs32)_mm256_min_epi32((__m256i)a, (__m256i)b);
}

KARAT_INLINE vs32 vs32_max(vs32 a, vs32 b) {
    return (vs32)_mm256_max_epi32((__m256i)a, (__m256i)b);
}

KARAT_INLINE __m256i first_lanes(size_t n) {
    return (__m256i)((vs32){0, 1, 2, 3, 4, 5, 6, 7} < (int32_t)n);
}

/* Touch only the first n elements, for n up to LANES. The other lanes load as 0. */
KARAT_INLINE vf32 vf32_load_first(const float *from, size_t n) {
    return _mm256_maskload_ps(from, first_lanes(n));
}

KARAT_INLINE void vf32_store_first(float *to, vf32 x, size_t n) {
    _mm256_maskstore_ps(to, first_lanes(n), x);
}

/* table[index % 8] */
KARAT_INLINE vf32 vf32_lookup8(const float table[8], vu32 index) {
    return _mm256_permutevar8x32_ps(_mm256_loadu_ps(table), (__m256i)index);
}

/* LANES elements of int8, uint8 or int16. */
KARAT_INLINE vs32 vs32_widen(karat_dtype dtype, const void *from) {
    if (dtype == KARAT_INT16) {
        return (vs32)_mm256_cvtepi16_epi32((__m128i)block16_load(from, 16));
    }
    const __m128i bytes = _mm_loadl_epi64(from);
    return (vs32)(dtype == KARAT_INT8 ? _mm256_cvtepi8_epi32(bytes) : _mm256_cvtepu8_epi32(bytes));
}

/* 2 * LANES elements of int8 or uint8. */
KARAT_INLINE vs16 vs16_widen(karat_dtype dtype, const void *from) {
    const __m128i bytes = (__m128i)block16_load(from, 16);
    return (vs16)(dtype == KARAT_INT8 ? _mm256_cvtepi8_epi16(bytes) : _mm256_cvtepu8_epi16(bytes));
}

/* LANES / 2 bytes. */
KARAT_INLINE vu64 vu64_widen(const uint8_t *from) {
    return (vu64)_mm256_cvtepu8_epi64((__m128i)block16_load(from, 4));
}

/* Saturates. */
KARAT_INLINE vs16 vs16_pack(vs32 first, vs32 second) {
    return (vs16)_mm256_permute4x64_epi64(_mm256_packs_epi32((__m256i)first, (__m256i)second),
                                          0xD8);
}

/* In each block of 16 bytes, those of a and b in turn from its lower or upper half. */
KARAT_INLINE vu8 vu8_zip(bool upper, vu8 a, vu8 b) {
    return (vu8)(upper ? _mm256_unpackhi_epi8((__m256i)a, (__m256i)b)
                       : _mm256_unpacklo_epi8((__m256i)a, (__m256i)b));
}

/* To int8 or uint8, saturating, for lanes in the order that two rounds of vu8_zip leave. */
KARAT_INLINE vu8 vu8_pack_zipped(karat_dtype dtype, vs32x4 x) {
    const __m256i low = _mm256_packs_epi32((__m256i)x.part[0], (__m256i)x.part[1]);
    const __m256i high = _mm256_packs_epi32((__m256i)x.part[2], (__m256i)x.part[3]);
    return (vu8)(dtype == KARAT_INT8 ? _mm256_packs_epi16(low, high)
                                     : _mm256_packus_epi16(low, high));
}

/* The same for lanes in order. */
KARAT_INLINE vu8 vu8_pack(karat_dtype dtype, vs32x4 x) {
    return (vu8)_mm256_permutevar8x32_epi32((__m256i)vu8_pack_zipped(dtype, x),
                                            _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
}

/* a[2i] * b[2i] + a[2i + 1] * b[2i + 1] */
KARAT_INLINE vs32 vs32_dot_pairs(vs16 a, vs16 b) {
    return (vs32)_mm256_madd_epi16((__m256i)a, (__m256i)b);
}

/* In each block of 16 bytes, the products of its lower or upper half. */
KARAT_INLINE vs32 vs32_multiply_zipped(bool upper, vs16 a, vs16 b) {
    const __m256i low = _mm256_mullo_epi16((__m256i)a, (__m256i)b);
    const __m256i high = _mm256_mulhi_epi16((__m256i)a, (__m256i)b);
    return (vs32)(upper ? _mm256_unpackhi_epi16(low, high) : _mm256_unpacklo_epi16(low, high));
}

KARAT_INLINE vf32 vf32_load_float16(const uint16_t *from) {
    return _mm256_cvtph_ps((__m128i)block16_load(from, 16));
}

KARAT_INLINE vu8 vu8_pack_float16(vf32 first, vf32 second) {
    return (vu8)_mm256_setr_m128i(_mm256_cvtps_ph(first, _MM_FROUND_TO_NEAREST_INT),
                                  _mm256_cvtps_ph(second, _MM_FROUND_TO_NEAREST_INT));
}

/* vf32_store_first, without the masked store that is slow on AMD's cores. */
KARAT_INLINE void vf32_store_few(float *to, vf32 x, size_t n) {
    __m128 rest = _mm256_castps256_ps128(x);
    if ((n & 4) != 0) {
        _mm_storeu_ps(to, rest);
        rest = _mm256_extractf128_ps(x, 1);
    }
    if ((n & 2) != 0) {
        __builtin_memcpy(to + (n & 4), &rest, 2 * sizeof *to);
        rest = _mm_movehl_ps(rest, rest);
    }
    if ((n & 1) != 0) {
        to[n - 1] = rest[0];
    }
}

/* Towards zero. NaN, and what is out of range, gives 0 or an end of the range. */
KARAT_INLINE vs32 vs32_truncate(vf32 x) {
    return (vs32)_mm256_cvttps_epi32(x);
}

KARAT_INLINE vf32 vf32_floor(vf32 x) {
    return _mm256_round_ps(x, _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
}

KARAT_INLINE vf32 vf32_sqrt(vf32 x) {
    return _mm256_sqrt_ps(x);
}

/* The upper half added to the lower, until four lanes are left. */
KARAT_INLINE quad vf32_fold_to_quad(vf32 x) {
    return add_halves(x);
}

/* It may miss a NaN. */
KARAT_INLINE float vf32_fold_max(vf32 x) {
    return max_of_eight(x);
}

/* It wraps. */
KARAT_INLINE uint32_t vu32_fold_sum(vu32 x) {
    return sum_of_eight((__m256i)x);
}

/* (a * m + nudge) >> 31, in 64 bits. m and nudge are the same in every lane. */
KARAT_INLINE vs32 vs32_multiply_q31(vs32 a, vs32 m, vu64 nudge) {
    const vu64 even = (vu64)_mm256_mul_epi32((__m256i)a, (__m256i)m) + nudge;
    const vu64 odd = (vu64)_mm256_mul_epi32((__m256i)((vu64)a >> 32), (__m256i)m) + nudge;
    return (vs32)_mm256_blend_epi32((__m256i)(even >> 31), (__m256i)(odd + odd), 0xAA);
}

/* These two shift each lane by its own count, which is quicker than by one for all. */
KARAT_INLINE vs32 vs32_shift_right(vs32 x, vs32 counts) {
    return (vs32)_mm256_srav_epi32((__m256i)x, (__m256i)counts);
}

KARAT_INLINE vs32 vs32_shift_left(vs32 x, vs32 counts) {
    return (vs32)_mm256_sllv_epi32((__m256i)x, (__m256i)counts);
}

KARAT_INLINE vu16 vu16_min(vu16 a, vu16 b) {
    return (vu16)_mm256_min_epu16((__m256i)a, (__m256i)b);
}

/* Of int8, uint8 or int16 lanes. */
KARAT_INLINE vu8 vu8_max_as(karat_dtype dtype, vu8 a, vu8 b) {
    return (vu8)(dtype == KARAT_INT8    ? _mm256_max_epi8((__m256i)a, (__m256i)b)
                 : dtype == KARAT_UINT8 ? _mm256_max_epu8((__m256i)a, (__m256i)b)
                                        : _mm256_max_epi16((__m256i)a, (__m256i)b));
}

KARAT_INLINE vu8 vu8_min_as(karat_dtype dtype, vu8 a, vu8 b) {
    return (vu8)(dtype == KARAT_INT8    ? _mm256_min_epi8((__m256i)a, (__m256i)b)
                 : dtype == KARAT_UINT8 ? _mm256_min_epu8((__m256i)a, (__m256i)b)
                                        : _mm256_min_epi16((__m256i)a, (__m256i)b));
}

/* Each byte of a mask is 0 or 255. */
KARAT_INLINE vu8 vu8_select(vu8 mask, vu8 yes, vu8 no) {
    return (vu8)_mm256_blendv_epi8((__m256i)no, (__m256i)yes, (__m256i)mask);
}

/* Byte index[i] of `word`, for indices below GROUP / 8. */
KARAT_INLINE vu8 vu8_spread(uint64_t word, vu8 index) {
    return (vu8)_mm256_shuffle_epi8(_mm256_set1_epi32((int)word), (__m256i)index);
}

#endif
