/* An activation as a pass of its own, for kernels whose loops only saturate to their dtype. */
#ifndef KARAT_ARMV7EM_CLAMP_H
#define KARAT_ARMV7EM_CLAMP_H

#include "core/activation.h"

void karat_m4_clamp_pass(void *y, size_t size, karat_stored_range range, size_t bytes);

/* Clamps `size` bytes of int8 or int16 elements, each of `bytes`, unless the range holds them all.
 */
KARAT_INLINE void karat_m4_clamp(void *y, size_t size, karat_stored_range range, size_t bytes) {
    if (range.high - range.low + 1 != 1 << 8 * bytes) {
        karat_m4_clamp_pass(y, size, range, bytes);
    }
}

#endif
