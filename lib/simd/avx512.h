/* simd.h's functions for AVX-512. avx2.h says what each does. */
#ifndef KARAT_SIMD_AVX512_H
#define KARAT_SIMD_AVX512_H

KARAT_INLINE vf32 vf32_splat(float x) {
    return _mm512_set1_ps(x);
}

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

#endif
