/* simd.h's functions for AArch64. avx2.h says what each does. */
#ifndef KARAT_SIMD_NEON_H
#define KARAT_SIMD_NEON_H

KARAT_INLINE vf32 vf32_splat(float x) {
    return vdupq_n_f32(x);
}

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

#endif
