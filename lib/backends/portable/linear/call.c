#include "backends/portable/linear/call.h"
#include "backends/portable/codec.h"
#include "core/check.h"
#include "core/element.h"
#include "core/float_parts.h"

bool karat_linear_is_fixed(const karat_linear *layer) {
    return karat_tensor_is_fixed(layer->x) && karat_tensor_is_fixed(layer->weights) &&
           karat_tensor_is_fixed(layer->y) && layer->requantize != KARAT_REQUANTIZE_DEQUANTIZE;
}

bool karat_linear_has_output_scales(const karat_linear *layer) {
    const karat_tensor *weights = layer->weights;
    const int32_t axis = weights->quantization.axis;
    const size_t from_front = axis < 0 ? weights->shape.rank + (size_t)axis : (size_t)axis;
    return !karat_is_per_channel(weights) || from_front == layer->weight_output_axis;
}

bool karat_linear_has_weight_zero_points(const karat_linear *layer) {
    const karat_quantization *quantization = &layer->weights->quantization;
    const size_t count = quantization->zero_points == NULL ? 1 : layer->geometry.outputs;
    for (size_t channel = 0; channel < count; channel++) {
        if (karat_channel_zero_point(quantization, channel) != 0) {
            return true;
        }
    }
    return false;
}

size_t karat_linear_factor_count(const karat_linear *layer) {
    const karat_multipliers *given = &layer->multipliers;
    const bool varies = karat_is_per_channel(layer->weights) || given->multiplier_count > 1 ||
                        given->shift_count > 1;
    const size_t outputs = layer->geometry.outputs;
    return varies || outputs == 0 ? outputs : 1;
}

void *karat_linear_open(const karat_linear *layer, karat_request *request, karat_setup *setup,
                        karat_status *status) {
    const karat_tensor *const constants[] = {layer->weights, layer->bias};
    request->inputs[0] = layer->x;
    request->output = layer->y;
    request->weight_list = constants;
    request->weight_count = KARAT_COUNT_OF(constants);
    return karat_plan_make(setup, request, status);
}

void karat_linear_floats(const karat_linear *layer, karat_float_layer *floats) {
    floats->geometry = layer->geometry;
    floats->weights = layer->weights->data;
    floats->bias = layer->bias == NULL ? NULL : layer->bias->data;
    floats->range = karat_activation_real_range(layer->activation);
}

static float scale_or_one(const karat_tensor *tensor, size_t channel) {
    return karat_tensor_is_quantized(tensor) ? karat_channel_scale(&tensor->quantization, channel)
                                             : 1.0F;
}

static float accumulator_scale(const karat_linear *layer, size_t channel) {
    return scale_or_one(layer->x, 0) * scale_or_one(layer->weights, channel);
}

static bool has_given_multipliers(const karat_linear *layer) {
    return layer->multipliers.multiplier_count != 0;
}

static karat_multiplier given_multiplier(const karat_linear *layer, size_t channel) {
    const karat_multipliers *given = &layer->multipliers;
    return (karat_multiplier){given->multipliers[given->multiplier_count == 1 ? 0 : channel],
                              given->shifts[given->shift_count == 1 ? 0 : channel]};
}

karat_status karat_linear_find_multiplier(const karat_linear *layer, size_t channel,
                                          karat_multiplier *multiplier) {
    if (has_given_multipliers(layer)) {
        *multiplier = given_multiplier(layer, channel);
        return KARAT_OK;
    }
    const float y_scale = layer->y->quantization.scale;
    if (layer->rounds_scale_product) {
        return karat_multiplier_from_ratio(accumulator_scale(layer, 0), 1.0F, y_scale, multiplier);
    }
    return karat_multiplier_from_ratio(layer->x->quantization.scale,
                                       scale_or_one(layer->weights, channel), y_scale, multiplier);
}

/* 2^(shift - 31), which float32 holds exactly. */
static float multiplier_unit(karat_multiplier given) {
    return karat_float_from_bits((uint32_t)(127 + given.shift - 31) << 23);
}

float karat_linear_factor_f32(const karat_linear *layer, size_t channel) {
    if (has_given_multipliers(layer)) {
        const karat_multiplier given = given_multiplier(layer, channel);
        return (float)given.m * multiplier_unit(given);
    }
    return accumulator_scale(layer, channel) / layer->y->quantization.scale;
}

double karat_linear_factor_f64(const karat_linear *layer, size_t channel) {
    if (has_given_multipliers(layer)) {
        const karat_multiplier given = given_multiplier(layer, channel);
        return (double)given.m * (double)multiplier_unit(given);
    }
    return (double)layer->x->quantization.scale * (double)scale_or_one(layer->weights, channel) /
           (double)layer->y->quantization.scale;
}

/* A bias that is per channel along an axis of size 1 has one entry. */
static size_t bias_entry(const karat_tensor *bias, size_t channel) {
    const int32_t axis = bias->quantization.axis;
    return axis == -1 || (size_t)axis + 1 == bias->shape.rank ? channel : 0;
}

bool karat_linear_bias_is_stored(const karat_linear *layer) {
    /* Converters round the product of the scales in ways of their own: about 1 part in 1000. */
    enum { SLACK_ULPS = 1 << 13 };

    const karat_tensor *bias = layer->bias;
    if (bias == NULL || !karat_tensor_is_quantized(bias)) {
        return bias == NULL || karat_dtype_is_integer(bias->dtype);
    }
    const bool varies = karat_is_per_channel(bias) || karat_is_per_channel(layer->weights);
    for (size_t channel = 0; channel < layer->geometry.outputs; channel++) {
        const size_t entry = bias_entry(bias, channel);
        const uint32_t own = karat_float_bits(karat_channel_scale(&bias->quantization, entry));
        const uint32_t wanted = karat_float_bits(accumulator_scale(layer, channel));
        if (own - wanted + SLACK_ULPS > 2 * SLACK_ULPS ||
            karat_channel_zero_point(&bias->quantization, entry) != 0) {
            return false;
        }
        if (!varies) {
            break;
        }
    }
    return true;
}

float karat_linear_real_bias(const karat_linear *layer, size_t channel) {
    const karat_tensor *bias = layer->bias;
    float real = 0.0F;
    if (bias != NULL) {
        const karat_codec codec = karat_codec_for(bias, KARAT_ISA_PORTABLE);
        karat_decode(&codec, bias->data, channel, 1, &real, 1);
        if (karat_dtype_is_integer(bias->dtype) && !karat_tensor_is_quantized(bias)) {
            real *= accumulator_scale(layer, channel);
        }
    }
    return real;
}

int64_t karat_linear_rescale_bias(const karat_linear *layer, size_t channel) {
    const float units = karat_linear_real_bias(layer, channel) / accumulator_scale(layer, channel);
    if (!layer->wide || !(__builtin_fabsf(units) >= 0x1p31F)) {
        return karat_round_to_s32(units);
    }
    if (__builtin_fabsf(units) >= 0x1p63F) {
        return units < 0 ? INT64_MIN : INT64_MAX;
    }
    return (int64_t)units;
}

int64_t karat_linear_fixed_bias(const karat_linear *layer, size_t channel) {
    if (layer->bias == NULL) {
        return 0;
    }
    if (layer->rescale_bias != NULL) {
        return layer->rescale_bias(layer, channel);
    }
    const void *data = layer->bias->data;
    switch (layer->bias->dtype) {
    case KARAT_INT64:
        return ((const int64_t *)data)[channel];
    case KARAT_INT32:
        return ((const int32_t *)data)[channel];
    default:
        return karat_load_fixed(layer->bias->dtype, data, channel);
    }
}

void karat_linear_fixed(const karat_linear *layer, karat_fixed_layer *fixed) {
    fixed->geometry = layer->geometry;
    fixed->weights = layer->weights->data;
    fixed->x_zero_point = layer->x->quantization.zero_point;
    fixed->y_zero_point = layer->y->quantization.zero_point;
    fixed->range = karat_activation_stored_range(layer->activation, layer->y);
    fixed->single_rounding = layer->requantize == KARAT_REQUANTIZE_SINGLE_ROUNDING;
    fixed->wide = layer->wide;
}

karat_multiplier karat_linear_multiplier(const karat_linear *layer, size_t channel) {
    karat_multiplier by = {0, 0};
    if (karat_is_integer_rule(layer->requantize)) {
        (void)karat_linear_find_multiplier(layer, channel, &by); /* validation has found it */
    }
    return by;
}

karat_fixed_channel karat_linear_channel(const karat_linear *layer, size_t channel) {
    const karat_multiplier by = karat_linear_multiplier(layer, channel);
    const int32_t zero_point = karat_channel_zero_point(&layer->weights->quantization, channel);
    return (karat_fixed_channel){karat_linear_fixed_bias(layer, channel), by.m, (int16_t)by.shift,
                                 (int16_t)zero_point};
}
