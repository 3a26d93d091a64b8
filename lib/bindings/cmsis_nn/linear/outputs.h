/*
 * From sums to outputs by the caller's own arrays, with nothing set up first. That suits small
 * layers, those that use each multiplier once, and calls that have no buffer.
 */
#ifndef KARAT_CMSIS_NN_OUTPUTS_H
#define KARAT_CMSIS_NN_OUTPUTS_H

#include "backends/armv7em/linear/accumulators.h"
#include "backends/armv7em/linear/gemv.h"
#include "bindings/cmsis_nn/linear/functions.h"
#include "bindings/cmsis_nn/range.h"

/* The dtypes of a call. Callers name them as a constant, so that firmware links only its own. */
typedef enum karat_nn_dtypes {
    KARAT_NN_S8,
    KARAT_NN_S4,
    KARAT_NN_S16,
    KARAT_NN_S16_WIDE, /* with a bias and an accumulator of 64 bits */
} karat_nn_dtypes;

KARAT_INLINE size_t karat_nn_bytes(karat_nn_dtypes dtypes) {
    return dtypes == KARAT_NN_S8 || dtypes == KARAT_NN_S4 ? 1 : 2;
}

typedef struct karat_nn_channels {
    const void *bias; /* or NULL */
    const int32_t *multipliers;
    const int32_t *shifts;
    size_t step; /* through those two: 1, or 0 if all channels share one */
    int32_t zero_point;
    karat_stored_range range;
} karat_nn_channels;

enum { KARAT_NN_AT_ONCE = 32 };

/* Where sums start, for a call without a bias. */
extern const uint32_t karat_nn_zeros[KARAT_NN_AT_ONCE];

KARAT_INLINE const uint32_t *karat_nn_start(const karat_nn_channels *channels, size_t first) {
    return channels->bias == NULL ? karat_nn_zeros : (const uint32_t *)channels->bias + first;
}

/* Makes `count` outputs, at least one, for the channels from `first` on. y is the first output. */
void karat_nn_finish_s8(const karat_nn_channels *channels, size_t first, size_t count,
                        const uint32_t *sums, int8_t *y);
void karat_nn_finish_s16(const karat_nn_channels *channels, size_t first, size_t count,
                         const uint32_t *sums, int16_t *y);

KARAT_INLINE void karat_nn_clear_totals(int64_t *totals, size_t count) {
    for (size_t i = 0; i < count; i++) {
        totals[i] = 0;
    }
}

/* As karat_nn_finish_s16, for totals that lack their bias. */
void karat_nn_finish_wide(const karat_nn_channels *channels, size_t first, size_t count,
                          const int64_t *totals, int16_t *y);

/* totals += the rows times x, at any depth. The matrix is used up. */
void karat_nn_add_rows_wide(karat_m4_matrix *matrix, const int16_t *x, int64_t *totals);

#endif
