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

/* ARMv7-M loads and stores a word at any address. */
typedef uint32_t loose_word __attribute__((aligned(1), may_alias));

void *karat_copy_bytes(void *to, const void *from, size_t bytes) {
    loose_word *to_word = to;
    const loose_word *from_word = from;
    for (size_t blocks = bytes / 16; blocks > 0; blocks--) {
        const uint32_t words[] = {from_word[0], from_word[1], from_word[2], from_word[3]};
        to_word[0] = words[0];
        to_word[1] = words[1];
        to_word[2] = words[2];
        to_word[3] = words[3];
        to_word += 4;
        from_word += 4;
    }
    for (size_t words = bytes % 16 / 4; words > 0; words--) {
        *to_word++ = *from_word++;
    }
    for (size_t i = 0; i < bytes % 4; i++) {
        ((uint8_t *)to_word)[i] = ((const uint8_t *)from_word)[i];
    }
    return to;
}

void *karat_set_bytes(void *to, int value, size_t bytes) {
    const uint32_t word = (uint8_t)value * 0x01010101U;
    loose_word *to_word = to;
    for (size_t words = bytes / 4; words > 0; words--) {
        *to_word++ = word;
    }
    for (size_t i = 0; i < bytes % 4; i++) {
        ((uint8_t *)to_word)[i] = (uint8_t)value;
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
