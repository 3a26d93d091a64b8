#include "backends/armv7em/linear/planners.h"

/* Whether no int16 x can take any output's accumulator out of 32 bits. */
static bool fits_32_bits(const karat_linear *source) {
    const int32_t x_zero_point = source->x->quantization.zero_point;
    const int32_t farthest = KARAT_MAX(INT16_MAX - x_zero_point, x_zero_point - INT16_MIN);
    for (size_t o = 0; o < source->geometry.outputs; o++) {
        const karat_weight_row row = karat_linear_row(source, o);
        const int32_t zero_point = karat_channel_zero_point(&source->weights->quantization, o);
        const int64_t bias = karat_linear_fixed_bias(source, o);
        int64_t reach = 0;
        for (size_t k = 0; k < row.depth; k++) {
            reach += (int64_t)KARAT_ABS(karat_weight_at(&row, k) - zero_point) * farthest;
        }
        if (bias > INT32_MAX - reach || bias < reach - INT32_MAX) {
            return false;
        }
    }
    return true;
}

void *karat_m4_open(const karat_linear *source, karat_request *request, karat_setup *setup,
                    karat_status *status) {
    const karat_geometry *geometry = &source->geometry;
    const size_t at = karat_reserve_array(request, geometry->outputs, sizeof(karat_m4_channel));
    karat_m4_layer *layer = karat_linear_open(source, request, setup, status);
    if (layer == NULL) {
        return NULL;
    }
    karat_fixed_layer *fixed = &layer->fixed;
    karat_m4_channel *channels = karat_at(layer, at);
    karat_linear_fixed(source, fixed);
    fixed->single_rounding |= source->wide;
    fixed->wide = source->wide && !fits_32_bits(source);
    layer->channels = channels;
    layer->bytes = (uint8_t)karat_m4_bytes(source);
    layer->has_weight_zero_points = karat_linear_has_weight_zero_points(source);
    layer->quick = !fixed->wide;
    const bool nudged = karat_m4_is_nudged(fixed, layer->bytes);
    const bool by_columns =
        geometry->kind == KARAT_LINEAR_DENSE && geometry->weight_depth_stride != 1;
    const bool folds = fixed->x_zero_point != 0 &&
                       (by_columns || (layer->bytes == 2 && geometry->kind <= KARAT_LINEAR_CONV));
    for (size_t o = 0; o < geometry->outputs; o++) {
        const karat_fixed_channel from = karat_linear_channel(source, o);
        const karat_multiplier by = {
            source->wide ? karat_m4_cut_multiplier(from.multiplier) : from.multiplier, from.shift};
        const bool quick = !fixed->wide && karat_m4_is_quick(by, nudged);
        const int32_t bias_high = fixed->wide ? (int32_t)(from.bias >> 32) : 0;
        layer->quick = layer->quick && quick;
        channels[o] = (karat_m4_channel){(uint32_t)from.bias, (int32_t)((uint32_t)by.m << 1),
                                         quick ? karat_m4_power(by, nudged) : bias_high, from.shift,
                                         from.weight_zero_point};
        if (folds) {
            karat_m4_fold(layer, &channels[o], karat_linear_row(source, o));
        }
    }
    fixed->x_zero_point = by_columns ? 0 : fixed->x_zero_point;
    layer->clamps_after = layer->quick && karat_m4_is_narrower(fixed->range, layer->bytes);
    return layer;
}
