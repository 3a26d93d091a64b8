/* reduce_max, reduce_min, arg_max and arg_min. */
#ifndef KARAT_PORTABLE_EXTREMA_EXTREMA_H
#define KARAT_PORTABLE_EXTREMA_EXTREMA_H

#include "backends/portable/reduce/reduce.h"
#include "core/kernel.h"

typedef struct karat_extrema_constants {
    karat_reduction_walk walk;
    uint64_t start;          /* the bits that reduce_max and reduce_min start from */
    karat_dtype dtype;       /* of x. */
    karat_dtype index_dtype; /* of y, for arg_max and arg_min */
    uint8_t element_bytes;
    bool lowest;
} karat_extrema_constants;

karat_kernel karat_extremum_s8_portable;
karat_kernel karat_extremum_f32_portable;
karat_kernel karat_extremum_any_portable;

/* Their walk has no repeats, and its kept axes are dense. */
karat_kernel karat_arg_s8_portable;
karat_kernel karat_arg_f32_portable;
karat_kernel karat_arg_any_portable;

#endif
