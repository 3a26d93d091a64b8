#include "backends/portable/matrix/matmul.h"
#include "backends/armv7em/kernels.h"
#include "backends/armv7em/linear/clamp.h"
#include "bindings/cmsis_nn/functions.h"
#include "bindings/cmsis_nn/range.h"

/* The terms of each line touch, so the kernel takes no scratch. */
KARAT_INLINE karat_matmul_operand operand_of(const cmsis_nn_dims *dims, size_t depth,
                                             int32_t offset) {
    const size_t matrix = (size_t)dims->w * depth;
    return (karat_matmul_operand){
        {0, 0, dims->n == 1 ? 0 : (size_t)dims->h * matrix, dims->h == 1 ? 0 : matrix},
        depth,
        1,
        -offset};
}

KARAT_INLINE arm_cmsis_nn_status run(karat_kernel *kernel, size_t bytes,
                                     const cmsis_nn_fc_params *params,
                                     const cmsis_nn_per_tensor_quant_params *scaling,
                                     const cmsis_nn_dims *const dims[3],
                                     const void *const inputs[2], void *y) {
    const size_t depth = (size_t)dims[1]->c;
    const karat_matmul_constants product = {
        .batch_sizes = {1, 1, (size_t)dims[2]->n, (size_t)dims[2]->h},
        .batches = (size_t)dims[2]->n * (size_t)dims[2]->h,
        .rows = (size_t)dims[0]->w,
        .columns = (size_t)dims[1]->w,
        .depth = depth,
        .a = operand_of(dims[0], depth, bytes == 1 ? params->input_offset : 0),
        .b = operand_of(dims[1], depth, bytes == 1 ? params->filter_offset : 0),
        .narrow = karat_cmsis_nn_rescaler(scaling->multiplier, scaling->shift),
        .wide = {scaling->multiplier, scaling->shift},
        .y_zero_point = bytes == 1 ? params->output_offset : 0,
        .isa = KARAT_ISA_ARMV7EM,
    };
    const size_t count = product.batches * product.rows * product.columns;
    if (count > 0) {
        kernel(&product, inputs, &y, NULL);
        karat_m4_clamp(y, count * bytes,
                       karat_cmsis_nn_range(params->activation.min, params->activation.max, bytes),
                       bytes);
    }
    return ARM_CMSIS_NN_SUCCESS;
}

arm_cmsis_nn_status arm_batch_matmul_s8(const cmsis_nn_context *context,
                                        const cmsis_nn_bmm_params *params,
                                        const cmsis_nn_per_tensor_quant_params *scaling,
                                        const cmsis_nn_dims *a_dims, const int8_t *a,
                                        const cmsis_nn_dims *b_dims, const int8_t *b,
                                        const cmsis_nn_dims *y_dims, int8_t *y) {
    (void)context;
    return run(karat_matmul_s8_armv7em, sizeof *y, &params->fc_params, scaling,
               (const cmsis_nn_dims *[]){a_dims, b_dims, y_dims}, (const void *[]){a, b}, y);
}

arm_cmsis_nn_status arm_batch_matmul_s16(const cmsis_nn_context *context,
                                         const cmsis_nn_bmm_params *params,
                                         const cmsis_nn_per_tensor_quant_params *scaling,
                                         const cmsis_nn_dims *a_dims, const int16_t *a,
                                         const cmsis_nn_dims *b_dims, const int16_t *b,
                                         const cmsis_nn_dims *y_dims, int16_t *y) {
    (void)context;
    return run(karat_matmul_s16_armv7em, sizeof *y, &params->fc_params, scaling,
               (const cmsis_nn_dims *[]){a_dims, b_dims, y_dims}, (const void *[]){a, b}, y);
}
