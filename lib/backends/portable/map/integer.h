/* Element-wise kernels on unquantized integers, which they take as int64_t. They wrap. */
#ifndef KARAT_KERNELS_MAP_INTEGER_H
#define KARAT_KERNELS_MAP_INTEGER_H

#include "backends/portable/map/strip.h"

typedef struct karat_integer_params {
    int32_t op;
    bool narrow; /* y is int32: a result wraps to 32 bits before it is clamped */
    int64_t low;
    int64_t high;
} karat_integer_params;

/* add, sub, mul, minimum and maximum, then the clamp. */
karat_strip_kernel karat_integer_binary;

/* To bytes of 0 or 1. */
karat_strip_kernel karat_integer_compare;

/* neg and abs. */
karat_strip_kernel karat_integer_unary;

karat_strip_kernel karat_integer_clamp;

#endif
