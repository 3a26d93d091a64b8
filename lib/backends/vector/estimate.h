/*
 * Rounding to bytes by estimate. Where exact arithmetic is slow, a loop works out its results
 * roughly, as 65536ths, within a known margin. If none of a group lies that near a tie, they round
 * as the exact ones would; the rare group that does is done again exactly.
 */
#ifndef KARAT_VECTOR_ESTIMATE_H
#define KARAT_VECTOR_ESTIMATE_H

#include "backends/vector/groups.h"

#define ESTIMATE_UNIT 65536

/* To add to an estimate. A tie's neighbourhood is then a fraction from 0 to twice the margin. */
KARAT_INLINE int32_t estimate_offset(int32_t zero_point, int32_t margin) {
    return zero_point * ESTIMATE_UNIT + ESTIMATE_UNIT / 2 + margin;
}

/* Also true of NaN, and of what vs32_truncate turns into the wrong end of the range. */
KARAT_INLINE bool near_a_tie(vs32x4 estimates, int32_t margin) {
    const vu16 least = vu16_min(vu16_min((vu16)estimates.part[0], (vu16)estimates.part[1]),
                                vu16_min((vu16)estimates.part[2], (vu16)estimates.part[3]));
    return __builtin_expect(vs32_any(((vs32)least & 0xFFFF) - (2 * margin + 1) < 0), false);
}

KARAT_INLINE vs32x4 round_estimates(vs32x4 estimates) {
    UNROLLED for (size_t k = 0; k < 4; k++) {
        estimates.part[k] >>= 16;
    }
    return estimates;
}

#endif
