/*
 * From sums to outputs by the caller's own arrays, with nothing set up first. That suits small
 * layers, those that use each multiplier once, and calls that have no buffer.
 */
#ifndef KARAT_CMSIS_NN_OUTPUTS_H
#define KARAT_CMSIS_NN_OUTPUTS_H

#include "backends/armv7em/linear/accumulators.h"
#include "backends/armv7em/linear/gemv.h"
#include "backends/armv7em/linear/plan.h"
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

/* pairs.S knows this layout. */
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
extern const uint64_t karat_nn_wide_zeros[KARAT_NN_AT_ONCE];

KARAT_INLINE const uint64_t *karat_nn_wide_start(const karat_nn_channels *channels, size_t first) {
    return channels->bias == NULL ? karat_nn_wide_zeros : (const uint64_t *)channels->bias + first;
}

KARAT_INLINE const uint32_t *karat_nn_start(const karat_nn_channels *channels, size_t first) {
    return channels->bias == NULL ? karat_nn_zeros : (const uint32_t *)channels->bias + first;
}

/* For a shift from 0 up, which is rare. pairs.S has the arguments in this order. */
int32_t karat_nn_scale_up(int32_t multiplier, int32_t shift, int32_t acc, int32_t zero_point);

/* With the zero point. */
KARAT_INLINE int32_t karat_nn_scale(int32_t acc, int32_t multiplier, int32_t shift,
                                    int32_t zero_point) {
    const bool once = karat_nn_rounds_once();
    if (__builtin_expect(shift >= 0, 0)) {
        return karat_nn_scale_up(multiplier, shift, acc, zero_point);
    }
    /* As in karat_m4_channel, but for any multiplier: a small one doubles without wrapping. */
    const int32_t doubled = (int32_t)((uint32_t)multiplier << 1);
    const int32_t wrapped = acc & doubled >> 31;
    int32_t t = once ? karat_smmla(acc, doubled, wrapped) : karat_smmlar(acc, doubled, wrapped);
    t += once ? 0 : t >> 31;
    return (((t >> ~shift) + 1) >> 1) + zero_point;
}

int32_t karat_nn_scale_any_wide(int64_t acc, int32_t multiplier, int32_t shift);

/* The rule for 64-bit accumulators, which seldom need more than 32. */
KARAT_INLINE int32_t karat_nn_scale_wide(int64_t acc, int32_t multiplier, int32_t shift) {
    if (__builtin_expect(acc != (int32_t)acc || shift >= -1, 0)) {
        return karat_nn_scale_any_wide(acc, multiplier, shift);
    }
    return ((karat_smmla((int32_t)acc, karat_m4_cut_multiplier(multiplier), 0) >> (-2 - shift)) +
            1) >>
           1;
}

/* Makes `count` outputs, at least one, for the channels from `first` on. y is the first output. */
void karat_nn_finish_s8(const karat_nn_channels *channels, size_t first, size_t count,
                        const uint32_t *sums, int8_t *y);
void karat_nn_finish_s16(const karat_nn_channels *channels, size_t first, size_t count,
                         const uint32_t *sums, int16_t *y);

/* The same under the 64-bit rule, for sums and for totals that lack their bias. */
void karat_nn_finish_wide(const karat_nn_channels *channels, size_t first, size_t count,
                          const uint32_t *sums, int16_t *y);
void karat_nn_finish_totals(const karat_nn_channels *channels, size_t first, size_t count,
                            const int64_t *totals, int16_t *y);

/* totals += the rows times x, at any depth. The matrix is used up. */
void karat_nn_add_rows_wide(karat_matrix *matrix, const int16_t *x, int64_t *totals);

#endif
