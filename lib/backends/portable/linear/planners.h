/* The planners for each form of a layer. They pick among the vector and the portable kernels. */
#ifndef KARAT_KERNELS_LINEAR_PLANNERS_H
#define KARAT_KERNELS_LINEAR_PLANNERS_H

#include "core/linear.h"

karat_linear_planner karat_plan_linear_f32;   /* float32 throughout */
karat_linear_planner karat_plan_linear_real;  /* any dtypes, decoded and encoded */
karat_linear_planner karat_plan_linear_fixed; /* any dtypes and rule of the fixed-point form */

#endif
