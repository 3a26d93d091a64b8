/* The transposed convolution. The buffer holds scratch, and then some channels' constants. */
#include "bindings/cmsis_nn/linear/layer.h"

enum { CHANNELS_AT_ONCE = 64 };

/* The kernel multiplies each tap by itself, which pays only for many channels. */
static bool is_worth_patches(const karat_geometry *geometry) {
    return geometry->inputs > 16 && geometry->outputs >= 4 &&
           geometry->columns.output >= KARAT_M4_PIXELS;
}

static void measure(karat_geometry *geometry, KARAT_NN_SIZES(cmsis_nn_transpose_conv_params),
                    cmsis_nn_tile padding) {
    geometry->kind = KARAT_LINEAR_TRANSPOSED;
    geometry->batches = (size_t)x_dims->n;
    karat_nn_set_walks(geometry, y_dims, x_dims, weight_dims, params->stride, (cmsis_nn_tile){1, 1},
                       padding);
    geometry->groups = 1;
    geometry->group_inputs = (size_t)x_dims->c;
    geometry->group_outputs = (size_t)y_dims->c;
    karat_geometry_complete(geometry);
}

static int32_t buffer_size(size_t scratch, size_t outputs) {
    return (int32_t)(scratch +
                     KARAT_MIN(outputs, (size_t)CHANNELS_AT_ONCE) * sizeof(karat_m4_channel) +
                     KARAT_NN_SLACK);
}

arm_cmsis_nn_status arm_transpose_conv_s8(const cmsis_nn_context *context,
                                          const cmsis_nn_context *second,
                                          const cmsis_nn_transpose_conv_params *params,
                                          const cmsis_nn_per_channel_quant_params *scales,
                                          const cmsis_nn_dims *x_dims, const int8_t *x,
                                          const cmsis_nn_dims *weight_dims, const int8_t *weights,
                                          const cmsis_nn_dims *bias_dims, const int32_t *bias,
                                          const cmsis_nn_dims *y_dims, int8_t *y) {
    (void)second;
    (void)bias_dims;
    karat_nn_layer layer;
    karat_geometry *geometry = &layer.constants.layer.fixed.geometry;
    measure(geometry, params, x_dims, weight_dims, y_dims, params->padding);
    const size_t scratch = karat_m4_transposed_scratch(geometry, sizeof(int8_t), false);
    if (context->buf == NULL || y_dims->c <= 0 ||
        KARAT_NN_IS_SHORT(context, buffer_size(scratch, geometry->outputs))) {
        return ARM_CMSIS_NN_ARG_ERROR;
    }
    KARAT_NN_DESCRIBE(&layer, KARAT_NN_S8, params, scales, weights, bias);
    if (is_worth_patches(geometry)) {
        karat_nn_run_parts(KARAT_NN_S8, &layer, karat_transposed_s8_armv7em, x, y,
                           karat_nn_buffer(context), scratch, CHANNELS_AT_ONCE);
    } else {
        karat_nn_transposed_direct(&layer, x, y);
    }
    return ARM_CMSIS_NN_SUCCESS;
}

KARAT_NN_ALIASES(arm_transpose_conv_s8, arm_transpose_conv_wrapper_s8);

int32_t arm_transpose_conv_s8_get_buffer_size(KARAT_NN_SIZES(cmsis_nn_transpose_conv_params)) {
    karat_geometry geometry;
    measure(&geometry, params, x_dims, weight_dims, y_dims, (cmsis_nn_tile){0, 0});
    return buffer_size(karat_m4_transposed_scratch(&geometry, sizeof(int8_t), false),
                       geometry.outputs);
}

KARAT_NN_ALIASES(arm_transpose_conv_s8_get_buffer_size, arm_transpose_conv_s8_get_buffer_size_mve);

int32_t
arm_transpose_conv_s8_get_reverse_conv_buffer_size(const cmsis_nn_transpose_conv_params *params,
                                                   const cmsis_nn_dims *x_dims,
                                                   const cmsis_nn_dims *weight_dims) {
    (void)params;
    (void)x_dims;
    (void)weight_dims;
    return 0;
}
