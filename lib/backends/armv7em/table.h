/* What the DSP instructions of a Cortex-M4 or M7 override. Included by backends/backend.h. */
#ifndef KARAT_ARMV7EM_TABLE_H
#define KARAT_ARMV7EM_TABLE_H

#include "backends/armv7em/kernels.h"

static const karat_backend karat_backend_armv7em = {
    .isa = KARAT_ISA_ARMV7EM,
    .linear[KARAT_LINEAR_DENSE] = {karat_m4_plan_dense_f32, karat_m4_plan_s4,
                                   karat_m4_plan_dense_s8, karat_m4_plan_dense_s16},
    .linear[KARAT_LINEAR_CONV] = {karat_m4_plan_conv_f32, karat_m4_plan_s4, karat_m4_plan_conv_s8,
                                  karat_m4_plan_conv_s16},
    .linear[KARAT_LINEAR_DEPTHWISE] = {karat_m4_plan_depthwise_f32, karat_m4_plan_depthwise_s4,
                                       karat_m4_plan_depthwise_s8, karat_m4_plan_depthwise_s16},
    .linear[KARAT_LINEAR_TRANSPOSED] = {NULL, NULL, karat_m4_plan_transposed_s8,
                                        karat_m4_plan_transposed_s16},
    .packer = &karat_m4_packer,
    .add_s8 = KARAT_ARMV7EM_KERNEL(karat_add_s8_armv7em),
    .add_s16 = KARAT_ARMV7EM_KERNEL(karat_add_s16_armv7em),
    .mul_s8 = KARAT_ARMV7EM_KERNEL(karat_mul_s8_armv7em),
    .mul_s16 = KARAT_ARMV7EM_KERNEL(karat_mul_s16_armv7em),
    .rescale_s16 = KARAT_ARMV7EM_KERNEL(karat_rescale_s16_armv7em),
    .quantize_s8 = KARAT_ARMV7EM_KERNEL(karat_quantize_s8_armv7em),
    .mean_fixed = KARAT_ARMV7EM_KERNEL(karat_mean_fixed_armv7em),
    .prelu_s8 = KARAT_ARMV7EM_KERNEL(karat_prelu_s8_armv7em),
    .squared_difference_s8 = KARAT_ARMV7EM_KERNEL(karat_squared_difference_s8_armv7em),
    .select = KARAT_ARMV7EM_KERNEL(karat_select_armv7em),
    .max_pool_s8 = KARAT_ARMV7EM_KERNEL(karat_max_pool_s8_armv7em),
    .max_pool_s16 = KARAT_ARMV7EM_KERNEL(karat_max_pool_s16_armv7em),
    .avg_pool_s8 = KARAT_ARMV7EM_KERNEL(karat_avg_pool_s8_armv7em),
    .avg_pool_s16 = KARAT_ARMV7EM_KERNEL(karat_avg_pool_s16_armv7em),
    .lstm_s8 = KARAT_ARMV7EM_KERNEL(karat_lstm_s8_armv7em),
    .lstm_s16 = KARAT_ARMV7EM_KERNEL(karat_lstm_s16_armv7em),
    .svdf_s8 = KARAT_ARMV7EM_KERNEL(karat_svdf_s8_armv7em),
    .matmul_s8 = KARAT_ARMV7EM_KERNEL(karat_matmul_s8_armv7em),
    .matmul_s16 = KARAT_ARMV7EM_KERNEL(karat_matmul_s16_armv7em),
};

#endif
