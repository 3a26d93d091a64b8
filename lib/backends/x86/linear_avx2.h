/* The primitives of the dense and convolution microkernels, for AVX2. */
#ifndef KARAT_X86_LINEAR_AVX2_H
#define KARAT_X86_LINEAR_AVX2_H

#include "backends/vector/linear/simd_bytes.h"

/* Six pixels by two vectors leave four of the 16 registers for operands. */
enum { PANEL_VECTORS = 2 };

/* Each int16 is two products of a uint8 and an int8, saturated. */
KARAT_INLINE vs16 multiply_byte_pairs(vs32 operands, vs32 weights) {
    return (vs16)_mm256_maddubs_epi16((__m256i)operands, (__m256i)weights);
}

/* Two taps' int16 values, channel by channel, as add_taps wants them. */
KARAT_INLINE vs32_pair pair_taps(vs32 a, vs32 b) {
    return (vs32_pair){(vs32)_mm256_unpacklo_epi16((__m256i)a, (__m256i)b),
                       (vs32)_mm256_unpackhi_epi16((__m256i)a, (__m256i)b)};
}

/* Between the channels' order and that of add_taps's sums. */
KARAT_INLINE vs32_pair from_tap_order(vs32_pair x) {
    return (vs32_pair){(vs32)_mm256_permute2x128_si256((__m256i)x.first, (__m256i)x.second, 0x20),
                       (vs32)_mm256_permute2x128_si256((__m256i)x.first, (__m256i)x.second, 0x31)};
}

KARAT_INLINE vs32_pair to_tap_order(vs32_pair x) {
    return from_tap_order(x);
}

/* a0 b0 a1 b1 ... */
KARAT_INLINE vs32_pair zip_lanes(vs32 a, vs32 b) {
    return from_tap_order((vs32_pair){(vs32)_mm256_unpacklo_epi32((__m256i)a, (__m256i)b),
                                      (vs32)_mm256_unpackhi_epi32((__m256i)a, (__m256i)b)});
}

/* The 64-bit products of half of the lanes: here the even ones, or the odd. */
KARAT_INLINE vs64 multiply_half(vs32 a, vs32 b, int half) {
    return (vs64)(half == 0 ? _mm256_mul_epi32((__m256i)a, (__m256i)b)
                            : _mm256_mul_epi32((__m256i)_mm256_movehdup_ps((__m256)a),
                                               (__m256i)_mm256_movehdup_ps((__m256)b)));
}

/* The top 32 bits of both halves' lanes, back in their order. */
KARAT_INLINE vs32 join_high_words(vs64 first, vs64 second) {
    return (vs32)_mm256_blend_epi32(_mm256_srli_epi64((__m256i)first, 32), (__m256i)second, 0xaa);
}

/* To nearest, ties to even. Beyond 2^20 only the sign is kept. */
KARAT_INLINE vs32 round_saturating(vf32 x) {
    return (vs32)_mm256_cvtps_epi32(vf32_lower_to(x, vf32_splat(0x1p20F)));
}

/* Four vectors plus the zero point, saturated, one after the other. */
KARAT_INLINE vu8 narrow_to_s8(const vs32 x[4], vs16 zero_points) {
    const __m256i first = _mm256_packs_epi32((__m256i)x[0], (__m256i)x[1]);
    const __m256i second = _mm256_packs_epi32((__m256i)x[2], (__m256i)x[3]);
    const __m256i bytes = _mm256_packs_epi16(_mm256_adds_epi16(first, (__m256i)zero_points),
                                             _mm256_adds_epi16(second, (__m256i)zero_points));
    return (vu8)_mm256_permutevar8x32_epi32(bytes, (__m256i)(vs32){0, 4, 1, 5, 2, 6, 3, 7});
}

KARAT_INLINE void store_two_vectors(unsigned char *to, size_t pitch, __m128i x) {
    const double vectors[2] = {((__m128d)x)[0], ((__m128d)x)[1]};
    __builtin_memcpy(to, &vectors[0], LANES);
    __builtin_memcpy(to + pitch, &vectors[1], LANES);
}

/* Each quarter of x, `pitch` bytes after the one before. */
KARAT_INLINE void store_quarters(unsigned char *to, size_t pitch, vu8 x) {
    if (pitch == LANES) {
        vu8_store(to, x);
        return;
    }
    store_two_vectors(to, pitch, _mm256_castsi256_si128((__m256i)x));
    store_two_vectors(to + 2 * pitch, pitch, _mm256_extracti128_si256((__m256i)x, 1));
}

#include "backends/x86/linear_lanes.h"

#endif
