/* The part of a backend's table that is about dense layers and convolutions. */
#ifndef KARAT_CORE_LINEAR_PLANNERS_H
#define KARAT_CORE_LINEAR_PLANNERS_H

#include <karat/plan.h>

struct karat_linear;
typedef karat_status karat_linear_planner(const struct karat_linear *layer, karat_setup *setup);

/* Each planner takes every layer that the typed prepare of its name does. */
typedef struct karat_linear_planners {
    karat_linear_planner *dense_f32, *dense_s4, *dense_s8, *dense_s16;
    karat_linear_planner *conv_f32, *conv_s4, *conv_s8, *conv_s16;
    karat_linear_planner *depthwise_f32, *depthwise_s4, *depthwise_s8, *depthwise_s16;
    karat_linear_planner *transposed_f32, *transposed_s4, *transposed_s8, *transposed_s16;
    /* For the vector driver, which then takes what it can of all layers. */
    const struct karat_microkernels *microkernels;
} karat_linear_planners;

karat_linear_planner karat_m4_plan_s4, karat_m4_plan_depthwise_s4, karat_m4_plan_conv_f32,
    karat_m4_plan_depthwise_f32, karat_m4_plan_dense_f32, karat_m4_plan_dense_s8,
    karat_m4_plan_dense_s16, karat_m4_plan_conv_s8, karat_m4_plan_conv_s16,
    karat_m4_plan_depthwise_s8, karat_m4_plan_depthwise_s16, karat_m4_plan_transposed_s8,
    karat_m4_plan_transposed_s16;

extern const struct karat_microkernels karat_microkernels_neon, karat_microkernels_avx2,
    karat_microkernels_avx512, karat_microkernels_vnni;

/* Each backend's initializer. */
#define KARAT_ARMV7EM_LINEAR                                                                       \
    {                                                                                              \
        .dense_s4 = karat_m4_plan_s4, .conv_s4 = karat_m4_plan_s4,                                 \
        .depthwise_s4 = karat_m4_plan_depthwise_s4, .conv_f32 = karat_m4_plan_conv_f32,            \
        .depthwise_f32 = karat_m4_plan_depthwise_f32, .dense_f32 = karat_m4_plan_dense_f32,        \
        .dense_s8 = karat_m4_plan_dense_s8, .dense_s16 = karat_m4_plan_dense_s16,                  \
        .conv_s8 = karat_m4_plan_conv_s8, .conv_s16 = karat_m4_plan_conv_s16,                      \
        .depthwise_s8 = karat_m4_plan_depthwise_s8, .depthwise_s16 = karat_m4_plan_depthwise_s16,  \
        .transposed_s8 = karat_m4_plan_transposed_s8,                                              \
        .transposed_s16 = karat_m4_plan_transposed_s16                                             \
    }
#define KARAT_NEON_LINEAR                                                                          \
    { .microkernels = &karat_microkernels_neon }
#define KARAT_AVX2_LINEAR                                                                          \
    { .microkernels = &karat_microkernels_avx2 }
#define KARAT_AVX512_LINEAR                                                                        \
    { .microkernels = &karat_microkernels_avx512 }
#define KARAT_VNNI_LINEAR                                                                          \
    { .microkernels = &karat_microkernels_vnni }

#endif
