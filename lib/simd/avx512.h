/* simd.h's functions for AVX-512. avx2.h says what each does. */
#ifndef KARAT_SIMD_AVX512_H
#define KARAT_SIMD_AVX512_H

#include "simd/x86.h"

KARAT_INLINE vf32 vf32_fma(vf32 a, vf32 b, vf32 c) {
    return _mm512_fmadd_ps(a, b, c);
}

KARAT_INLINE vf32 vf32_select(vs32 mask, vf32 yes, vf32 no) {
    return (vf32)((mask & (vs32)yes) | (~mask & (vs32)no));
}

KARAT_INLINE bool vs32_any(vs32 mask) {
    return _mm512_movepi32_mask((__m512i)mask) != 0;
}

KARAT_INLINE vf32 vf32_raise_to(vf32 x, vf32 low) {
    return _mm512_max_ps(low, x);
}

KARAT_INLINE vf32 vf32_lower_to(vf32 x, vf32 high) {
    return _mm512_min_ps(high, x);
}

KARAT_INLINE vs32 vs32_min(vs32 a, vs32 b) {
    return (vs32)_mm512_min_epi32((__m512i)a, (__m512i)b);
}

KARAT_INLINE vs32 vs32_max(vs32 a, vs32 b) {
    return (vs32)_mm512_max_epi32((__m512i)a, (__m512i)b);
}

KARAT_INLINE __mmask16 first_lanes(size_t n) {
    return (__mmask16)((1U << n) - 1);
}

KARAT_INLINE vf32 vf32_load_first(const float *from, size_t n) {
    return _mm512_maskz_loadu_ps(first_lanes(n), from);
}

KARAT_INLINE void vf32_store_first(float *to, vf32 x, size_t n) {
    _mm512_mask_storeu_ps(to, first_lanes(n), x);
}

KARAT_INLINE vf32 vf32_lookup8(const float table[8], vu32 index) {
    return _mm512_permutexvar_ps((__m512i)index, _mm512_broadcast_f32x8(_mm256_loadu_ps(table)));
}

KARAT_INLINE __m256i load_half_vector(const void *from) {
    return _mm256_loadu_si256(from);
}

KARAT_INLINE vs32 vs32_widen(karat_dtype dtype, const void *from) {
    if (dtype == KARAT_INT16) {
        return (vs32)_mm512_cvtepi16_epi32(load_half_vector(from));
    }
    const __m128i bytes = (__m128i)block16_load(from, 16);
    return (vs32)(dtype == KARAT_INT8 ? _mm512_cvtepi8_epi32(bytes) : _mm512_cvtepu8_epi32(bytes));
}

KARAT_INLINE vs16 vs16_widen(karat_dtype dtype, const void *from) {
    const __m256i bytes = load_half_vector(from);
    return (vs16)(dtype == KARAT_INT8 ? _mm512_cvtepi8_epi16(bytes) : _mm512_cvtepu8_epi16(bytes));
}

KARAT_INLINE vu64 vu64_widen(const uint8_t *from) {
    return (vu64)_mm512_cvtepu8_epi64((__m128i)block16_load(from, 8));
}

KARAT_INLINE vs16 vs16_pack(vs32 first, vs32 second) {
    return (vs16)_mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7),
                                          _mm512_packs_epi32((__m512i)first, (__m512i)second));
}

KARAT_INLINE vu8 vu8_zip(bool upper, vu8 a, vu8 b) {
    return (vu8)(upper ? _mm512_unpackhi_epi8((__m512i)a, (__m512i)b)
                       : _mm512_unpacklo_epi8((__m512i)a, (__m512i)b));
}

KARAT_INLINE vu8 vu8_pack_zipped(karat_dtype dtype, vs32x4 x) {
    const __m512i low = _mm512_packs_epi32((__m512i)x.part[0], (__m512i)x.part[1]);
    const __m512i high = _mm512_packs_epi32((__m512i)x.part[2], (__m512i)x.part[3]);
    return (vu8)(dtype == KARAT_INT8 ? _mm512_packs_epi16(low, high)
                                     : _mm512_packus_epi16(low, high));
}

KARAT_INLINE vu8 vu8_pack(karat_dtype dtype, vs32x4 x) {
    return (vu8)_mm512_permutexvar_epi32(
        (__m512i)(vs32){0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15},
        (__m512i)vu8_pack_zipped(dtype, x));
}

KARAT_INLINE vs32 vs32_dot_pairs(vs16 a, vs16 b) {
    return (vs32)_mm512_madd_epi16((__m512i)a, (__m512i)b);
}

KARAT_INLINE vs32 vs32_multiply_zipped(bool upper, vs16 a, vs16 b) {
    const __m512i low = _mm512_mullo_epi16((__m512i)a, (__m512i)b);
    const __m512i high = _mm512_mulhi_epi16((__m512i)a, (__m512i)b);
    return (vs32)(upper ? _mm512_unpackhi_epi16(low, high) : _mm512_unpacklo_epi16(low, high));
}

KARAT_INLINE vf32 vf32_load_float16(const uint16_t *from) {
    return _mm512_cvtph_ps(load_half_vector(from));
}

KARAT_INLINE vu8 vu8_pack_float16(vf32 first, vf32 second) {
    const __m256i low = _mm512_maskz_cvtps_ph(0xFFFF, first, _MM_FROUND_TO_NEAREST_INT);
    const __m256i high = _mm512_maskz_cvtps_ph(0xFFFF, second, _MM_FROUND_TO_NEAREST_INT);
    return (vu8)_mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
}

KARAT_INLINE void vf32_store_few(float *to, vf32 x, size_t n) {
    vf32_store_first(to, x, n);
}

KARAT_INLINE vs32 vs32_truncate(vf32 x) {
    return (vs32)_mm512_cvttps_epi32(x);
}

KARAT_INLINE vf32 vf32_floor(vf32 x) {
    return _mm512_floor_ps(x);
}

KARAT_INLINE vf32 vf32_sqrt(vf32 x) {
    return _mm512_sqrt_ps(x);
}

KARAT_INLINE quad vf32_fold_to_quad(vf32 x) {
    return add_halves(_mm512_castps512_ps256(x) + _mm512_extractf32x8_ps(x, 1));
}

KARAT_INLINE float vf32_fold_max(vf32 x) {
    return max_of_eight(_mm256_max_ps(_mm512_castps512_ps256(x), _mm512_extractf32x8_ps(x, 1)));
}

KARAT_INLINE uint32_t vu32_fold_sum(vu32 x) {
    return sum_of_eight(_mm256_add_epi32(_mm512_castsi512_si256((__m512i)x),
                                         _mm512_extracti64x4_epi64((__m512i)x, 1)));
}

KARAT_INLINE vs32 vs32_multiply_q31(vs32 a, vs32 m, vu64 nudge) {
    const vu64 even = (vu64)_mm512_mul_epi32((__m512i)a, (__m512i)m) + nudge;
    const vu64 odd = (vu64)_mm512_mul_epi32((__m512i)((vu64)a >> 32), (__m512i)m) + nudge;
    return (vs32)_mm512_mask_blend_epi32(0xAAAA, (__m512i)(even >> 31), (__m512i)(odd + odd));
}

KARAT_INLINE vs32 vs32_shift_right(vs32 x, vs32 counts) {
    return (vs32)_mm512_srav_epi32((__m512i)x, (__m512i)counts);
}

KARAT_INLINE vs32 vs32_shift_left(vs32 x, vs32 counts) {
    return (vs32)_mm512_sllv_epi32((__m512i)x, (__m512i)counts);
}

KARAT_INLINE vu16 vu16_min(vu16 a, vu16 b) {
    return (vu16)_mm512_min_epu16((__m512i)a, (__m512i)b);
}

KARAT_INLINE vu8 vu8_max_as(karat_dtype dtype, vu8 a, vu8 b) {
    return (vu8)(dtype == KARAT_INT8    ? _mm512_max_epi8((__m512i)a, (__m512i)b)
                 : dtype == KARAT_UINT8 ? _mm512_max_epu8((__m512i)a, (__m512i)b)
                                        : _mm512_max_epi16((__m512i)a, (__m512i)b));
}

KARAT_INLINE vu8 vu8_min_as(karat_dtype dtype, vu8 a, vu8 b) {
    return (vu8)(dtype == KARAT_INT8    ? _mm512_min_epi8((__m512i)a, (__m512i)b)
                 : dtype == KARAT_UINT8 ? _mm512_min_epu8((__m512i)a, (__m512i)b)
                                        : _mm512_min_epi16((__m512i)a, (__m512i)b));
}

KARAT_INLINE vu8 vu8_select(vu8 mask, vu8 yes, vu8 no) {
    return (mask & yes) | (~mask & no);
}

KARAT_INLINE vu8 vu8_spread(uint64_t word, vu8 index) {
    return (vu8)_mm512_shuffle_epi8(_mm512_set1_epi64((long long)word), (__m512i)index);
}

#endif
