#include "bindings/cmsis_nn/linear/layer.h"

void karat_nn_set_channels(karat_nn_layer *layer, size_t first, size_t count,
                           karat_m4_channel *table) {
    karat_m4_layer *constants = &layer->constants.layer;
    const bool nudged = karat_m4_is_nudged(&constants->fixed, constants->bytes);
    const int32_t *multiplier = layer->channels.multipliers + first;
    const int32_t *shift = layer->channels.shifts + first;
    const size_t bias_step = layer->channels.bias != NULL;
    const uint32_t *bias = karat_nn_start(&layer->channels, first);
    constants->channels = table;
    constants->quick = true;
    for (const karat_m4_channel *end = table + count; table != end; bias += bias_step) {
        const karat_multiplier by = {*multiplier++, *shift++};
        int32_t power = 0;
        if (karat_m4_is_quick(by, nudged)) {
            power = karat_m4_power(by, nudged);
        } else {
            constants->quick = false;
        }
        *table++ =
            (karat_m4_channel){*bias, (int32_t)((uint32_t)by.m << 1), power, (int16_t)by.shift, 0};
    }
}

/* The sums need their 64 bits only if the depth and a bias could take them out of 32. */
static bool needs_64_bits(const int64_t *bias, size_t count, size_t depth) {
    if (depth > KARAT_M4_SAFE_DEPTH) {
        return true;
    }
    const int32_t room = INT32_MAX - (int32_t)depth * (INT8_MIN * INT16_MIN);
    for (size_t i = 0; bias != NULL && i < count; i++) {
        if (bias[i] > room || bias[i] < -room) {
            return true;
        }
    }
    return false;
}

void karat_nn_set_wide_channels(karat_nn_layer *layer, size_t first, size_t count,
                                karat_m4_channel *table) {
    karat_m4_layer *constants = &layer->constants.layer;
    const int64_t *bias =
        layer->channels.bias == NULL ? NULL : (const int64_t *)layer->channels.bias + first;
    const bool wide = needs_64_bits(bias, count, constants->fixed.geometry.depth);
    constants->channels = table;
    constants->fixed.wide = wide;
    constants->quick = !wide;
    for (size_t i = 0; i < count; i++) {
        const karat_multiplier by = {
            karat_m4_cut_multiplier(layer->channels.multipliers[first + i]),
            layer->channels.shifts[first + i]};
        const int64_t start = bias == NULL ? 0 : bias[i];
        constants->quick = constants->quick && karat_m4_is_quick(by, false);
        table[i] = (karat_m4_channel){(uint32_t)start, (int32_t)((uint32_t)by.m << 1),
                                      constants->quick ? karat_m4_power(by, false)
                                                       : (int32_t)(start >> 32),
                                      (int16_t)by.shift, 0};
    }
}
