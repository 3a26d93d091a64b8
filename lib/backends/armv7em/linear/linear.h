/* The Cortex-M planners. Each takes every layer of its dtype and kinds. */
#ifndef KARAT_ARMV7EM_LINEAR_H
#define KARAT_ARMV7EM_LINEAR_H

#include "core/linear.h"

/*
 * x and y of the named dtype, int8 weights with any zero points, the two integer rules. _dense
 * takes dense layers in either weight order, and _conv takes convolutions.
 */
karat_linear_planner karat_armv7em_plan_dense_s8;
karat_linear_planner karat_armv7em_plan_conv_s8;
karat_linear_planner karat_armv7em_plan_depthwise_s8;
karat_linear_planner karat_armv7em_plan_transposed_s8;
karat_linear_planner karat_armv7em_plan_dense_s16;
karat_linear_planner karat_armv7em_plan_conv_s16;
karat_linear_planner karat_armv7em_plan_depthwise_s16;
karat_linear_planner karat_armv7em_plan_transposed_s16;

/* float32 throughout. */
karat_linear_planner karat_armv7em_plan_dense_f32;

#endif
