/* Float32 primitives that give the same bits with or without an FPU, and need no libm. */
#ifndef KARAT_CORE_FLOAT_H
#define KARAT_CORE_FLOAT_H

#include "core/config.h"
#include <karat/api.h>

#define KARAT_INFINITY __builtin_inff()
#define KARAT_NAN __builtin_nanf("")

KARAT_INLINE uint32_t karat_float_bits(float x) {
    const union {
        float value;
        uint32_t bits;
    } pun = {.value = x};
    return pun.bits;
}

KARAT_INLINE float karat_float_from_bits(uint32_t bits) {
    const union {
        uint32_t bits;
        float value;
    } pun = {.bits = bits};
    return pun.value;
}

float karat_soft_fmaf(float a, float b, float c);
float karat_soft_sqrtf(float x);

/* a * b + c, rounded once. Under some flags and compilers, the builtins are calls to libm. */
KARAT_INLINE float karat_fmaf(float a, float b, float c) {
#if defined(__arm__) && defined(__ARM_FEATURE_FMA) && defined(__ARM_FP) &&                         \
    (defined(__clang__) || !defined(__OPTIMIZE__))
    __asm__("vfma.f32 %0, %1, %2" : "+t"(c) : "t"(a), "t"(b));
    return c;
#elif defined(__OPTIMIZE__) &&                                                                     \
    (defined(__FMA__) || (defined(__ARM_FEATURE_FMA) && defined(__ARM_FP)))
    return __builtin_fmaf(a, b, c);
#else
    return karat_soft_fmaf(a, b, c);
#endif
}

KARAT_INLINE float karat_sqrtf(float x) {
#if defined(__arm__) && defined(__ARM_FP)
    __asm__("vsqrt.f32 %0, %0" : "+t"(x));
    return x;
#elif defined(__OPTIMIZE__) && KARAT_HOSTED && (defined(__SSE2__) || defined(__aarch64__))
    return __builtin_sqrtf(x);
#else
    return karat_soft_sqrtf(x);
#endif
}

/* Rounds half away from zero, saturating; NaN gives 0. */
int32_t karat_round_to_s32(float x);

#endif
