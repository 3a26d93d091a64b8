#include "armv7em/clamp.h"
#include "armv7em/dsp.h"

void karat_m4_clamp_pass(int8_t *y, size_t count, karat_stored_range range) {
    const uint32_t low = karat_all_bytes(range.low);
    const uint32_t high = karat_all_bytes(range.high);
    const int8_t *end = y + count;
    for (const int8_t *whole = end - count % 8; y != whole; y += 8) {
        const uint32_t first = karat_load_word(y);
        const uint32_t second = karat_load_word(y + 4);
        karat_store_word(y, karat_min_bytes(karat_max_bytes(first, low), high));
        karat_store_word(y + 4, karat_min_bytes(karat_max_bytes(second, low), high));
    }
    for (; y != end; y++) {
        *y = (int8_t)KARAT_CLAMP((int32_t)*y, range.low, range.high);
    }
}

