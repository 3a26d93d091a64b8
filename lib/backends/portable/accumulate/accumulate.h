/* cumsum and add_n. */
#ifndef KARAT_PORTABLE_ACCUMULATE_ACCUMULATE_H
#define KARAT_PORTABLE_ACCUMULATE_ACCUMULATE_H

#include "backends/portable/fixed_output.h"
#include "backends/portable/through_float.h"

/* An int8 term is its distance from the zero point, times 2^this. The sum wraps at 32 bits. */
enum { KARAT_ACCUMULATE_BITS = 19 };

/* cumsum's tensors are [batches, terms, width]. add_n has `terms` inputs of `width` elements. */
typedef struct karat_accumulate_constants {
    const karat_float_ends *ends;
    size_t batches;
    size_t terms;
    size_t width;
    bool exclusive;
    bool reverse;
    int32_t zero_point; /* these two are for int8 */
    karat_fixed_output y;
} karat_accumulate_constants;

karat_kernel karat_cumsum_f32_portable;
karat_kernel karat_cumsum_s8_portable;
karat_kernel karat_cumsum_real_portable;
karat_kernel karat_add_n_f32_portable;
karat_kernel karat_add_n_s8_portable;
karat_kernel karat_add_n_real_portable;

#endif
