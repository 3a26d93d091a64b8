/* A float32 taken apart, for arithmetic in integers. */
#ifndef KARAT_CORE_FLOAT_PARTS_H
#define KARAT_CORE_FLOAT_PARTS_H

#include "core/float.h"

/* The magnitude is significand * 2^exponent, with the significand in [2^23, 2^24). */
typedef struct karat_float_parts {
    uint32_t significand;
    int32_t exponent;
} karat_float_parts;

static inline bool karat_is_finite_nonzero(float x) {
    return (karat_float_bits(x) & 0x7fffffffU) - 1 < 0x7f7fffffU;
}

/* For a finite x that is not 0. */
static inline karat_float_parts karat_float_split(float x) {
    const uint32_t field = karat_float_bits(x) >> 23 & 0xffU;
    const uint32_t fraction = karat_float_bits(x) & 0x7fffffU;
    if (field != 0) {
        return (karat_float_parts){fraction | 0x800000U, (int32_t)field - 150};
    }
    const int32_t lift = __builtin_clz(fraction) - 8;
    return (karat_float_parts){fraction << lift, -149 - lift};
}

#endif
