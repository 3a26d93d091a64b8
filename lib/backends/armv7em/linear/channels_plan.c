#include "backends/armv7em/linear/channels_plan.h"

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

karat_m4_layer karat_m4_draft(const karat_linear *source) {
    karat_m4_layer layer = {
        .fixed = karat_linear_fixed(source),
        .bytes = source->x->dtype == KARAT_INT16 ? 2 : 1,
        .has_weight_zero_points = karat_linear_has_weight_zero_points(source),
    };
    layer.fixed.single_rounding |= source->wide;
    return layer;
}

karat_m4_layer *karat_m4_open(const karat_linear *source, const karat_m4_layer *draft,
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
        const bool quick = !layer->fixed.wide && karat_m4_is_quick(by, nudged);
        const int32_t bias_high = layer->fixed.wide ? (int32_t)(from.bias >> 32) : 0;
        layer->quick = layer->quick && quick;
        channels[o] = (karat_m4_channel){(uint32_t)from.bias, (int32_t)((uint32_t)by.m << 1),
                                         quick ? karat_m4_power(by, nudged) : bias_high, from.shift,
                                         from.weight_zero_point};
        if (folds) {
            const int8_t *weights = layer->fixed.weights;
            karat_m4_fold(layer, &channels[o], weights + o * geometry->weight_output_stride,
                          geometry->depth, geometry->weight_depth_stride);
        }
    }
    layer->clamps_after = layer->quick && karat_m4_is_narrower(layer->fixed.range, layer->bytes);
    return layer;
}
