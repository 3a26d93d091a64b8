/* An activation as a pass of its own, for int8 kernels whose loops only saturate. */
#ifndef KARAT_ARMV7EM_CLAMP_H
#define KARAT_ARMV7EM_CLAMP_H

#include "core/activation.h"

void karat_m4_clamp_pass(int8_t *y, size_t count, karat_stored_range range);

KARAT_INLINE void karat_m4_clamp_bytes(int8_t *y, size_t count, karat_stored_range range) {
    if (range.low != INT8_MIN || range.high != INT8_MAX) {
        karat_m4_clamp_pass(y, count, range);
    }
}

#endif
