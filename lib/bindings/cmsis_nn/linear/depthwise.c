/*
 * The depthwise convolutions. The buffer holds the tiles' scratch, then every channel's constants,
 * and then the weights unpacked if those are int4.
 */
#include "bindings/cmsis_nn/linear/layer.h"

/* TFLite Micro asks for the size before it has set the stride, so this goes by the sizes alone. */
static size_t tile_bytes(const cmsis_nn_dims *x_dims, const cmsis_nn_dims *weight_dims,
                         size_t outputs) {
    enum { USUAL = 3072, WIDEST_3X3_ROW = 112, LEAST_3X3_ROWS = 8 };
    if (weight_dims->h == 3 && weight_dims->w == 3) {
        return KARAT_MIN(((size_t)x_dims->h + LEAST_3X3_ROWS) * WIDEST_3X3_ROW, (size_t)USUAL);
    }
    const size_t table = outputs * sizeof(karat_m4_channel);
    const size_t image = (size_t)(x_dims->h * x_dims->w) * outputs;
    const size_t room =
        table < KARAT_M4_MOST_SCRATCH - USUAL ? KARAT_M4_MOST_SCRATCH - table : USUAL;
    return KARAT_CLAMP(image, (size_t)USUAL, room) / 4 * 4;
}

static int32_t buffer_size(karat_nn_dtypes dtypes, const cmsis_nn_dims *x_dims,
                           const cmsis_nn_dims *weight_dims, size_t outputs) {
    const size_t unpacked = dtypes == KARAT_NN_S4 ? (size_t)(weight_dims->h * weight_dims->w) : 0;
    return (int32_t)(tile_bytes(x_dims, weight_dims, outputs) +
                     outputs * (sizeof(karat_m4_channel) + unpacked) + KARAT_NN_SLACK);
}

/* Whether setting tiles up takes less time than they save. They are six outputs wide. */
KARAT_INLINE bool is_worth_tiles(const cmsis_nn_dims *weight_dims, const cmsis_nn_dims *y_dims) {
    const int32_t pixels = y_dims->h * y_dims->w;
    return weight_dims->h == 3 && weight_dims->w == 3
               ? (pixels >= 9 && y_dims->w >= 3) || (pixels >= 16 && y_dims->w == 2)
               : pixels >= 12 && weight_dims->h * weight_dims->w >= 2;
}

/*
 * Where CMSIS-NN asks for no buffer, a small layer asks for none here either: it would gain little
 * for the RAM.
 */
KARAT_INLINE bool takes_buffer(karat_nn_dtypes dtypes, KARAT_NN_SIZES(cmsis_nn_dw_conv_params)) {
    enum { FEW_PRODUCTS = 1 << 16 };
    const int32_t taps = weight_dims->h * weight_dims->w;
    if (x_dims->c != y_dims->c || (x_dims->n != 1 && dtypes != KARAT_NN_S16_WIDE) ||
        params->dilation.w != 1 || params->dilation.h != 1) {
        return (int64_t)(y_dims->n * y_dims->h * y_dims->w * y_dims->c) * taps > FEW_PRODUCTS;
    }
    const bool is_3x3 =
        weight_dims->h == 3 && taps == 9 && params->padding.h <= 1 && params->padding.w <= 1;
    return dtypes != KARAT_NN_S8 || !is_3x3 || is_worth_tiles(weight_dims, y_dims);
}

KARAT_INLINE int32_t wrapper_size(karat_nn_dtypes dtypes, KARAT_NN_SIZES(cmsis_nn_dw_conv_params)) {
    return takes_buffer(dtypes, params, x_dims, weight_dims, y_dims)
               ? buffer_size(dtypes, x_dims, weight_dims, (size_t)y_dims->c)
               : 0;
}

/* Returns false if the layer does not suit tiles. */
KARAT_INLINE bool run_tiles(karat_nn_dtypes dtypes, karat_nn_layer *layer, const void *x, void *y,
                            int8_t *buffer, size_t scratch) {
    karat_m4_tiled_layer *constants = &layer->constants;
    const karat_geometry *geometry = &constants->layer.fixed.geometry;
    if (karat_m4_choose_tiles(geometry, dtypes != KARAT_NN_S16_WIDE, scratch, &constants->tiling) ==
        0) {
        return false;
    }
    const size_t outputs = geometry->outputs;
    if (dtypes == KARAT_NN_S16_WIDE) {
        karat_nn_set_wide_channels(layer, 0, outputs, karat_at(buffer, scratch));
        karat_depthwise_s16_armv7em(constants, &x, &y, buffer);
    } else {
        karat_nn_set_channels(layer, 0, outputs, karat_at(buffer, scratch));
        (constants->tiling.is_3x3 ? karat_depthwise_3x3_s8_armv7em
                                  : karat_depthwise_s8_armv7em)(constants, &x, &y, buffer);
    }
    if (!constants->tiling.is_3x3) {
        karat_nn_activate(layer, y, karat_nn_bytes(dtypes));
    }
    return true;
}

KARAT_INLINE void describe(karat_nn_dtypes dtypes, karat_nn_layer *layer,
                           KARAT_NN_SIZES(cmsis_nn_dw_conv_params),
                           const cmsis_nn_per_channel_quant_params *scales, const int8_t *weights,
                           const void *bias) {
    karat_geometry *geometry = &layer->constants.layer.fixed.geometry;
    geometry->kind = KARAT_LINEAR_DEPTHWISE;
    geometry->batches = (size_t)x_dims->n;
    karat_nn_set_walks(geometry, x_dims, y_dims, weight_dims, params->stride, params->dilation,
                       params->padding);
    geometry->groups = (size_t)x_dims->c;
    geometry->group_inputs = 1;
    geometry->group_outputs = y_dims->c == x_dims->c ? 1 : (size_t)params->ch_mult;
    karat_geometry_complete(geometry);
    KARAT_NN_DESCRIBE(layer, dtypes, params, scales, weights, bias);
}

/* A few weights are unpacked to the stack. */
static KARAT_NOINLINE void run_s4_without_buffer(karat_nn_layer *layer, const int8_t *x,
                                                 int8_t *y) {
    karat_fixed_layer *fixed = &layer->constants.layer.fixed;
    const size_t count = fixed->geometry.depth * fixed->geometry.outputs;
    int8_t unpacked[192];
    if (count > sizeof unpacked) {
        karat_nn_depthwise_direct_s4(layer, x, y);
        return;
    }
    const void *packed = fixed->weights;
    karat_m4_unpack_s4(unpacked, packed, 0, count);
    fixed->weights = unpacked;
    karat_nn_depthwise_direct_s8(layer, x, y);
    fixed->weights = packed;
}

/* A context without a buffer will do. */
KARAT_INLINE arm_cmsis_nn_status run(karat_nn_dtypes dtypes, KARAT_NN_DEPTHWISE(int8_t, void)) {
    karat_nn_layer layer;
    karat_fixed_layer *fixed = &layer.constants.layer.fixed;
    describe(dtypes, &layer, params, x_dims, weight_dims, y_dims, scales, weights, bias);
    const size_t outputs = fixed->geometry.outputs;
    if (outputs != (size_t)y_dims->c) {
        return ARM_CMSIS_NN_ARG_ERROR;
    }
    const bool buffered =
        context->buf != NULL && takes_buffer(dtypes, params, x_dims, weight_dims, y_dims);
    if (dtypes == KARAT_NN_S4 && !buffered) {
        run_s4_without_buffer(&layer, x, y);
        return ARM_CMSIS_NN_SUCCESS;
    }
    if (buffered &&
        (dtypes == KARAT_NN_S4 || context->size > 0 || is_worth_tiles(weight_dims, y_dims))) {
        if (KARAT_NN_IS_SHORT(context, buffer_size(dtypes, x_dims, weight_dims, outputs))) {
            return ARM_CMSIS_NN_ARG_ERROR;
        }
        const size_t scratch = tile_bytes(x_dims, weight_dims, outputs);
        int8_t *buffer = karat_nn_buffer(context);
        if (dtypes == KARAT_NN_S4) {
            int8_t *unpacked = buffer + scratch + outputs * sizeof(karat_m4_channel);
            karat_m4_unpack_s4(unpacked, weights, 0, fixed->geometry.depth * outputs);
            fixed->weights = unpacked;
        }
        if (is_worth_tiles(weight_dims, y_dims) &&
            run_tiles(dtypes, &layer, x, y, buffer, scratch)) {
            return ARM_CMSIS_NN_SUCCESS;
        }
    }
    (dtypes == KARAT_NN_S16_WIDE ? karat_nn_depthwise_direct_wide
                                 : karat_nn_depthwise_direct_s8)(&layer, x, y);
    return ARM_CMSIS_NN_SUCCESS;
}

#define ARGUMENTS params, scales, x_dims, x, weight_dims, weights, bias_dims, bias, y_dims, y

static const cmsis_nn_context no_buffer = {NULL, 0};

arm_cmsis_nn_status arm_depthwise_conv_wrapper_s8(KARAT_NN_DEPTHWISE(int8_t, int32_t)) {
    return run(KARAT_NN_S8, context, ARGUMENTS);
}

arm_cmsis_nn_status arm_depthwise_conv_wrapper_s4(KARAT_NN_DEPTHWISE(int8_t, int32_t)) {
    return run(KARAT_NN_S4, context, ARGUMENTS);
}

arm_cmsis_nn_status arm_depthwise_conv_wrapper_s16(KARAT_NN_DEPTHWISE(int16_t, int64_t)) {
    return run(KARAT_NN_S16_WIDE, context, params, scales, x_dims, (const int8_t *)x, weight_dims,
               weights, bias_dims, bias, y_dims, (int8_t *)y);
}

arm_cmsis_nn_status arm_depthwise_conv_s8(KARAT_NN_DEPTHWISE(int8_t, int32_t)) {
    return arm_depthwise_conv_wrapper_s8(&no_buffer, ARGUMENTS);
}

arm_cmsis_nn_status arm_depthwise_conv_s4(KARAT_NN_DEPTHWISE(int8_t, int32_t)) {
    return arm_depthwise_conv_wrapper_s4(&no_buffer, ARGUMENTS);
}

arm_cmsis_nn_status arm_depthwise_conv_s16(KARAT_NN_DEPTHWISE(int16_t, int64_t)) {
    return run(KARAT_NN_S16_WIDE, &no_buffer, params, scales, x_dims, (const int8_t *)x,
               weight_dims, weights, bias_dims, bias, y_dims, (int8_t *)y);
}

arm_cmsis_nn_status arm_depthwise_conv_3x3_s8(KARAT_NN_DEPTHWISE(int8_t, int32_t)) {
    const bool suits = x_dims->c == y_dims->c && params->padding.w <= 1 && weight_dims->w == 3 &&
                       weight_dims->h == 3;
    return suits ? arm_depthwise_conv_wrapper_s8(&no_buffer, ARGUMENTS) : ARM_CMSIS_NN_ARG_ERROR;
}

arm_cmsis_nn_status arm_depthwise_conv_s8_opt(KARAT_NN_DEPTHWISE(int8_t, int32_t)) {
    return x_dims->c == y_dims->c && context->buf != NULL
               ? arm_depthwise_conv_wrapper_s8(context, ARGUMENTS)
               : ARM_CMSIS_NN_ARG_ERROR;
}

arm_cmsis_nn_status arm_depthwise_conv_s4_opt(KARAT_NN_DEPTHWISE(int8_t, int32_t)) {
    return x_dims->c == y_dims->c && context->buf != NULL
               ? arm_depthwise_conv_wrapper_s4(context, ARGUMENTS)
               : ARM_CMSIS_NN_ARG_ERROR;
}

arm_cmsis_nn_status arm_depthwise_conv_fast_s16(KARAT_NN_DEPTHWISE(int16_t, int64_t)) {
    enum { MOST_TAPS = 511 };
    const bool suits = x_dims->c == y_dims->c && weight_dims->w * weight_dims->h <= MOST_TAPS &&
                       context->buf != NULL;
    return suits ? arm_depthwise_conv_wrapper_s16(context, ARGUMENTS) : ARM_CMSIS_NN_ARG_ERROR;
}

int32_t arm_depthwise_conv_s8_opt_get_buffer_size(const cmsis_nn_dims *x_dims,
                                                  const cmsis_nn_dims *weight_dims) {
    return buffer_size(KARAT_NN_S8, x_dims, weight_dims, (size_t)x_dims->c);
}

int32_t arm_depthwise_conv_s4_opt_get_buffer_size(const cmsis_nn_dims *x_dims,
                                                  const cmsis_nn_dims *weight_dims) {
    return buffer_size(KARAT_NN_S4, x_dims, weight_dims, (size_t)x_dims->c);
}

int32_t arm_depthwise_conv_wrapper_s8_get_buffer_size(KARAT_NN_SIZES(cmsis_nn_dw_conv_params)) {
    return wrapper_size(KARAT_NN_S8, params, x_dims, weight_dims, y_dims);
}

int32_t arm_depthwise_conv_wrapper_s4_get_buffer_size(KARAT_NN_SIZES(cmsis_nn_dw_conv_params)) {
    return wrapper_size(KARAT_NN_S4, params, x_dims, weight_dims, y_dims);
}

int32_t arm_depthwise_conv_wrapper_s16_get_buffer_size(KARAT_NN_SIZES(cmsis_nn_dw_conv_params)) {
    return wrapper_size(KARAT_NN_S16_WIDE, params, x_dims, weight_dims, y_dims);
}

KARAT_NN_ALIASES(arm_depthwise_conv_s8_opt_get_buffer_size,
                 arm_depthwise_conv_fast_s16_get_buffer_size);
KARAT_NN_ALIASES(arm_depthwise_conv_wrapper_s8_get_buffer_size,
                 arm_depthwise_conv_wrapper_s8_get_buffer_size_dsp,
                 arm_depthwise_conv_wrapper_s8_get_buffer_size_mve);
KARAT_NN_ALIASES(arm_depthwise_conv_wrapper_s16_get_buffer_size,
                 arm_depthwise_conv_wrapper_s16_get_buffer_size_dsp,
                 arm_depthwise_conv_wrapper_s16_get_buffer_size_mve);
KARAT_NN_ALIASES(arm_depthwise_conv_wrapper_s4_get_buffer_size,
                 arm_depthwise_conv_wrapper_s4_get_buffer_size_dsp,
                 arm_depthwise_conv_wrapper_s4_get_buffer_size_mve);
