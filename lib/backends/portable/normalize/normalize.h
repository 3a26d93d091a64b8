/* The kernels of l2_normalize. */
#ifndef KARAT_PORTABLE_NORMALIZE_NORMALIZE_H
#define KARAT_PORTABLE_NORMALIZE_NORMALIZE_H

#include "backends/portable/rows.h"
#include "backends/portable/through_float.h"
#include <karat/quantize.h>

typedef struct karat_l2_constants {
    const karat_float_ends *ends;
    karat_row_walk rows;
    int32_t zero_point; /* these two are for int8 */
    karat_requantize rule;
} karat_l2_constants;

karat_kernel karat_l2_normalize_s8_portable;
karat_kernel karat_l2_normalize_f32_portable, karat_l2_normalize_real_portable;

#endif
