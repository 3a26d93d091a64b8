/* The DSP instructions, as assembly: GCC 12's intrinsics lack the rotations and SMMLAR. */
#ifndef KARAT_ARMV7EM_DSP_H
#define KARAT_ARMV7EM_DSP_H

#include "core/config.h"
#include <karat/base.h>

/* For what runs once for a layer, or for unusual layers alone: it is compiled to be small. */
#define KARAT_M4_COLD __attribute__((cold))

/* A word at any address. Compilers never merge these into LDRD or LDM, which would fault. */
typedef uint32_t karat_loose_word __attribute__((aligned(1), may_alias));

KARAT_INLINE uint32_t karat_load_word(const void *from) {
    return *(const karat_loose_word *)from;
}

KARAT_INLINE void karat_store_word(void *to, uint32_t word) {
    *(karat_loose_word *)to = word;
}

KARAT_INLINE uint32_t karat_both_halves(int32_t value) {
    return (uint16_t)value * 0x10001U;
}

KARAT_INLINE uint32_t karat_all_bytes(int32_t value) {
    return (uint8_t)value * 0x01010101U;
}

/* A word of int8 or int16 elements that are all `value`. */
KARAT_INLINE uint32_t karat_m4_repeated(int32_t value, size_t bytes) {
    return bytes == 1 ? karat_all_bytes(value) : karat_both_halves(value);
}

/* Bytes 0 and 2, and bytes 1 and 3, as signed halves. */
KARAT_INLINE uint32_t karat_even_bytes(uint32_t bytes) {
    uint32_t halves;
    __asm__("sxtb16 %0, %1" : "=r"(halves) : "r"(bytes));
    return halves;
}

KARAT_INLINE uint32_t karat_odd_bytes(uint32_t bytes) {
    uint32_t halves;
    __asm__("sxtb16 %0, %1, ror #8" : "=r"(halves) : "r"(bytes));
    return halves;
}

/* The same, added to the halves of `offsets`. */
KARAT_INLINE uint32_t karat_add_even_bytes(uint32_t offsets, uint32_t bytes) {
    uint32_t halves;
    __asm__("sxtab16 %0, %1, %2" : "=r"(halves) : "r"(offsets), "r"(bytes));
    return halves;
}

KARAT_INLINE uint32_t karat_add_odd_bytes(uint32_t offsets, uint32_t bytes) {
    uint32_t halves;
    __asm__("sxtab16 %0, %1, %2, ror #8" : "=r"(halves) : "r"(offsets), "r"(bytes));
    return halves;
}

/* The low halves of two words, and their high halves; the first word's goes low. */
KARAT_INLINE uint32_t karat_low_halves(uint32_t first, uint32_t second) {
    uint32_t halves;
    __asm__("pkhbt %0, %1, %2, lsl #16" : "=r"(halves) : "r"(first), "r"(second));
    return halves;
}

KARAT_INLINE uint32_t karat_high_halves(uint32_t first, uint32_t second) {
    uint32_t halves;
    __asm__("pkhtb %0, %2, %1, asr #16" : "=r"(halves) : "r"(first), "r"(second));
    return halves;
}

/* sum + a.low * b.low + a.high * b.high. Sums wrap, so they are unsigned. */
KARAT_INLINE uint32_t karat_smlad(uint32_t a, uint32_t b, uint32_t sum) {
    __asm__("smlad %0, %1, %2, %0" : "+r"(sum) : "r"(a), "r"(b));
    return sum;
}

/* sum + the product of one half of each: b names the low half and t the high one. */
KARAT_INLINE uint32_t karat_smlabb(uint32_t a, uint32_t b, uint32_t sum) {
    __asm__("smlabb %0, %1, %2, %0" : "+r"(sum) : "r"(a), "r"(b));
    return sum;
}

KARAT_INLINE uint32_t karat_smlatt(uint32_t a, uint32_t b, uint32_t sum) {
    __asm__("smlatt %0, %1, %2, %0" : "+r"(sum) : "r"(a), "r"(b));
    return sum;
}

/* sum + a * b / 2^32: rounded down, and rounded half up. */
KARAT_INLINE int32_t karat_smmla(int32_t a, int32_t b, int32_t sum) {
    int32_t result;
    __asm__("smmla %0, %1, %2, %3" : "=r"(result) : "r"(a), "r"(b), "r"(sum));
    return result;
}

KARAT_INLINE int32_t karat_smmlar(int32_t a, int32_t b, int32_t sum) {
    int32_t result;
    __asm__("smmlar %0, %1, %2, %3" : "=r"(result) : "r"(a), "r"(b), "r"(sum));
    return result;
}

/* Keeps two loads side by side, where the second takes one cycle less. */
KARAT_INLINE void karat_load_two_words(const void *from, size_t gap, uint32_t words[2]) {
    words[0] = karat_load_word(from);
    words[1] = karat_load_word((const uint8_t *)from + gap);
    __asm__("" : "+r"(words[0]), "+r"(words[1]));
}

/* These take int8 or int16 elements, by their size in `bytes`. */
KARAT_INLINE int32_t karat_m4_saturate(int32_t value, size_t bytes) {
    int32_t result;
    if (bytes == 1) {
        __asm__("ssat %0, #8, %1" : "=r"(result) : "r"(value));
    } else {
        __asm__("ssat %0, #16, %1" : "=r"(result) : "r"(value));
    }
    return result;
}

KARAT_INLINE uint32_t karat_m4_larger(uint32_t a, uint32_t b, size_t bytes) {
    uint32_t unused;
    if (bytes == 1) {
        __asm__("ssub8 %1, %0, %2\n\tsel %0, %0, %2" : "+r"(a), "=&r"(unused) : "r"(b) : "cc");
    } else {
        __asm__("ssub16 %1, %0, %2\n\tsel %0, %0, %2" : "+r"(a), "=&r"(unused) : "r"(b) : "cc");
    }
    return a;
}

KARAT_INLINE uint32_t karat_m4_smaller(uint32_t a, uint32_t b, size_t bytes) {
    uint32_t unused;
    if (bytes == 1) {
        __asm__("ssub8 %1, %2, %0\n\tsel %0, %0, %2" : "+r"(a), "=&r"(unused) : "r"(b) : "cc");
    } else {
        __asm__("ssub16 %1, %2, %0\n\tsel %0, %0, %2" : "+r"(a), "=&r"(unused) : "r"(b) : "cc");
    }
    return a;
}

KARAT_INLINE int32_t karat_m4_element(const void *x, size_t index, size_t bytes) {
    return bytes == 1 ? ((const int8_t *)x)[index] : ((const int16_t *)x)[index];
}

KARAT_INLINE void karat_m4_set_element(void *y, size_t index, int32_t value, size_t bytes) {
    if (bytes == 1) {
        ((int8_t *)y)[index] = (int8_t)value;
    } else {
        ((int16_t *)y)[index] = (int16_t)value;
    }
}

/* Adds a word's elements: int8 to two sums in the halves of each word, int16 to one in each. */
KARAT_INLINE void karat_m4_add_word(uint32_t sums[2], uint32_t word, size_t bytes) {
    sums[0] = bytes == 1 ? karat_add_even_bytes(sums[0], word) : sums[0] + (uint32_t)(int16_t)word;
    sums[1] =
        bytes == 1 ? karat_add_odd_bytes(sums[1], word) : sums[1] + (uint32_t)((int32_t)word >> 16);
}

/* The bytes of a where those of `mask` are not 0, and else those of b. */
KARAT_INLINE uint32_t karat_select_bytes(uint32_t mask, uint32_t a, uint32_t b) {
    __asm__("uadd8 %0, %0, %3\n\tsel %0, %1, %2" : "+&r"(mask) : "r"(a), "r"(b), "r"(~0U) : "cc");
    return mask;
}

#endif
