/* Fixed-point element-wise kernels. Other mixes than all int8 go through the int16 ones. */
#ifndef KARAT_PORTABLE_MAP_FIXED_H
#define KARAT_PORTABLE_MAP_FIXED_H

#include "backends/portable/fixed_output.h"
#include "backends/portable/map/map_run.h"

typedef struct karat_fixed_input {
    int32_t zero_point;
    karat_multiplier by; /* add and sub only: at most one half, so its shift is not above 0 */
} karat_fixed_input;

typedef struct karat_fixed_binary_params {
    const karat_map_walk *walk;
    karat_fixed_input a;
    karat_fixed_input b;
    karat_fixed_output y;
    uint8_t left_shift; /* 20, or 15 if any tensor is int16 */
    bool subtract;
} karat_fixed_binary_params;

/* finish(scale((a - za) << left_shift, a.by) +/- scale((b - zb) << left_shift, b.by)) */
karat_strip_loop karat_fixed_add_s8, karat_fixed_add_s16;
karat_strip_loop karat_armv7em_add_s8, karat_armv7em_add_s16;
karat_kernel karat_add_s8_portable, karat_add_s16_portable;

/* finish((a - za) * (b - zb)), where the product wraps. */
karat_strip_loop karat_fixed_mul_s8, karat_fixed_mul_s16;
karat_strip_loop karat_armv7em_mul_s8, karat_armv7em_mul_s16;
karat_kernel karat_mul_s8_portable, karat_mul_s16_portable;

/* leaky_relu, and convert, whose two multipliers are the same. */
typedef struct karat_fixed_rescale_params {
    const karat_map_walk *walk;
    int32_t zero_point;
    karat_multiplier below_zero; /* in place of y.by */
    bool negate_below_zero;      /* after scaling */
    karat_fixed_output y;
} karat_fixed_rescale_params;

karat_strip_loop karat_fixed_rescale_s8, karat_fixed_rescale_s16;
karat_kernel karat_rescale_s8_portable, karat_rescale_s16_portable;

#endif
