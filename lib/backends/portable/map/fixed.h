/* Fixed-point element-wise kernels. docs/rounding.md has their arithmetic. */
#ifndef KARAT_PORTABLE_MAP_FIXED_H
#define KARAT_PORTABLE_MAP_FIXED_H

#include "backends/portable/fixed_output.h"
#include "backends/portable/map/map_run.h"
#include "math/sigmoid_q15.h"

typedef struct karat_fixed_input {
    int32_t zero_point;
    karat_multiplier by; /* for add and sub at most one half, so its shift is not above 0 */
} karat_fixed_input;

/* Other mixes of dtypes than all int8 go through the int16 kernels. */
typedef struct karat_fixed_binary_params {
    const karat_map_walk *walk;
    karat_fixed_input a;
    karat_fixed_input b;
    karat_fixed_output y;
    uint8_t left_shift; /* for add and sub 20, or 15 if any tensor is int16 */
    bool subtract;
    uint8_t truths; /* bit 0, 1 or 2: what a comparison gives where a is below, at or above b */
} karat_fixed_binary_params;

/* finish(scale((a - za) << left_shift, a.by) +/- scale((b - zb) << left_shift, b.by)) */
karat_strip_loop karat_fixed_add_s8, karat_fixed_add_s16;
karat_strip_loop karat_armv7em_add_s8, karat_armv7em_add_s16;
karat_kernel karat_add_s8_portable, karat_add_s16_portable;

/* finish((a - za) * (b - zb)), where the product wraps. */
karat_strip_loop karat_fixed_mul_s8, karat_fixed_mul_s16;
karat_strip_loop karat_armv7em_mul_s8, karat_armv7em_mul_s16;
karat_kernel karat_mul_s8_portable, karat_mul_s16_portable;

/* prelu scales by y.by from 0 up, and by b.by below. */
karat_kernel karat_prelu_s8_portable, karat_prelu_s16_portable;
karat_kernel karat_squared_difference_s8_portable, karat_squared_difference_s16_portable;
karat_kernel karat_div_s8_portable, karat_compare_s8_portable;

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

/* abs on int16, and convert where an end is int32. */
typedef struct karat_requantize_params {
    const karat_map_walk *walk;
    karat_fixed_output y;
    int32_t zero_point;
    karat_dtype x_dtype;
    karat_dtype y_dtype;
    bool absolute;
} karat_requantize_params;

karat_kernel karat_requantize_portable;

typedef struct karat_logistic_params {
    const karat_map_walk *walk;
    karat_sigmoid_input input;
} karat_logistic_params;

karat_kernel karat_sigmoid_s16_portable, karat_tanh_s16_portable;

#endif
