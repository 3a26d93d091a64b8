/* The kernels other than layers. Each gives the bits of its portable twin. */
#ifndef KARAT_ARMV7EM_KERNELS_H
#define KARAT_ARMV7EM_KERNELS_H

#include "core/kernel.h"

karat_kernel karat_add_s8_armv7em, karat_add_s16_armv7em;
karat_kernel karat_mul_s8_armv7em, karat_mul_s16_armv7em;
karat_kernel karat_rescale_s16_armv7em, karat_quantize_s8_armv7em;
karat_kernel karat_prelu_s8_armv7em, karat_squared_difference_s8_armv7em;
karat_kernel karat_select_armv7em, karat_mean_fixed_armv7em;
karat_kernel karat_max_pool_s8_armv7em, karat_max_pool_s16_armv7em;
karat_kernel karat_avg_pool_s8_armv7em, karat_avg_pool_s16_armv7em;
karat_kernel karat_lstm_s8_armv7em, karat_lstm_packed_s8_armv7em, karat_lstm_s16_armv7em;
karat_kernel karat_svdf_s8_armv7em, karat_svdf_packed_s8_armv7em;
karat_kernel karat_matmul_s8_armv7em, karat_matmul_s16_armv7em;

#endif
