/* l2_pool2d. */
#ifndef KARAT_PORTABLE_POOL_L2_H
#define KARAT_PORTABLE_POOL_L2_H

#include "backends/portable/pool/pool.h"
#include "backends/portable/through_float.h"

typedef struct karat_l2_pool_constants {
    const karat_float_ends *ends;
    karat_pool_walk walk;
    karat_real_range range;
} karat_l2_pool_constants;

karat_kernel karat_l2_pool_f32_portable, karat_l2_pool_real_portable;

#endif
