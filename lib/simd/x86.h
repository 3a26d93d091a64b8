/* What avx2.h and avx512.h share. */
#ifndef KARAT_SIMD_X86_H
#define KARAT_SIMD_X86_H

KARAT_INLINE quad add_halves(__m256 x) {
    return _mm256_castps256_ps128(x) + _mm256_extractf128_ps(x, 1);
}

KARAT_INLINE float max_of_eight(__m256 x) {
    const __m128 four = _mm_max_ps(_mm256_castps256_ps128(x), _mm256_extractf128_ps(x, 1));
    const __m128 two = _mm_max_ps(four, _mm_movehl_ps(four, four));
    return _mm_max_ss(two, _mm_movehdup_ps(two))[0];
}

KARAT_INLINE uint32_t sum_of_eight(__m256i x) {
    const __m128i four = _mm_add_epi32(_mm256_castsi256_si128(x), _mm256_extracti128_si256(x, 1));
    const __m128i two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    return (uint32_t)_mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_epi64(two, 32)));
}

/* table[index[i]], for indices below 16. */
KARAT_INLINE block16 block16_lookup(block16 table, block16 index) {
    return (block16)_mm_shuffle_epi8((__m128i)table, (__m128i)index);
}

/* Stores around the caches, at a multiple of 16. Other threads see it after end_streaming. */
KARAT_INLINE void block16_stream(void *to, block16 x) {
    _mm_stream_si128(to, (__m128i)x);
}

KARAT_INLINE void end_streaming(void) {
    _mm_sfence();
}

KARAT_INLINE block16 block16_select(block16 mask, block16 yes, block16 no) {
    return (block16)_mm_blendv_epi8((__m128i)no, (__m128i)yes, (__m128i)mask);
}

#endif
