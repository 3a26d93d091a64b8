/* The part of a backend's table that is about dense layers and convolutions. */
#ifndef KARAT_CORE_LINEAR_PLANNERS_H
#define KARAT_CORE_LINEAR_PLANNERS_H

#include "core/linear.h"
#include <karat/plan.h>

/* The dtypes that have a typed prepare. S4 is int8 with int4 weights, and S16 has int8 weights. */
typedef enum karat_linear_dtypes {
    KARAT_LINEAR_F32,
    KARAT_LINEAR_S4,
    KARAT_LINEAR_S8,
    KARAT_LINEAR_S16,
    KARAT_LINEAR_ANY_DTYPES,
} karat_linear_dtypes;

/* It may change the layer's geometry to one that computes the same. */
struct karat_linear;
typedef karat_status karat_linear_planner(struct karat_linear *layer, karat_setup *setup);

/* Each planner takes every layer that its typed prepare does. */
typedef karat_linear_planner *karat_linear_planners[KARAT_LINEAR_KINDS][KARAT_LINEAR_ANY_DTYPES];

karat_linear_planner karat_m4_plan_s4, karat_m4_plan_depthwise_s4, karat_m4_plan_conv_f32,
    karat_m4_plan_depthwise_f32, karat_m4_plan_dense_f32, karat_m4_plan_dense_s8,
    karat_m4_plan_dense_s16, karat_m4_plan_conv_s8, karat_m4_plan_conv_s16,
    karat_m4_plan_depthwise_s8, karat_m4_plan_depthwise_s16, karat_m4_plan_transposed_s8,
    karat_m4_plan_transposed_s16;

extern const struct karat_microkernels karat_microkernels_neon, karat_microkernels_avx2,
    karat_microkernels_avx512, karat_microkernels_vnni;

#endif
