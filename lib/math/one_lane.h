/* The operations of simd.h that the math functions use, on a single float. A mask is 0 or 1. */
#ifndef KARAT_MATH_ONE_LANE_H
#define KARAT_MATH_ONE_LANE_H

#include "core/float.h"

#define LANES ((size_t)1)

typedef float vf32;
typedef int32_t vs32;
typedef uint32_t vu32;

KARAT_INLINE vf32 vf32_splat(float x) {
    return x;
}

KARAT_INLINE vs32 vs32_splat(int32_t x) {
    return x;
}

KARAT_INLINE vf32 vf32_load(const float *from) {
    return *from;
}

KARAT_INLINE void vf32_store(float *to, vf32 x) {
    *to = x;
}

KARAT_INLINE void vs32_store(int32_t *to, vs32 x) {
    *to = x;
}

KARAT_INLINE vf32 vf32_load_some(const float *from, size_t n) {
    (void)n;
    return *from;
}

KARAT_INLINE void vf32_store_some(float *to, vf32 x, size_t n) {
    (void)n;
    *to = x;
}

KARAT_INLINE vf32 vf32_fma(vf32 a, vf32 b, vf32 c) {
    return karat_fmaf(a, b, c);
}

KARAT_INLINE vf32 vf32_select(vs32 mask, vf32 yes, vf32 no) {
    return mask ? yes : no;
}

KARAT_INLINE vf32 vf32_lower_to(vf32 x, vf32 high) {
    return x > high ? high : x;
}

KARAT_INLINE vf32 vf32_raise_to(vf32 x, vf32 low) {
    return x < low ? low : x;
}

KARAT_INLINE vs32 vs32_min(vs32 a, vs32 b) {
    return a < b ? a : b;
}

KARAT_INLINE vs32 vs32_max(vs32 a, vs32 b) {
    return a > b ? a : b;
}

KARAT_INLINE bool vs32_any(vs32 mask) {
    return mask != 0;
}

KARAT_INLINE bool vs32_maybe_any(vs32 mask) {
    return mask != 0;
}

KARAT_INLINE vf32 vf32_abs(vf32 x) {
    return __builtin_fabsf(x);
}

KARAT_INLINE vu32 vf32_bits(vf32 x) {
    return karat_float_bits(x);
}

KARAT_INLINE vf32 vf32_from_bits(vu32 bits) {
    return karat_float_from_bits(bits);
}

KARAT_INLINE vf32 vf32_from_s32(vs32 n) {
    return (float)n;
}

KARAT_INLINE vf32 vf32_lookup8(const float table[8], vu32 index) {
    return table[index & 7U];
}

#endif
