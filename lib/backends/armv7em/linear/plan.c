/* The Cortex-M planners for calls of the public API. */
#include "backends/armv7em/linear/plan.h"
#include "backends/armv7em/linear/packed_plan.h"
#include "backends/portable/linear/overlap.h"

/* Whether no int16 x can take any output's accumulator out of 32 bits. */
static bool fits_32_bits(const karat_linear *source, const karat_fixed_layer *fixed) {
    const karat_geometry *geometry = &fixed->geometry;
    const int8_t *weights = fixed->weights;
    const int32_t farthest =
        KARAT_MAX(INT16_MAX - fixed->x_zero_point, fixed->x_zero_point - INT16_MIN);
    for (size_t o = 0; o < geometry->outputs; o++) {
        const karat_fixed_channel channel = karat_linear_channel(source, o);
        int64_t reach = 0;
        for (size_t k = 0; k < geometry->depth; k++) {
            const size_t at =
                o * geometry->weight_output_stride + k * geometry->weight_depth_stride;
            reach += (int64_t)KARAT_ABS(weights[at] - channel.weight_zero_point) * farthest;
        }
        if (channel.bias > INT32_MAX - reach || channel.bias < reach - INT32_MAX) {
            return false;
        }
    }
    return true;
}

static karat_m4_layer begin(const karat_linear *source) {
    karat_m4_layer layer = {
        .fixed = karat_linear_fixed(source),
        .bytes = source->x->dtype == KARAT_INT16 ? 2 : 1,
        .has_weight_zero_points = karat_linear_has_weight_zero_points(source),
    };
    layer.fixed.single_rounding |= source->wide;
    return layer;
}

/* Makes the plan, with all that depends on the weights and the bias. */
static karat_m4_layer *open(const karat_linear *source, const karat_m4_layer *draft,
                            karat_request *request, karat_setup *setup, karat_status *status) {
    const karat_geometry *geometry = &draft->fixed.geometry;
    const size_t at = karat_reserve_array(request, geometry->outputs, sizeof(karat_m4_channel));
    karat_m4_layer *layer = karat_linear_open(source, request, setup, status);
    if (layer == NULL) {
        return NULL;
    }
    karat_m4_channel *channels = karat_at(layer, at);
    *layer = *draft;
    layer->channels = channels;
    layer->fixed.wide = source->wide && !fits_32_bits(source, &layer->fixed);
    layer->quick = !layer->fixed.wide;
    const bool nudged = karat_m4_is_nudged(&layer->fixed, layer->bytes);
    const bool folds = layer->bytes == 2 && layer->fixed.x_zero_point != 0 && geometry->depth > 0 &&
                       geometry->kind <= KARAT_LINEAR_CONV;
    for (size_t o = 0; o < geometry->outputs; o++) {
        const karat_fixed_channel from = karat_linear_channel(source, o);
        const karat_multiplier by = {
            source->wide ? karat_m4_cut_multiplier(from.multiplier) : from.multiplier, from.shift};
        layer->quick = layer->quick && karat_m4_is_quick(by, nudged);
        channels[o] = (karat_m4_channel){(uint32_t)from.bias, (int32_t)((uint32_t)by.m << 1),
                                         layer->quick ? karat_m4_power(by, nudged)
                                                      : (int32_t)(from.bias >> 32),
                                         from.shift, from.weight_zero_point};
        if (folds) {
            const int8_t *weights = layer->fixed.weights;
            karat_m4_fold(layer, &channels[o], weights + o * geometry->weight_output_stride,
                          geometry->depth, geometry->weight_depth_stride);
        }
    }
    layer->clamps_after = layer->quick && karat_m4_is_narrower(layer->fixed.range, layer->bytes);
    return layer;
}

/* `dense` is the kernel for a layer that is a dense one, or lowers to one. */
static karat_status plan_patches(const karat_linear *source, karat_named_kernel kernel,
                                 karat_named_kernel dense, karat_setup *setup) {
    karat_status status = KARAT_OK;
    if (karat_ahead_of_time(setup) && source->x->dtype == KARAT_INT8 &&
        karat_m4_plan_packed(source, setup, &status)) {
        return status;
    }
    karat_m4_layer draft = begin(source);
    karat_geometry *geometry = &draft.fixed.geometry;
    karat_request request = {kernel, KARAT_CONSTANTS(karat_m4_layer)};
    if (geometry->kind == KARAT_LINEAR_TRANSPOSED) {
        const bool folds = draft.bytes == 2 && draft.fixed.x_zero_point != 0;
        request.scratch_bytes = karat_m4_transposed_scratch(geometry, draft.bytes, folds);
    } else if (geometry->kind == KARAT_LINEAR_DENSE || karat_lower_to_dense(geometry)) {
        request.kernel = dense;
        request.scratch_bytes = karat_m4_dense_scratch(geometry);
    } else {
        request.scratch_bytes = karat_m4_conv_scratch(geometry, draft.bytes);
    }
    if (karat_ahead_of_time(setup) && geometry->groups == 1 &&
        geometry->kind != KARAT_LINEAR_TRANSPOSED) {
        karat_offer_lead(&request, karat_forward_lead(geometry, draft.bytes,
                                                      geometry->kind == KARAT_LINEAR_CONV));
    }
    open(source, &draft, &request, setup, &status);
    return status;
}

#define KERNEL(symbol) ((karat_named_kernel)KARAT_ARMV7EM_KERNEL(symbol))

karat_status karat_m4_plan_dense_s8(const karat_linear *layer, karat_setup *setup) {
    const karat_named_kernel dense = KERNEL(karat_dense_s8_armv7em);
    return plan_patches(layer, dense, dense, setup);
}

karat_status karat_m4_plan_dense_s16(const karat_linear *layer, karat_setup *setup) {
    const karat_named_kernel dense = KERNEL(karat_dense_s16_armv7em);
    return plan_patches(layer, dense, dense, setup);
}

karat_status karat_m4_plan_conv_s8(const karat_linear *layer, karat_setup *setup) {
    return plan_patches(layer, KERNEL(karat_conv_s8_armv7em), KERNEL(karat_dense_s8_armv7em),
                        setup);
}

karat_status karat_m4_plan_conv_s16(const karat_linear *layer, karat_setup *setup) {
    return plan_patches(layer, KERNEL(karat_conv_s16_armv7em), KERNEL(karat_dense_s16_armv7em),
                        setup);
}

karat_status karat_m4_plan_transposed_s8(const karat_linear *layer, karat_setup *setup) {
    const karat_named_kernel kernel = KERNEL(karat_transposed_s8_armv7em);
    return plan_patches(layer, kernel, kernel, setup);
}

karat_status karat_m4_plan_transposed_s16(const karat_linear *layer, karat_setup *setup) {
    const karat_named_kernel kernel = KERNEL(karat_transposed_s16_armv7em);
    return plan_patches(layer, kernel, kernel, setup);
}

/* Whether every channel of an int8 layer is quick. */
static bool is_quick(const karat_linear *source, const karat_fixed_layer *fixed) {
    for (size_t o = 0; o < fixed->geometry.outputs; o++) {
        karat_multiplier by = {0, 0};
        (void)karat_linear_find_multiplier(source, o, &by);
        if (!karat_m4_is_quick(by, karat_m4_is_nudged(fixed, 1))) {
            return false;
        }
    }
    return true;
}

/* A compiled model's scratch adds to its tensors, so tiles take what is small beside those. */
static karat_m4_tiles choose_small_tiles(const karat_m4_layer *layer) {
    enum { LEAST_BUDGET = 2048 };
    karat_m4_tiles tiles = karat_m4_choose_tiles(layer, LEAST_BUDGET);
    if (!tiles.is_3x3) {
        const size_t y_bytes =
            layer->fixed.geometry.pixels * layer->fixed.geometry.outputs * layer->bytes;
        tiles = karat_m4_choose_tiles(layer, KARAT_CLAMP(y_bytes / 4 * 3, (size_t)LEAST_BUDGET,
                                                         (size_t)KARAT_M4_MOST_SCRATCH));
    }
    return tiles.scratch_bytes > 0 ? tiles : karat_m4_choose_tiles(layer, KARAT_M4_MOST_SCRATCH);
}

static void offer_depthwise_overlap(const karat_m4_layer *layer, const karat_m4_tiles *tiles,
                                    karat_request *request) {
    const karat_geometry *geometry = &layer->fixed.geometry;
    const size_t direct = karat_forward_lead(geometry, layer->bytes, false);
    if (tiles->scratch_bytes == 0) {
        karat_offer_lead(request, direct);
        return;
    }
    const karat_m4_tiling *tiling = &tiles->tiling;
    const size_t height = tiling->swapped ? geometry->rows.output : tiling->most_height;
    karat_offer_lead(request, KARAT_MAX(direct, karat_band_lead(geometry, layer->bytes, height)));
    /* With a single tile, a block of channels is all in the buffer before any of it is written. */
    const karat_axis_walk *down = tiling->swapped ? &geometry->columns : &geometry->rows;
    const karat_axis_walk *across = tiling->swapped ? &geometry->rows : &geometry->columns;
    request->in_place |= geometry->batches == 1 && geometry->group_outputs == 1 &&
                         !layer->fixed.wide && down->output <= tiling->most_height &&
                         across->output <= tiling->most_width;
}

/* The kernels are the direct one, that for any tiles and that for 3x3 ones. */
static karat_status plan_depthwise(const karat_linear *source, const karat_named_kernel *kernels,
                                   karat_setup *setup) {
    karat_m4_layer draft = begin(source);
    draft.quick = draft.bytes == 1 && is_quick(source, &draft.fixed);
    const karat_m4_tiles tiles = karat_ahead_of_time(setup)
                                     ? choose_small_tiles(&draft)
                                     : karat_m4_choose_tiles(&draft, KARAT_M4_MOST_SCRATCH);
    karat_request request = {
        kernels[tiles.scratch_bytes == 0 ? 0 : 1 + tiles.is_3x3],
        KARAT_CONSTANTS(karat_m4_tiled_layer),
        .scratch_bytes = KARAT_MAX(tiles.scratch_bytes, sizeof(karat_m4_accumulators)),
    };
    if (karat_ahead_of_time(setup)) {
        offer_depthwise_overlap(&draft, &tiles, &request);
    }
    karat_status status = KARAT_OK;
    karat_m4_tiled_layer *layer =
        (karat_m4_tiled_layer *)open(source, &draft, &request, setup, &status);
    if (layer != NULL && tiles.scratch_bytes > 0) {
        layer->tiling = tiles.tiling;
    }
    return status;
}

karat_status karat_m4_plan_depthwise_s8(const karat_linear *layer, karat_setup *setup) {
    static const karat_named_kernel kernels[] = {
        KARAT_ARMV7EM_KERNEL(karat_depthwise_direct_s8_armv7em),
        KARAT_ARMV7EM_KERNEL(karat_depthwise_s8_armv7em),
        KARAT_ARMV7EM_KERNEL(karat_depthwise_3x3_s8_armv7em),
    };
    return plan_depthwise(layer, kernels, setup);
}

karat_status karat_m4_plan_depthwise_s16(const karat_linear *layer, karat_setup *setup) {
    static const karat_named_kernel kernels[] = {
        KARAT_ARMV7EM_KERNEL(karat_depthwise_direct_s16_armv7em),
        KARAT_ARMV7EM_KERNEL(karat_depthwise_s16_armv7em),
    };
    return plan_depthwise(layer, kernels, setup);
}

karat_status karat_m4_plan_dense_f32(const karat_linear *layer, karat_setup *setup) {
    karat_request request = {KERNEL(karat_dense_f32_armv7em), KARAT_CONSTANTS(karat_float_layer)};
    karat_status status = KARAT_OK;
    karat_float_layer *plan = karat_linear_open(layer, &request, setup, &status);
    if (plan != NULL) {
        *plan = karat_linear_floats(layer);
    }
    return status;
}
