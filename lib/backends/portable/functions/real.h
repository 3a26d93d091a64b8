/* More element-wise kernels on float32. They take karat_real_params. */
#ifndef KARAT_PORTABLE_FUNCTIONS_REAL_H
#define KARAT_PORTABLE_FUNCTIONS_REAL_H

#include "backends/portable/map/real.h"

/* elu and hard_swish; squared_difference, prelu, and div with an activation. */
karat_kernel karat_activation_f32_portable, karat_pair_f32_portable;

/* rsqrt and round; sin and cos; floor_div and floor_mod. */
karat_kernel karat_algebraic_f32_portable, karat_circular_f32_portable, karat_floored_f32_portable;

#endif
