/* Sums in float64: exact for 64-bit accumulators wherever the output is not clamped. */
#ifndef KARAT_VECTOR_LINEAR_SIMD_TOTALS_H
#define KARAT_VECTOR_LINEAR_SIMD_TOTALS_H

#include "backends/vector/linear/simd_types.h"

typedef double vdoubles __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t vhalf __attribute__((vector_size(VECTOR_BYTES / 2)));

#define DOUBLE_LANES (LANES / 2)

static void add_totals(const karat_totals *totals, bool first) {
    const size_t count = totals->pixels * totals->pitch;
    for (size_t i = 0; i < count; i += DOUBLE_LANES) {
        vhalf sums;
        __builtin_memcpy(&sums, totals->sums + i, sizeof sums);
        vdoubles total = __builtin_convertvector(sums, vdoubles);
        if (!first) {
            total += (vdoubles)vs32_load(totals->totals + i);
        }
        vs32_store(totals->totals + i, (vs32)total);
    }
}

/* Keeps x within 2^16 of 0, which is beyond every output's range. */
KARAT_INLINE vdoubles keep_near(vdoubles x) {
    const vdoubles far = (vdoubles){0} + 0x1p16;
    const vs32 raised = vs32_select((vs32)(x < -far), (vs32)-far, (vs32)x);
    return (vdoubles)vs32_select((vs32)(x > far), (vs32)far, raised);
}

KARAT_INLINE vhalf round_half_up(vdoubles x) {
    /* Truncation rounds down once x is positive. */
    return __builtin_convertvector(keep_near(x) + (0x1p17 + 0.5), vhalf) - (1 << 17);
}

KARAT_INLINE vhalf round_half_away(vdoubles x) {
    const vhalf halves = __builtin_convertvector(keep_near(x) * 2, vhalf);
    return halves - halves / 2;
}

static void scale_totals(const karat_totals *shared) {
    const karat_totals totals = *shared;
    for (size_t pixel = 0; pixel < totals.pixels; pixel++) {
        for (size_t channel = 0; channel < totals.pitch; channel += DOUBLE_LANES) {
            const size_t at = pixel * totals.pitch + channel;
            const vdoubles total = (vdoubles)vs32_load(totals.totals + at);
            const vdoubles factors = (vdoubles)vs32_load(totals.factors + channel);
            const vhalf scaled =
                totals.biases == NULL
                    ? round_half_away(total * factors)
                    : round_half_up((total + (vdoubles)vs32_load(totals.biases + channel)) *
                                    factors);
            __builtin_memcpy(totals.sums + at, &scaled, sizeof scaled);
        }
    }
}

#endif
