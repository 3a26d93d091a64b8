/* The primitives that read the same for AVX2 and AVX-512. */
#ifndef KARAT_X86_LINEAR_LANES_H
#define KARAT_X86_LINEAR_LANES_H

#include "backends/vector/linear/simd_types.h"

/* A fused multiply-add on floats' bits. With casts, GCC would keep every sum in both types. */
KARAT_INLINE vs32 add_floats(vs32 sums, vs32 operands, vs32 weights) {
    __asm__("vfmadd231ps %2, %1, %0" : "+v"(sums) : "v"(operands), "v"(weights));
    return sums;
}

/* Each lane gains the two products of its int16 pairs. */
KARAT_INLINE vs32 add_words(vs32 sums, vs32 operands, vs32 weights) {
#if defined(__AVX512VNNI__)
    __asm__("vpdpwssd %2, %1, %0" : "+v"(sums) : "v"(operands), "v"(weights));
#else
    /* In place, or the compiler gathers a tile's products first and spills the sums. */
    __asm__("vpaddd %1, %0, %0" : "+v"(sums) : "v"(vs32_dot_pairs((vs16)operands, (vs16)weights)));
#endif
    return sums;
}

KARAT_INLINE vs32_pair add_taps(vs32_pair sums, vs32_pair operands, vs32_pair weights) {
    return (vs32_pair){add_words(sums.first, operands.first, weights.first),
                       add_words(sums.second, operands.second, weights.second)};
}

/* The lanes that multiply_half takes, without their sign. */
KARAT_INLINE vs64 widen_half(vs32 x, int half) {
    return (vs64)(half == 0 ? (vu64)x & UINT32_MAX : (vu64)x >> 32);
}

#endif
