#include "backends/portable/fill.h"

#include "core/element.h"
#include <karat/base.h>

typedef uint64_t loose_pattern __attribute__((aligned(1), may_alias));

/* Past this, copying what is already there is faster than storing a pattern. */
enum { LONGEST_STORED = 256 };

void karat_repeat_bytes(void *data, size_t period, size_t total) {
    enum { STAYS_IN_CACHE = 8192 };
    size_t piece = period;
    for (size_t done = period; done < total; done += piece) {
        piece = KARAT_MIN(done <= STAYS_IN_CACHE ? done : piece, total - done);
        karat_copy_bytes((uint8_t *)data + done, data, piece);
    }
}

void karat_fill_raw(void *to, size_t bytes, uint64_t value, size_t n) {
    uint64_t pattern = value;
    if (bytes < 8) {
        const uint32_t word = bytes == 1   ? (uint8_t)value * 0x01010101U
                              : bytes == 2 ? (uint16_t)value * 0x00010001U
                                           : (uint32_t)value;
        pattern = (uint64_t)word << 32 | word;
    }
    const size_t total = n * bytes;
    const size_t stored = KARAT_HOSTED ? KARAT_MIN(total, (size_t)LONGEST_STORED) : total;
    for (size_t i = 0; i < stored / 8; i++) {
        ((loose_pattern *)to)[i] = pattern;
    }
    for (size_t i = stored / 8 * 8; i < stored; i++, pattern >>= 8) {
        ((uint8_t *)to)[i] = (uint8_t)pattern;
    }
    if (stored < total) {
        karat_repeat_bytes(to, stored, total);
    }
}
