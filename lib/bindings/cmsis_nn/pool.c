#include "backends/portable/pool/pool.h"
#include "backends/armv7em/kernels.h"
#include "bindings/cmsis_nn/functions.h"
#include "bindings/cmsis_nn/range.h"

/* Returns whether every window reaches the image. */
KARAT_INLINE bool walk_axis(int32_t input, int32_t output, int32_t taps, int32_t stride,
                            int32_t padding, karat_axis_walk *walk) {
    *walk = (karat_axis_walk){(size_t)input,  (size_t)output, (size_t)taps, (size_t)stride, 1,
                              (size_t)padding};
    return input > 0 && stride >= 0 && padding >= 0 && padding < taps &&
           (output - 1) * stride < padding + input;
}

KARAT_INLINE arm_cmsis_nn_status run(karat_kernel *kernel, size_t bytes,
                                     const cmsis_nn_pool_params *params,
                                     const cmsis_nn_dims *x_dims, const void *x,
                                     const cmsis_nn_dims *window, const cmsis_nn_dims *y_dims,
                                     void *y) {
    if (x_dims->n < 1) {
        return ARM_CMSIS_NN_ARG_ERROR;
    }
    if (y_dims->h < 1 || y_dims->w < 1 || x_dims->c < 1) {
        return ARM_CMSIS_NN_SUCCESS;
    }
    karat_pool_constants pool;
    if (!walk_axis(x_dims->h, y_dims->h, window->h, params->stride.h, params->padding.h,
                   &pool.walk.height) ||
        !walk_axis(x_dims->w, y_dims->w, window->w, params->stride.w, params->padding.w,
                   &pool.walk.width)) {
        return ARM_CMSIS_NN_ARG_ERROR;
    }
    pool.walk.channels = (size_t)x_dims->c;
    pool.walk.pixels = (size_t)x_dims->n * (size_t)y_dims->h * (size_t)y_dims->w;
    pool.range = karat_cmsis_nn_range(params->activation.min, params->activation.max, bytes);
    pool.element_bytes = bytes;
    pool.threads = 1;
    pool.isa = KARAT_ISA_ARMV7EM;
    kernel(&pool, &x, &y, NULL);
    return ARM_CMSIS_NN_SUCCESS;
}

arm_cmsis_nn_status arm_max_pool_s8(const cmsis_nn_context *context,
                                    const cmsis_nn_pool_params *params, const cmsis_nn_dims *x_dims,
                                    const int8_t *x, const cmsis_nn_dims *window,
                                    const cmsis_nn_dims *y_dims, int8_t *y) {
    (void)context;
    return run(karat_max_pool_s8_armv7em, sizeof *x, params, x_dims, x, window, y_dims, y);
}

arm_cmsis_nn_status arm_max_pool_s16(const cmsis_nn_context *context,
                                     const cmsis_nn_pool_params *params,
                                     const cmsis_nn_dims *x_dims, const int16_t *x,
                                     const cmsis_nn_dims *window, const cmsis_nn_dims *y_dims,
                                     int16_t *y) {
    (void)context;
    return run(karat_max_pool_s16_armv7em, sizeof *x, params, x_dims, x, window, y_dims, y);
}

arm_cmsis_nn_status arm_avgpool_s8(const cmsis_nn_context *context,
                                   const cmsis_nn_pool_params *params, const cmsis_nn_dims *x_dims,
                                   const int8_t *x, const cmsis_nn_dims *window,
                                   const cmsis_nn_dims *y_dims, int8_t *y) {
    (void)context;
    return run(karat_avg_pool_s8_armv7em, sizeof *x, params, x_dims, x, window, y_dims, y);
}

arm_cmsis_nn_status arm_avgpool_s16(const cmsis_nn_context *context,
                                    const cmsis_nn_pool_params *params, const cmsis_nn_dims *x_dims,
                                    const int16_t *x, const cmsis_nn_dims *window,
                                    const cmsis_nn_dims *y_dims, int16_t *y) {
    (void)context;
    return run(karat_avg_pool_s16_armv7em, sizeof *x, params, x_dims, x, window, y_dims, y);
}

int32_t arm_avgpool_s8_get_buffer_size(int y_width, int channels) {
    (void)y_width;
    (void)channels;
    return 0;
}

int32_t arm_avgpool_s8_get_buffer_size_dsp(int y_width, int channels) {
    return arm_avgpool_s8_get_buffer_size(y_width, channels);
}

int32_t arm_avgpool_s16_get_buffer_size(int y_width, int channels) {
    return arm_avgpool_s8_get_buffer_size(y_width, channels);
}

int32_t arm_avgpool_s16_get_buffer_size_dsp(int y_width, int channels) {
    return arm_avgpool_s8_get_buffer_size(y_width, channels);
}
