/* Element-wise and pooling kernels. Each gives the bits of its portable twin, karat_NAME. */
#ifndef KARAT_ARMV7EM_STREAMS_H
#define KARAT_ARMV7EM_STREAMS_H

#include "backends/portable/map/strip.h"
#include "backends/portable/pool/window.h"

karat_strip_kernel karat_armv7em_fixed_add_s8;
karat_strip_kernel karat_armv7em_fixed_add_s16;
karat_strip_kernel karat_armv7em_fixed_mul_s8;
karat_strip_kernel karat_armv7em_fixed_mul_s16;
karat_strip_kernel karat_armv7em_select;
karat_pool_kernel karat_armv7em_max_pool_s8;
karat_pool_kernel karat_armv7em_max_pool_s16;
karat_pool_kernel karat_armv7em_avg_pool_s8;
karat_pool_kernel karat_armv7em_avg_pool_s16;

#endif
