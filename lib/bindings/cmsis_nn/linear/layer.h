/* A convolution's arguments as the kernels' constants. */
#ifndef KARAT_CMSIS_NN_LAYER_H
#define KARAT_CMSIS_NN_LAYER_H

#include "backends/armv7em/linear/plan.h"
#include "bindings/cmsis_nn/linear/outputs.h"

typedef struct karat_nn_layer {
    karat_m4_tiled_layer constants;
    karat_nn_channels channels;
} karat_nn_layer;

/* The fields that the three kinds of convolution have in their params. */
#define KARAT_NN_DESCRIBE(layer, dtypes, params, scales, weights, bias)                            \
    karat_nn_describe(layer, dtypes, (params)->input_offset, (params)->output_offset,              \
                      (params)->activation, scales, weights, bias)

/* Sets all but the geometry, and what depends on the channels. Int16 has no zero points. */
KARAT_INLINE void karat_nn_describe(karat_nn_layer *layer, karat_nn_dtypes dtypes, int32_t x_offset,
                                    int32_t y_zero_point, cmsis_nn_activation activation,
                                    const cmsis_nn_per_channel_quant_params *scales,
                                    const int8_t *weights, const void *bias) {
    const size_t bytes = karat_nn_bytes(dtypes);
    karat_fixed_layer *fixed = &layer->constants.layer.fixed;
    fixed->weights = weights;
    fixed->x_zero_point = bytes == 1 ? -x_offset : 0;
    fixed->y_zero_point = bytes == 1 ? y_zero_point : 0;
    fixed->range = karat_cmsis_nn_range(activation.min, activation.max, bytes);
    fixed->single_rounding = dtypes == KARAT_NN_S16_WIDE || karat_nn_rounds_once();
    fixed->wide = false;
    layer->constants.layer.bytes = (uint8_t)bytes;
    layer->constants.layer.clamps_after = false;
    layer->constants.layer.has_weight_zero_points = false;
    layer->channels = (karat_nn_channels){bias, scales->multiplier,  scales->shift,
                                          1,    fixed->y_zero_point, fixed->range};
}

/* Sets the walks from `from` to `to`. */
KARAT_INLINE void karat_nn_set_walks(karat_geometry *geometry, const cmsis_nn_dims *from,
                                     const cmsis_nn_dims *to, const cmsis_nn_dims *window,
                                     cmsis_nn_tile stride, cmsis_nn_tile dilation,
                                     cmsis_nn_tile padding) {
    geometry->rows = (karat_axis_walk){(size_t)from->h,  (size_t)to->h,      (size_t)window->h,
                                       (size_t)stride.h, (size_t)dilation.h, (size_t)padding.h};
    geometry->columns = (karat_axis_walk){(size_t)from->w,  (size_t)to->w,      (size_t)window->w,
                                          (size_t)stride.w, (size_t)dilation.w, (size_t)padding.w};
}

/* Fills in a table for `count` channels from `first`, and gives it to the layer. */
void karat_nn_set_channels(karat_nn_layer *layer, size_t first, size_t count,
                           karat_m4_channel *table);
void karat_nn_set_wide_channels(karat_nn_layer *layer, size_t first, size_t count,
                                karat_m4_channel *table);

/* The activation, which kernels that are given a part of a layer leave out. */
KARAT_INLINE void karat_nn_activate(const karat_nn_layer *layer, void *y, size_t bytes) {
    const karat_fixed_layer *fixed = &layer->constants.layer.fixed;
    karat_m4_clamp(y, fixed->geometry.pixels * fixed->geometry.outputs * bytes, fixed->range,
                   bytes);
}

/* Runs a kernel on `most` channels at a time, whose constants lie behind its scratch. */
KARAT_INLINE void karat_nn_run_parts(karat_nn_dtypes dtypes, karat_nn_layer *layer,
                                     karat_kernel *kernel, const int8_t *x, int8_t *y,
                                     int8_t *buffer, size_t scratch, size_t most) {
    karat_fixed_layer *fixed = &layer->constants.layer.fixed;
    karat_geometry *geometry = &fixed->geometry;
    const size_t bytes = karat_nn_bytes(dtypes);
    karat_m4_channel *table = karat_at(buffer, scratch);
    const int8_t *weights = fixed->weights;
    const size_t group_outputs = geometry->group_outputs;
    geometry->groups = 1;
    for (size_t first = 0; first < geometry->outputs; first += geometry->group_outputs) {
        const size_t count = KARAT_MIN(group_outputs - first % group_outputs, most);
        const void *from = x + first / group_outputs * geometry->group_inputs * bytes;
        void *to = y + first * bytes;
        geometry->group_outputs = count;
        (dtypes == KARAT_NN_S16_WIDE ? karat_nn_set_wide_channels
                                     : karat_nn_set_channels)(layer, first, count, table);
        fixed->weights = weights + first * geometry->depth;
        if (dtypes == KARAT_NN_S4) {
            karat_m4_unpack_s4((int8_t *)(table + count), weights, first * geometry->depth,
                               count * geometry->depth);
            fixed->weights = table + count;
        }
        kernel(&layer->constants, &from, &to, buffer);
    }
    karat_nn_activate(layer, y, bytes);
}

/* A buffer may lie at any address, so its size allows for aligning it. */
enum { KARAT_NN_SLACK = KARAT_ALIGNMENT - 1 };

KARAT_INLINE int8_t *karat_nn_buffer(const cmsis_nn_context *context) {
    return karat_at(context->buf, -(uintptr_t)context->buf % KARAT_ALIGNMENT);
}

/* Whether the caller says that its buffer has fewer bytes. */
#define KARAT_NN_IS_SHORT(context, bytes) ((context)->size > 0 && (context)->size < (bytes))

/* The kernels that need no buffer. */
typedef void karat_nn_direct(const karat_nn_layer *layer, const int8_t *x, int8_t *y);
karat_nn_direct karat_nn_conv_direct_s8, karat_nn_conv_direct_s4, karat_nn_conv_direct_s16,
    karat_nn_conv_direct_wide, karat_nn_depthwise_direct_s8, karat_nn_depthwise_direct_s4,
    karat_nn_depthwise_direct_wide, karat_nn_transposed_direct;

/* As karat_taps_inside, but with no call and no division where there is no dilation. */
KARAT_INLINE karat_taps karat_nn_taps(const karat_axis_walk *walk, size_t output) {
    const ptrdiff_t corner = (ptrdiff_t)karat_tap_input(walk, output, 0);
    if (__builtin_expect(walk->dilation != 1, 0)) {
        return karat_taps_inside(walk, (size_t)corner);
    }
    const ptrdiff_t input = KARAT_MAX(corner, 0);
    const ptrdiff_t end = KARAT_MIN((ptrdiff_t)walk->taps, (ptrdiff_t)walk->input - corner);
    return (karat_taps){(size_t)(input - corner), (size_t)KARAT_MAX(end, input - corner),
                        (size_t)input};
}

#endif
