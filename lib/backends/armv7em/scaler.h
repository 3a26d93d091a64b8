/* Scaling by a multiplier in three instructions. */
#ifndef KARAT_ARMV7EM_SCALER_H
#define KARAT_ARMV7EM_SCALER_H

#include "backends/armv7em/dsp.h"
#include "core/multiplier.h"

/* A factor m * 2^(-n - 31) below one half: 2m - 2^32, and -2^(32 - n), which fits from n = 1. */
typedef struct karat_m4_scaler {
    int32_t doubled;
    int32_t power;
} karat_m4_scaler;

KARAT_INLINE bool karat_m4_is_small(karat_multiplier by) {
    return by.shift < 0 && by.m >= 1 << 30;
}

KARAT_INLINE karat_m4_scaler karat_m4_scaler_for(karat_multiplier by) {
    if (karat_is_half(by)) {
        /* Just under one half rounds every even number as one half does. */
        by = (karat_multiplier){INT32_MAX, -1};
    }
    return (karat_m4_scaler){(int32_t)((uint32_t)by.m << 1), INT32_MIN >> ((-by.shift - 1) & 31)};
}

KARAT_INLINE int32_t karat_m4_add_scaled(int32_t sum, int32_t value, karat_m4_scaler by,
                                         bool single_rounding) {
    if (single_rounding) {
        return karat_smmlar(-karat_smmla(value, by.doubled, value), by.power, sum);
    }
    const int32_t t = karat_smmlar(value, by.doubled, value);
    return karat_smmlar((int32_t)((uint32_t)t >> 31) - t, by.power, sum);
}

#endif
