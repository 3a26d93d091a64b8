/*
 * The convolutions. The buffer holds the kernel's scratch, and then the constants of as many output
 * channels as go at once, with their weights unpacked if those are int4.
 */
#include "bindings/cmsis_nn/linear/layer.h"

enum { LEAST_TABLE_BYTES = 64 * sizeof(karat_m4_channel), INT4_CHANNELS = 4 };

/* TFLite Micro asks for int8's size when its weights are int4, so that has room for a few. */
static KARAT_NOINLINE int32_t buffer_size(const cmsis_nn_dims *x_dims, size_t height, size_t width,
                                          size_t bytes) {
    karat_geometry geometry;
    geometry.group_inputs = (size_t)x_dims->c;
    geometry.columns.taps = width;
    geometry.depth = height * width * geometry.group_inputs;
    const size_t scratch = karat_m4_conv_scratch(&geometry, bytes);
    const size_t room =
        bytes == 1 && scratch < KARAT_M4_MOST_SCRATCH ? KARAT_M4_MOST_SCRATCH - scratch : 0;
    const size_t for_int4 =
        KARAT_MIN(INT4_CHANNELS * (geometry.depth + sizeof(karat_m4_channel)), room);
    return (int32_t)(scratch + KARAT_MAX(for_int4, (size_t)LEAST_TABLE_BYTES) + KARAT_NN_SLACK);
}

/* By dtypes. Only constants index it, so firmware links the entries that it uses. */
static karat_nn_direct *const direct[] = {karat_nn_conv_direct_s8, karat_nn_conv_direct_s4,
                                          karat_nn_conv_direct_s16, karat_nn_conv_direct_wide};

/* Returns false if too few channels fit the buffer, and then the layer is as it was. */
KARAT_INLINE bool run_in_parts(karat_nn_dtypes dtypes, karat_nn_layer *layer, const int8_t *x,
                               int8_t *y, int8_t *buffer, size_t size) {
    karat_geometry *geometry = &layer->constants.layer.fixed.geometry;
    const size_t bytes = karat_nn_bytes(dtypes);
    const size_t scratch = karat_m4_conv_scratch(geometry, bytes);
    const size_t each = sizeof(karat_m4_channel) + (dtypes == KARAT_NN_S4 ? geometry->depth : 0);
    const size_t most = (size - scratch) / each / 2 * 2;
    if (most < INT4_CHANNELS) {
        return false;
    }
    karat_kernel *kernel = bytes == 1 ? karat_conv_s8_armv7em : karat_conv_s16_armv7em;
    if (karat_lower_to_dense(geometry)) {
        kernel = bytes == 1 ? karat_dense_s8_armv7em : karat_dense_s16_armv7em;
    }
    karat_nn_run_parts(dtypes, layer, kernel, x, y, buffer, scratch, most);
    return true;
}

/* Whether setting the kernels up takes less time than they save. */
KARAT_INLINE bool is_worth_patches(const karat_geometry *geometry) {
    const size_t least_pixels =
        geometry->depth == geometry->inputs && geometry->depth * geometry->outputs < 256
            ? 2 * KARAT_M4_PIXELS
            : KARAT_M4_PIXELS;
    return geometry->pixels >= least_pixels &&
           (geometry->outputs > 1 || geometry->depth > geometry->inputs);
}

/* A call without a buffer has a NULL context. */
KARAT_INLINE arm_cmsis_nn_status run(karat_nn_dtypes dtypes, KARAT_NN_CONV(int8_t, void),
                                     int32_t group_inputs) {
    karat_nn_layer layer;
    karat_geometry *geometry = &layer.constants.layer.fixed.geometry;
    const bool grouped = group_inputs != x_dims->c;
    if (x_dims->c <= 0 || y_dims->c <= 0 ||
        (grouped &&
         (group_inputs <= 0 || group_inputs > x_dims->c || x_dims->c % group_inputs != 0 ||
          y_dims->c % (x_dims->c / group_inputs) != 0))) {
        return ARM_CMSIS_NN_ARG_ERROR;
    }
    geometry->kind = KARAT_LINEAR_CONV;
    geometry->batches = (size_t)x_dims->n;
    karat_nn_set_walks(geometry, x_dims, y_dims, weight_dims, params->stride, params->dilation,
                       params->padding);
    geometry->groups = grouped ? (size_t)(x_dims->c / group_inputs) : 1;
    geometry->group_inputs = (size_t)group_inputs;
    geometry->group_outputs = grouped ? (size_t)y_dims->c / geometry->groups : (size_t)y_dims->c;
    karat_geometry_complete(geometry);
    geometry->weight_output_stride = geometry->depth;
    geometry->weight_depth_stride = 1;
    KARAT_NN_DESCRIBE(&layer, dtypes, params, scales, weights, bias);
    const bool patches = context != NULL && is_worth_patches(geometry);
    if (patches || (context != NULL && context->size > 0)) {
        const int32_t size = buffer_size(x_dims, geometry->rows.taps, geometry->columns.taps,
                                         karat_nn_bytes(dtypes));
        if (KARAT_NN_IS_SHORT(context, size)) {
            return ARM_CMSIS_NN_ARG_ERROR;
        }
        if (patches && run_in_parts(dtypes, &layer, x, y, karat_nn_buffer(context),
                                    (size_t)size - KARAT_NN_SLACK)) {
            return ARM_CMSIS_NN_SUCCESS;
        }
    }
    direct[dtypes](&layer, x, y);
    return ARM_CMSIS_NN_SUCCESS;
}

#define ARGUMENTS params, scales, x_dims, x, weight_dims, weights, bias_dims, bias, y_dims, y

KARAT_INLINE bool has_padding(const cmsis_nn_conv_params *params) {
    return params->padding.w != 0 || params->padding.h != 0;
}

/* A pointwise layer, unlike others, need not have a buffer. */
KARAT_INLINE arm_cmsis_nn_status run_wrapper(karat_nn_dtypes dtypes, KARAT_NN_CONV(int8_t, int32_t),
                                             int32_t group_inputs) {
    if (context->buf == NULL) {
        if (weight_dims->w != 1 || weight_dims->h != 1 || has_padding(params) ||
            group_inputs != x_dims->c) {
            return ARM_CMSIS_NN_ARG_ERROR;
        }
        context = NULL;
    }
    return run(dtypes, context, ARGUMENTS, group_inputs);
}

arm_cmsis_nn_status arm_convolve_wrapper_s8(KARAT_NN_CONV(int8_t, int32_t)) {
    return run_wrapper(KARAT_NN_S8, context, ARGUMENTS, weight_dims->c);
}

/* Int4 and int16 have no groups, and their callers need not set the weights' channels. */
arm_cmsis_nn_status arm_convolve_wrapper_s4(KARAT_NN_CONV(int8_t, int32_t)) {
    return run_wrapper(KARAT_NN_S4, context, ARGUMENTS, x_dims->c);
}

arm_cmsis_nn_status arm_convolve_wrapper_s16(KARAT_NN_CONV(int16_t, cmsis_nn_bias_data)) {
    if (context->buf == NULL) {
        return ARM_CMSIS_NN_ARG_ERROR;
    }
    if (bias->is_int32_bias) {
        return run(KARAT_NN_S16, context, params, scales, x_dims, (const int8_t *)x, weight_dims,
                   weights, bias_dims, bias->data, y_dims, (int8_t *)y, x_dims->c);
    }
    return run(KARAT_NN_S16_WIDE, context, params, scales, x_dims, (const int8_t *)x, weight_dims,
               weights, bias_dims, bias->data, y_dims, (int8_t *)y, x_dims->c);
}

KARAT_NN_ALIASES(arm_convolve_wrapper_s16, arm_convolve_s16);

arm_cmsis_nn_status
arm_convolve_s8(const cmsis_nn_context *context, const cmsis_nn_conv_params *params,
                const cmsis_nn_per_channel_quant_params *scales, const cmsis_nn_dims *x_dims,
                const int8_t *x, const cmsis_nn_dims *weight_dims, const int8_t *weights,
                const cmsis_nn_dims *bias_dims, const int32_t *bias, const cmsis_nn_dims *upscale,
                const cmsis_nn_dims *y_dims, int8_t *y) {
    if (upscale != NULL && (upscale->w > 1 || upscale->h > 1)) {
        return ARM_CMSIS_NN_NO_IMPL_ERROR;
    }
    return context->buf == NULL ? ARM_CMSIS_NN_ARG_ERROR
                                : arm_convolve_wrapper_s8(context, ARGUMENTS);
}

arm_cmsis_nn_status arm_convolve_s4(KARAT_NN_CONV(int8_t, int32_t)) {
    return context->buf == NULL ? ARM_CMSIS_NN_ARG_ERROR
                                : arm_convolve_wrapper_s4(context, ARGUMENTS);
}

/* These read neither the weights' sizes nor the dilation, and with `strides` no buffer either. */
KARAT_INLINE arm_cmsis_nn_status run_pointwise(karat_nn_conv *wrapper, bool strides,
                                               KARAT_NN_CONV(int8_t, int32_t)) {
    if (has_padding(params) || (!strides && (params->stride.w != 1 || params->stride.h != 1))) {
        return ARM_CMSIS_NN_ARG_ERROR;
    }
    const cmsis_nn_context none = {NULL, 0};
    const cmsis_nn_dims window = {y_dims->c, 1, 1, x_dims->c};
    cmsis_nn_conv_params undilated = *params;
    undilated.dilation = (cmsis_nn_tile){1, 1};
    const cmsis_nn_dims same = {x_dims->n, x_dims->h, x_dims->w, y_dims->c};
    return wrapper(strides ? &none : context, &undilated, scales, x_dims, x, &window, weights,
                   bias_dims, bias, strides ? y_dims : &same, y);
}

arm_cmsis_nn_status arm_convolve_1x1_s8(KARAT_NN_CONV(int8_t, int32_t)) {
    return run_pointwise(arm_convolve_wrapper_s8, true, context, ARGUMENTS);
}

arm_cmsis_nn_status arm_convolve_1x1_s8_fast(KARAT_NN_CONV(int8_t, int32_t)) {
    return run_pointwise(arm_convolve_wrapper_s8, false, context, ARGUMENTS);
}

arm_cmsis_nn_status arm_convolve_1x1_s4(KARAT_NN_CONV(int8_t, int32_t)) {
    return run_pointwise(arm_convolve_wrapper_s4, true, context, ARGUMENTS);
}

arm_cmsis_nn_status arm_convolve_1x1_s4_fast(KARAT_NN_CONV(int8_t, int32_t)) {
    return run_pointwise(arm_convolve_wrapper_s4, false, context, ARGUMENTS);
}

static bool is_1_x_n(const cmsis_nn_context *context, const cmsis_nn_conv_params *params,
                     const cmsis_nn_dims *x_dims) {
    return x_dims->h == 1 && params->dilation.w == 1 && context->buf != NULL &&
           params->stride.w != 0 && params->stride.w * x_dims->c % 4 == 0;
}

arm_cmsis_nn_status arm_convolve_1_x_n_s8(KARAT_NN_CONV(int8_t, int32_t)) {
    return is_1_x_n(context, params, x_dims) ? arm_convolve_wrapper_s8(context, ARGUMENTS)
                                             : ARM_CMSIS_NN_ARG_ERROR;
}

arm_cmsis_nn_status arm_convolve_1_x_n_s4(KARAT_NN_CONV(int8_t, int32_t)) {
    return is_1_x_n(context, params, x_dims) ? arm_convolve_wrapper_s4(context, ARGUMENTS)
                                             : ARM_CMSIS_NN_ARG_ERROR;
}

int32_t arm_convolve_s8_get_buffer_size(const cmsis_nn_dims *x_dims,
                                        const cmsis_nn_dims *weight_dims) {
    return buffer_size(x_dims, (size_t)weight_dims->h, (size_t)weight_dims->w, sizeof(int8_t));
}

int32_t arm_convolve_s16_get_buffer_size(const cmsis_nn_dims *x_dims,
                                         const cmsis_nn_dims *weight_dims) {
    return buffer_size(x_dims, (size_t)weight_dims->h, (size_t)weight_dims->w, sizeof(int16_t));
}

int32_t arm_convolve_1x1_s8_fast_get_buffer_size(const cmsis_nn_dims *dims) {
    return buffer_size(dims, 1, 1, sizeof(int8_t));
}

int32_t arm_convolve_wrapper_s8_get_buffer_size(KARAT_NN_SIZES(cmsis_nn_conv_params)) {
    return arm_convolve_s8_get_buffer_size(x_dims, weight_dims);
}

int32_t arm_convolve_wrapper_s16_get_buffer_size(KARAT_NN_SIZES(cmsis_nn_conv_params)) {
    return arm_convolve_s16_get_buffer_size(x_dims, weight_dims);
}

KARAT_NN_ALIASES(arm_convolve_s8_get_buffer_size, arm_convolve_s4_get_buffer_size);
KARAT_NN_ALIASES(arm_convolve_1x1_s8_fast_get_buffer_size,
                 arm_convolve_1x1_s4_fast_get_buffer_size);
KARAT_NN_ALIASES(arm_convolve_wrapper_s8_get_buffer_size, arm_convolve_1_x_n_s8_get_buffer_size,
                 arm_convolve_1_x_n_s4_get_buffer_size, arm_convolve_wrapper_s8_get_buffer_size_dsp,
                 arm_convolve_wrapper_s8_get_buffer_size_mve,
                 arm_convolve_wrapper_s4_get_buffer_size,
                 arm_convolve_wrapper_s4_get_buffer_size_dsp,
                 arm_convolve_wrapper_s4_get_buffer_size_mve);
KARAT_NN_ALIASES(arm_convolve_wrapper_s16_get_buffer_size,
                 arm_convolve_wrapper_s16_get_buffer_size_dsp,
                 arm_convolve_wrapper_s16_get_buffer_size_mve);
