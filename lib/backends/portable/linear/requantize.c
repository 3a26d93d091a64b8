#include "backends/portable/linear/requantize.h"
#include <karat/base.h>

karat_requantizer karat_requantizer_of(const karat_linear *layer) {
    const karat_stored_range range = karat_activation_stored_range(layer->activation, layer->y);
    const int32_t zero_point = layer->y->quantization.zero_point;
    return (karat_requantizer){
        .rule = layer->requantize,
        .wide = layer->wide,
        .dtype = layer->y->dtype,
        .zero_point = zero_point,
        .range = {range.low - zero_point, range.high - zero_point},
    };
}

karat_fixed_channel karat_fixed_channel_of(const karat_linear *layer, size_t channel) {
    karat_fixed_channel result = {.bias = karat_linear_bias(layer, channel)};
    if (layer->requantize == KARAT_REQUANTIZE_FLOAT32) {
        result.factor.f32 = karat_linear_factor_f32(layer, channel);
    } else if (layer->requantize == KARAT_REQUANTIZE_FLOAT64) {
        result.factor.f64 = karat_linear_factor_f64(layer, channel);
    } else {
        result.factor.multiplier = karat_linear_multiplier(layer, channel);
    }
    return result;
}

/* Beyond every output's range, and small enough for the tricks below. */
#define FAR 0x1p20F

static int32_t round_to_even(float x) {
    const float no_fraction = 0x1.8p23F;
    return (int32_t)((KARAT_CLAMP(x, -FAR, FAR) + no_fraction) - no_fraction);
}

static int32_t round_away(double x) {
    const int32_t halves = (int32_t)(KARAT_CLAMP(x, (double)-FAR, (double)FAR) * 2);
    return halves - halves / 2;
}

static int32_t scale_accumulator(const karat_requantizer *how, const karat_fixed_channel *channel,
                                 int64_t accumulator) {
    if (how->rule == KARAT_REQUANTIZE_FLOAT32) {
        return round_to_even((float)accumulator * channel->factor.f32);
    }
    if (how->rule == KARAT_REQUANTIZE_FLOAT64) {
        return round_away((double)accumulator * channel->factor.f64);
    }
    return how->wide ? karat_scale_wide(accumulator, channel->factor.multiplier)
                     : karat_scale((int32_t)accumulator, channel->factor.multiplier, how->rule);
}

int32_t karat_requantize_sum(const karat_requantizer *how, const karat_fixed_channel *channel,
                             uint64_t sum) {
    const uint64_t total = sum + (uint64_t)channel->bias;
    const int32_t scaled =
        scale_accumulator(how, channel, how->wide ? (int64_t)total : (int32_t)total);
    return KARAT_CLAMP(scaled, how->range.low, how->range.high) + how->zero_point;
}
