/* The primitives that read the same for AVX2 and AVX-512. */
#ifndef KARAT_X86_LINEAR_LANES_H
#define KARAT_X86_LINEAR_LANES_H

#include "backends/vector/linear/simd_types.h"

/* A fused multiply-add on floats' bits. With casts, GCC would keep every sum in both types. */
KARAT_INLINE vs32 add_floats(vs32 sums, vs32 operands, vs32 weights) {
    __asm__("vfmadd231ps %2, %1, %0" : "+v"(sums) : "v"(operands), "v"(weights));
    return sums;
}

KARAT_INLINE vs32_pair add_taps(vs32_pair sums, vs32_pair operands, vs32_pair weights) {
    return (vs32_pair){add_words(sums.first, operands.first, weights.first),
                       add_words(sums.second, operands.second, weights.second)};
}

/* The lanes that multiply_half takes, without their sign. */
KARAT_INLINE vlongs widen_half(vs32 x, int half) {
    typedef uint64_t vunsigned __attribute__((vector_size(VECTOR_BYTES)));
    return (vlongs)(half == 0 ? (vunsigned)x & UINT32_MAX : (vunsigned)x >> 32);
}

#endif
