#include "backends/armv7em/linear/clamp.h"
#include "backends/armv7em/dsp.h"

KARAT_INLINE uint32_t clamp_word(uint32_t word, uint32_t low, uint32_t high, size_t bytes) {
    return karat_m4_smaller(karat_m4_larger(word, low, bytes), high, bytes);
}

KARAT_INLINE void clamp(int8_t *y, size_t size, karat_stored_range range, size_t bytes) {
    const uint32_t low = karat_m4_repeated(range.low, bytes);
    const uint32_t high = karat_m4_repeated(range.high, bytes);
    const int8_t *end = y + size;
    for (const int8_t *whole = end - size % 8; y != whole; y += 8) {
        const uint32_t first = karat_load_word(y);
        const uint32_t second = karat_load_word(y + 4);
        karat_store_word(y, clamp_word(first, low, high, bytes));
        karat_store_word(y + 4, clamp_word(second, low, high, bytes));
    }
    for (; y != end; y += bytes) {
        karat_m4_set_element(
            y, 0, KARAT_CLAMP(karat_m4_element(y, 0, bytes), range.low, range.high), bytes);
    }
}

void karat_m4_clamp_s8(void *y, size_t size, karat_stored_range range) {
    clamp(y, size, range, sizeof(int8_t));
}

void karat_m4_clamp_s16(void *y, size_t size, karat_stored_range range) {
    clamp(y, size, range, sizeof(int16_t));
}
