/* Element-wise kernels on unquantized integers, which they take as int64_t. They wrap. */
#ifndef KARAT_PORTABLE_MAP_INTEGER_H
#define KARAT_PORTABLE_MAP_INTEGER_H

#include "backends/portable/map/map_run.h"

typedef struct karat_integer_params {
    const karat_map_walk *walk;
    int32_t op;
    bool narrow; /* y is int32: a result wraps to 32 bits before it is clamped */
    int64_t low;
    int64_t high;
} karat_integer_params;

/* add, sub, mul, minimum and maximum, then the clamp. The first runs on a vector backend only. */
karat_kernel karat_binary_s32_portable, karat_binary_s64_portable;

/* div, floor_div, floor_mod and squared_difference, then the clamp. */
karat_kernel karat_quotient_s64_portable;

/* To bool or bit. */
karat_kernel karat_compare_s64_portable;

/* neg and abs; clamp; and between int32 and int64, saturating. */
karat_kernel karat_unary_s64_portable, karat_clamp_s64_portable, karat_convert_s64_portable;

typedef struct karat_cast_params {
    const karat_map_walk *walk;
    karat_dtype x_dtype; /* as the loop takes it: an integer dtype, or float32 */
    karat_dtype y_dtype;
} karat_cast_params;

karat_kernel karat_cast_portable;

#endif
