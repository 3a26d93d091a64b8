/* More element-wise kernels in integers. docs/rounding.md has their arithmetic. */
#ifndef KARAT_PORTABLE_FUNCTIONS_FIXED_H
#define KARAT_PORTABLE_FUNCTIONS_FIXED_H

#include "backends/portable/map/fixed.h"
#include "math/sigmoid_q15.h"

typedef struct karat_logistic_params {
    const karat_map_walk *walk;
    karat_sigmoid_input input;
} karat_logistic_params;

karat_kernel karat_sigmoid_s16_portable, karat_tanh_s16_portable;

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

/* These take karat_fixed_binary_params. prelu scales by y.by from 0 up, and by b.by below. */
karat_kernel karat_prelu_s8_portable, karat_prelu_s16_portable;
karat_kernel karat_squared_difference_s8_portable, karat_squared_difference_s16_portable;
karat_kernel karat_div_s8_portable;

typedef struct karat_fixed_compare_params {
    const karat_map_walk *walk;
    karat_fixed_input a;
    karat_fixed_input b;
    karat_requantize rule;
    uint8_t truths; /* bit 0, 1 or 2: the result where a is below, equal to or above b */
} karat_fixed_compare_params;

karat_kernel karat_compare_s8_portable;

/* div, floor_div, floor_mod and squared_difference, with karat_integer_params. */
karat_kernel karat_quotient_s64_portable;

typedef struct karat_cast_params {
    const karat_map_walk *walk;
    karat_dtype x_dtype; /* as the loop takes it: an integer dtype, or float32 */
    karat_dtype y_dtype;
} karat_cast_params;

karat_kernel karat_cast_portable;

#endif
