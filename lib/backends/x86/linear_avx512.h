/* The primitives of the dense and convolution microkernels, for AVX-512. See linear_avx2.h. */
#ifndef KARAT_X86_LINEAR_AVX512_H
#define KARAT_X86_LINEAR_AVX512_H

#include "backends/vector/linear/simd_types.h"

/* Six pixels by four vectors take 24 of the 32 registers. */
enum { PANEL_VECTORS = 4 };

KARAT_INLINE vs16 multiply_byte_pairs(vs32 operands, vs32 weights) {
    return (vs16)_mm512_maddubs_epi16((__m512i)operands, (__m512i)weights);
}

KARAT_INLINE vs32_pair pair_taps(vs32 a, vs32 b) {
    return (vs32_pair){(vs32)_mm512_unpacklo_epi16((__m512i)a, (__m512i)b),
                       (vs32)_mm512_unpackhi_epi16((__m512i)a, (__m512i)b)};
}

KARAT_INLINE vs32 pick_lanes(vs32 a, vs32 b, vs32 lanes) {
    return (vs32)_mm512_permutex2var_epi32((__m512i)a, (__m512i)lanes, (__m512i)b);
}

KARAT_INLINE vs32_pair from_tap_order(vs32_pair x) {
    const vs32 lanes = {0, 1, 2, 3, 16, 17, 18, 19, 4, 5, 6, 7, 20, 21, 22, 23};
    return (vs32_pair){pick_lanes(x.first, x.second, lanes),
                       pick_lanes(x.first, x.second, lanes + 8)};
}

KARAT_INLINE vs32_pair to_tap_order(vs32_pair x) {
    return (vs32_pair){(vs32)_mm512_shuffle_i32x4((__m512i)x.first, (__m512i)x.second, 0x88),
                       (vs32)_mm512_shuffle_i32x4((__m512i)x.first, (__m512i)x.second, 0xdd)};
}

KARAT_INLINE vs32_pair zip_lanes(vs32 a, vs32 b) {
    const vs32 lanes = {0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23};
    return (vs32_pair){pick_lanes(a, b, lanes), pick_lanes(a, b, lanes + 8)};
}

KARAT_INLINE vs64 multiply_half(vs32 a, vs32 b, int half) {
    return (vs64)(half == 0 ? _mm512_mul_epi32((__m512i)a, (__m512i)b)
                            : _mm512_mul_epi32((__m512i)_mm512_movehdup_ps((__m512)a),
                                               (__m512i)_mm512_movehdup_ps((__m512)b)));
}

KARAT_INLINE vs32 join_high_words(vs64 first, vs64 second) {
    return (vs32)_mm512_mask_movehdup_ps((__m512)second, 0x5555, (__m512)first);
}

KARAT_INLINE vs32 round_saturating(vf32 x) {
    return (vs32)_mm512_cvtps_epi32(vf32_lower_to(x, vf32_splat(0x1p20F)));
}

KARAT_INLINE vu8 narrow_to_s8(const vs32 x[4], vs16 zero_points) {
    const __m512i first = _mm512_packs_epi32((__m512i)x[0], (__m512i)x[1]);
    const __m512i second = _mm512_packs_epi32((__m512i)x[2], (__m512i)x[3]);
    const __m512i bytes = _mm512_packs_epi16(_mm512_adds_epi16(first, (__m512i)zero_points),
                                             _mm512_adds_epi16(second, (__m512i)zero_points));
    const vs32 lanes = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
    return (vu8)_mm512_permutexvar_epi32((__m512i)lanes, bytes);
}

KARAT_INLINE void store_quarters(unsigned char *to, size_t pitch, vu8 x) {
    if (pitch == LANES) {
        vu8_store(to, x);
        return;
    }
    _mm_storeu_si128((void *)to, _mm512_castsi512_si128((__m512i)x));
    _mm_storeu_si128((void *)(to + pitch), _mm512_extracti32x4_epi32((__m512i)x, 1));
    _mm_storeu_si128((void *)(to + 2 * pitch), _mm512_extracti32x4_epi32((__m512i)x, 2));
    _mm_storeu_si128((void *)(to + 3 * pitch), _mm512_extracti32x4_epi32((__m512i)x, 3));
}

KARAT_INLINE vs32 load_bytes(const void *from, size_t bytes) {
    return (vs32)_mm512_maskz_loadu_epi8(((__mmask64)1 << bytes) - 1, from);
}

KARAT_INLINE void store_bytes(void *to, vs32 x, size_t bytes) {
    _mm256_mask_storeu_epi8(to, (__mmask32)(((uint64_t)1 << bytes) - 1),
                            _mm512_castsi512_si256((__m512i)x));
}

#include "backends/x86/linear_lanes.h"

#endif
