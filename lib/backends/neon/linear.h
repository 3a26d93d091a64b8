/* The primitives of the dense and convolution microkernels, for NEON. See x86/linear_avx2.h. */
#ifndef KARAT_NEON_LINEAR_H
#define KARAT_NEON_LINEAR_H

#include "backends/vector/linear/simd_bytes.h"

/* Six pixels by four vectors take 24 of the 32 registers. */
enum { PANEL_VECTORS = 4 };

KARAT_INLINE vs32 add_floats(vs32 sums, vs32 operands, vs32 weights) {
    __asm__("fmla %0.4s, %1.4s, %2.4s" : "+w"(sums) : "w"(operands), "w"(weights));
    return sums;
}

/* The weights are planar: the step's first in the low half, and its second in the high. */
KARAT_INLINE vs32 add_words(vs32 sums, vs32 operands, vs32 weights) {
    sums = vmlal_laneq_s16(sums, vget_low_s16((int16x8_t)weights), (int16x8_t)operands, 0);
    return vmlal_high_laneq_s16(sums, (int16x8_t)weights, (int16x8_t)operands, 1);
}

KARAT_INLINE vs32_pair pair_taps(vs32 a, vs32 b) {
    return (vs32_pair){a, b};
}

KARAT_INLINE vs32_pair add_tap(vs32_pair sums, int16x8_t operands, int16x8_t weights) {
    return (vs32_pair){vmlal_s16(sums.first, vget_low_s16(operands), vget_low_s16(weights)),
                       vmlal_high_s16(sums.second, operands, weights)};
}

KARAT_INLINE vs32_pair add_taps(vs32_pair sums, vs32_pair operands, vs32_pair weights) {
    sums = add_tap(sums, (int16x8_t)operands.first, (int16x8_t)weights.first);
    return add_tap(sums, (int16x8_t)operands.second, (int16x8_t)weights.second);
}

KARAT_INLINE vs32_pair from_tap_order(vs32_pair x) {
    return x;
}

KARAT_INLINE vs32_pair to_tap_order(vs32_pair x) {
    return x;
}

KARAT_INLINE vs32_pair zip_lanes(vs32 a, vs32 b) {
    return (vs32_pair){vzip1q_s32(a, b), vzip2q_s32(a, b)};
}

/* Here the halves are the low lanes and the high. */
KARAT_INLINE vs64 multiply_half(vs32 a, vs32 b, int half) {
    return half == 0 ? vmull_s32(vget_low_s32(a), vget_low_s32(b)) : vmull_high_s32(a, b);
}

KARAT_INLINE vs64 widen_half(vs32 x, int half) {
    return (vs64)(half == 0 ? vmovl_u32(vget_low_u32((uint32x4_t)x))
                            : vmovl_high_u32((uint32x4_t)x));
}

KARAT_INLINE vs32 join_high_words(vs64 first, vs64 second) {
    return vuzp2q_s32((int32x4_t)first, (int32x4_t)second);
}

KARAT_INLINE vs32 round_saturating(vf32 x) {
    return vcvtnq_s32_f32(x);
}

KARAT_INLINE vu8 narrow_to_s8(const vs32 x[4], vs16 zero_points) {
    const int16x8_t first = vqaddq_s16(vs16_pack(x[0], x[1]), zero_points);
    const int16x8_t second = vqaddq_s16(vs16_pack(x[2], x[3]), zero_points);
    return (vu8)vqmovn_high_s16(vqmovn_s16(first), second);
}

KARAT_INLINE void store_quarters(unsigned char *to, size_t pitch, vu8 x) {
    UNROLLED for (size_t i = 0; i < 4; i++) {
        const int32_t quarter = ((vs32)x)[i];
        __builtin_memcpy(to + i * pitch, &quarter, sizeof quarter);
    }
}

#endif
