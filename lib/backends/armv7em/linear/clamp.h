/* An activation as a pass of its own, for kernels whose loops only saturate to their dtype. */
#ifndef KARAT_ARMV7EM_CLAMP_H
#define KARAT_ARMV7EM_CLAMP_H

#include "core/activation.h"

/* `size` is in bytes. */
void karat_m4_clamp_s8(void *y, size_t size, karat_stored_range range);
void karat_m4_clamp_s16(void *y, size_t size, karat_stored_range range);

/* Whether the range leaves out any value of int8 or int16, named by its size. */
KARAT_INLINE bool karat_m4_is_narrower(karat_stored_range range, size_t bytes) {
    return range.high - range.low + 1 != 1 << 8 * bytes;
}

KARAT_INLINE void karat_m4_clamp(void *y, size_t size, karat_stored_range range, size_t bytes) {
    if (karat_m4_is_narrower(range, bytes)) {
        (bytes == 1 ? karat_m4_clamp_s8 : karat_m4_clamp_s16)(y, size, range);
    }
}

#endif
