#include "core/bytes.h"
#include "core/config.h"

#if KARAT_HOSTED

void *karat_copy_bytes(void *to, const void *from, size_t bytes) {
    return bytes == 0 ? to : __builtin_memcpy(to, from, bytes);
}

void *karat_set_bytes(void *to, int value, size_t bytes) {
    return bytes == 0 ? to : __builtin_memset(to, value, bytes);
}

#else

/* ARMv7-M loads and stores a word at any address. Other cores take words only where they lie. */
#ifdef __ARM_FEATURE_UNALIGNED
enum { WORD_ALIGNMENT = 1 };
#else
enum { WORD_ALIGNMENT = 4 };
#endif
typedef uint32_t any_word __attribute__((aligned(WORD_ALIGNMENT), may_alias));

KARAT_INLINE void copy(uint8_t *target, const uint8_t *source, size_t bytes) {
    if (((uintptr_t)target | (uintptr_t)source) % WORD_ALIGNMENT == 0) {
        for (size_t blocks = bytes / 16; blocks > 0; blocks--, target += 16, source += 16) {
            const any_word *const next = (const any_word *)source;
            const uint32_t words[] = {next[0], next[1], next[2], next[3]};
            ((any_word *)target)[0] = words[0];
            ((any_word *)target)[1] = words[1];
            ((any_word *)target)[2] = words[2];
            ((any_word *)target)[3] = words[3];
        }
        for (size_t words = bytes % 16 / 4; words > 0; words--, target += 4, source += 4) {
            *(any_word *)target = *(const any_word *)source;
        }
        bytes %= 4;
    }
    for (size_t i = 0; i < bytes; i++) {
        target[i] = source[i];
    }
}

void *karat_copy_bytes(void *to, const void *from, size_t bytes) {
    copy(to, from, bytes);
    return to;
}

void karat_spread_rows(uint8_t *to, size_t stride, const uint8_t *from, size_t row_bytes,
                       size_t rows) {
    for (size_t row = 0; row < rows; row++) {
        copy(to + row * stride, from + row * row_bytes, row_bytes);
    }
}

void *karat_set_bytes(void *to, int value, size_t bytes) {
    uint8_t *target = to;
    if ((uintptr_t)to % WORD_ALIGNMENT == 0) {
        const uint32_t word = (uint8_t)value * 0x01010101U;
        for (size_t blocks = bytes / 16; blocks > 0; blocks--, target += 16) {
            any_word *const next = (any_word *)target;
            next[0] = next[1] = next[2] = next[3] = word;
        }
        for (size_t words = bytes % 16 / 4; words > 0; words--, target += 4) {
            *(any_word *)target = word;
        }
        bytes %= 4;
    }
    for (size_t i = 0; i < bytes; i++) {
        target[i] = (uint8_t)value;
    }
    return to;
}

void *karat_move_bytes(void *to, const void *from, size_t bytes) {
    if ((uintptr_t)to - (uintptr_t)from >= bytes) {
        return karat_copy_bytes(to, from, bytes); /* it goes upwards, and reads before it writes */
    }
    while (bytes-- > 0) {
        ((uint8_t *)to)[bytes] = ((const uint8_t *)from)[bytes];
    }
    return to;
}

void karat_set_bytes_aeabi(void *to, size_t bytes, int value) {
    karat_set_bytes(to, value, bytes);
}

void karat_clear_bytes(void *to, size_t bytes) {
    karat_set_bytes(to, 0, bytes);
}

#endif
