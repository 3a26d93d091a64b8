/* simd.h's functions for AArch64. avx2.h and x86.h say what each does. */
#ifndef KARAT_SIMD_NEON_H
#define KARAT_SIMD_NEON_H

KARAT_INLINE vf32 vf32_fma(vf32 a, vf32 b, vf32 c) {
    return vfmaq_f32(c, a, b);
}

KARAT_INLINE vf32 vf32_select(vs32 mask, vf32 yes, vf32 no) {
    return vbslq_f32((uint32x4_t)mask, yes, no);
}

KARAT_INLINE bool vs32_any(vs32 mask) {
    return vmaxvq_u32((uint32x4_t)mask) != 0;
}

/* Not FMAX and FMIN, which order the two zeros. */
KARAT_INLINE vf32 vf32_raise_to(vf32 x, vf32 low) {
    return vf32_select(x < low, low, x);
}

KARAT_INLINE vf32 vf32_lower_to(vf32 x, vf32 high) {
    return vf32_select(x > high, high, x);
}

KARAT_INLINE vs32 vs32_min(vs32 a, vs32 b) {
    return vminq_s32(a, b);
}

KARAT_INLINE vs32 vs32_max(vs32 a, vs32 b) {
    return vmaxq_s32(a, b);
}

KARAT_INLINE vf32 vf32_load_first(const float *from, size_t n) {
    vf32 x = {0};
    for (size_t lane = 0; lane < LANES; lane++) {
        x[lane] = lane < n ? from[lane] : 0.0F;
    }
    return x;
}

KARAT_INLINE void vf32_store_first(float *to, vf32 x, size_t n) {
    for (size_t lane = 0; lane < LANES; lane++) {
        if (lane < n) {
            to[lane] = x[lane];
        }
    }
}

KARAT_INLINE vf32 vf32_lookup8(const float table[8], vu32 index) {
    const uint8x16x2_t bytes = {{(uint8x16_t)vld1q_f32(table), (uint8x16_t)vld1q_f32(table + 4)}};
    return (vf32)vqtbl2q_u8(bytes, (uint8x16_t)((index & 7U) * 0x04040404U + 0x03020100U));
}

KARAT_INLINE int16x8_t widen_low_bytes(karat_dtype dtype, block16 bytes) {
    return dtype == KARAT_INT8 ? vmovl_s8(vget_low_s8((int8x16_t)bytes))
                               : (int16x8_t)vmovl_u8(vget_low_u8(bytes));
}

KARAT_INLINE vs32 vs32_widen(karat_dtype dtype, const void *from) {
    const int16x8_t halves = dtype == KARAT_INT16 ? (int16x8_t)block16_load(from, 8)
                                                  : widen_low_bytes(dtype, block16_load(from, 4));
    return vmovl_s16(vget_low_s16(halves));
}

KARAT_INLINE vs16 vs16_widen(karat_dtype dtype, const void *from) {
    return widen_low_bytes(dtype, block16_load(from, 8));
}

KARAT_INLINE vu64 vu64_widen(const uint8_t *from) {
    return (vu64){from[0], from[1]};
}

KARAT_INLINE vs16 vs16_pack(vs32 first, vs32 second) {
    return vqmovn_high_s32(vqmovn_s32(first), second);
}

KARAT_INLINE vu8 vu8_pack(karat_dtype dtype, vs32x4 x) {
    const int16x8_t low = vs16_pack(x.part[0], x.part[1]);
    const int16x8_t high = vs16_pack(x.part[2], x.part[3]);
    return dtype == KARAT_INT8 ? (vu8)vqmovn_high_s16(vqmovn_s16(low), high)
                               : (vu8)vqmovun_high_s16(vqmovun_s16(low), high);
}

KARAT_INLINE vu8 vu8_zip(bool upper, vu8 a, vu8 b) {
    return upper ? vzip2q_u8(a, b) : vzip1q_u8(a, b);
}

KARAT_INLINE vu8 vu8_pack_zipped(karat_dtype dtype, vs32x4 x) {
    return vu8_pack(dtype, x);
}

KARAT_INLINE vs32 vs32_dot_pairs(vs16 a, vs16 b) {
    return vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b));
}

KARAT_INLINE vs32 vs32_multiply_zipped(bool upper, vs16 a, vs16 b) {
    return upper ? vmull_high_s16(a, b) : vmull_s16(vget_low_s16(a), vget_low_s16(b));
}

KARAT_INLINE vf32 vf32_load_float16(const uint16_t *from) {
    return vcvt_f32_f16(vreinterpret_f16_u16(vld1_u16(from)));
}

KARAT_INLINE vu8 vu8_pack_float16(vf32 first, vf32 second) {
    return (vu8)vcvt_high_f16_f32(vcvt_f16_f32(first), second);
}

KARAT_INLINE void vf32_store_few(float *to, vf32 x, size_t n) {
    vf32_store_first(to, x, n);
}

KARAT_INLINE vs32 vs32_truncate(vf32 x) {
    return vcvtq_s32_f32(x);
}

KARAT_INLINE vf32 vf32_floor(vf32 x) {
    return vrndmq_f32(x);
}

KARAT_INLINE vf32 vf32_sqrt(vf32 x) {
    return vsqrtq_f32(x);
}

KARAT_INLINE quad vf32_fold_to_quad(vf32 x) {
    return x;
}

KARAT_INLINE float vf32_fold_max(vf32 x) {
    return vmaxvq_f32(x);
}

KARAT_INLINE uint32_t vu32_fold_sum(vu32 x) {
    return vaddvq_u32(x);
}

KARAT_INLINE vs32 vs32_multiply_q31(vs32 a, vs32 m, vu64 nudge) {
    const int64x2_t low = vmlal_s32((int64x2_t)nudge, vget_low_s32(a), vget_low_s32(m));
    return vshrn_high_n_s64(vshrn_n_s64(low, 31), vmlal_high_s32((int64x2_t)nudge, a, m), 31);
}

KARAT_INLINE vs32 vs32_shift_right(vs32 x, vs32 counts) {
    return vshlq_s32(x, -counts);
}

KARAT_INLINE vs32 vs32_shift_left(vs32 x, vs32 counts) {
    return (vs32)vshlq_u32((uint32x4_t)x, counts);
}

KARAT_INLINE vu16 vu16_min(vu16 a, vu16 b) {
    return vminq_u16(a, b);
}

KARAT_INLINE vu8 vu8_max_as(karat_dtype dtype, vu8 a, vu8 b) {
    return dtype == KARAT_INT8    ? (vu8)vmaxq_s8((int8x16_t)a, (int8x16_t)b)
           : dtype == KARAT_UINT8 ? (vu8)vmaxq_u8(a, b)
                                  : (vu8)vmaxq_s16((int16x8_t)a, (int16x8_t)b);
}

KARAT_INLINE vu8 vu8_min_as(karat_dtype dtype, vu8 a, vu8 b) {
    return dtype == KARAT_INT8    ? (vu8)vminq_s8((int8x16_t)a, (int8x16_t)b)
           : dtype == KARAT_UINT8 ? (vu8)vminq_u8(a, b)
                                  : (vu8)vminq_s16((int16x8_t)a, (int16x8_t)b);
}

KARAT_INLINE vu8 vu8_select(vu8 mask, vu8 yes, vu8 no) {
    return vbslq_u8(mask, yes, no);
}

KARAT_INLINE block16 block16_lookup(block16 table, block16 index) {
    return vqtbl1q_u8(table, index);
}

/* Arm's cores notice a run of whole lines by themselves. */
KARAT_INLINE void block16_stream(void *to, block16 x) {
    vst1q_u8(to, x);
}

KARAT_INLINE void end_streaming(void) {
}

KARAT_INLINE block16 block16_select(block16 mask, block16 yes, block16 no) {
    return vbslq_u8(mask, yes, no);
}

KARAT_INLINE vu8 vu8_spread(uint64_t word, vu8 index) {
    return block16_lookup((block16)vdupq_n_u16((uint16_t)word), index);
}

#endif
