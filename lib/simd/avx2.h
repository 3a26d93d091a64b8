/* simd.h's functions for AVX2. avx512.h and neon.h have the same ones. */
#ifndef KARAT_SIMD_AVX2_H
#define KARAT_SIMD_AVX2_H

KARAT_INLINE vf32 vf32_splat(float x) {
    return _mm256_set1_ps(x);
}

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

#endif
