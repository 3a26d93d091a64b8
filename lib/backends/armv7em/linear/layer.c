#include "backends/armv7em/linear/clamp.h"
#include "backends/armv7em/linear/format.h"
#include "core/check.h"

/* The nudged power is exact while |t| < 2^(32 - n), and y saturates before |t| = 2^(8 + n). */
enum { LEAST_QUICK_SHIFT = 2, MOST_NUDGED_SHIFT = 12 };

void karat_m4_fold(const karat_m4_layer *layer, karat_m4_channel *channel, const int8_t *weights,
                   size_t count, size_t stride) {
    int64_t total = -(int64_t)count * channel->weight_zero_point;
    size_t k = 0;
    for (; stride == 1 && k + 4 <= count; k += 4) {
        const uint32_t word = karat_load_word(weights + k);
        total +=
            (int32_t)karat_smlad(karat_add_odd_bytes(karat_even_bytes(word), word), 0x10001, 0);
    }
    for (; k < count; k++) {
        total += weights[k * stride];
    }
    const uint64_t bias = ((uint64_t)channel->bias_high << 32 | channel->bias) -
                          (uint64_t)(total * layer->x_zero_point);
    channel->bias = (uint32_t)bias;
    if (layer->wide) {
        channel->bias_high = (uint32_t)(bias >> 32);
    }
}

/* Sets the channel's power, if the quick form is exact for it. */
static bool make_quick(const karat_m4_layer *layer, karat_multiplier by,
                       karat_m4_channel *channel) {
    if (by.m == 0) {
        channel->power = 0;
        return true;
    }
    const bool nudged = layer->format->bytes == 1 && !layer->single_rounding &&
                        layer->range.low < layer->y_zero_point;
    const int32_t n = -by.shift;
    if (by.m < 1 << 30 || n < LEAST_QUICK_SHIFT || (nudged && n > MOST_NUDGED_SHIFT)) {
        return false;
    }
    channel->power = (1 << (32 - n)) + nudged;
    return true;
}

/* The rule for 64-bit accumulators is single rounding by a multiplier cut to 16 bits. */
static karat_multiplier multiplier_for(const karat_linear *source, size_t channel) {
    karat_multiplier by = karat_linear_multiplier(source, channel);
    if (source->wide) {
        by.m = KARAT_MIN(((by.m >> 15) + 1) >> 1, INT16_MAX) << 16;
    }
    return by;
}

static void fill_channels(const karat_linear *source, bool folds, karat_m4_layer *layer,
                          karat_m4_channel *channels) {
    const karat_geometry *geometry = &layer->geometry;
    for (size_t o = 0; o < geometry->outputs; o++) {
        const karat_multiplier by = multiplier_for(source, o);
        const uint64_t bias = (uint64_t)karat_linear_bias(source, o);
        const int32_t zero_point = karat_channel_zero_point(&source->weights->quantization, o);
        channels[o] = (karat_m4_channel){
            .bias = (uint32_t)bias,
            .doubled = (int32_t)((uint32_t)by.m << 1),
            .bias_high = (uint32_t)(bias >> 32),
            .shift = (int16_t)by.shift,
            .weight_zero_point = (int16_t)zero_point,
        };
        layer->has_weight_zero_points |= zero_point != 0;
        layer->quick = layer->quick && make_quick(layer, by, &channels[o]);
        if (folds && layer->x_zero_point != 0 && geometry->depth > 0) {
            karat_m4_fold(layer, &channels[o], layer->weights + o * geometry->weight_output_stride,
                          geometry->depth, geometry->weight_depth_stride);
        }
    }
}

KARAT_M4_COLD karat_status karat_m4_plan_layer(const karat_linear *source,
                                               const karat_m4_request *request,
                                               karat_setup *setup) {
    karat_plan_request sizes = karat_linear_request(source, request->run, request->kernel);
    sizes.plan_bytes = sizeof(karat_m4_layer);
    sizes.scratch_bytes = request->scratch_bytes;
    const size_t channels_offset =
        karat_reserve(&sizes.plan_bytes, karat_linear_outputs(source), sizeof(karat_m4_channel));
    karat_status status = KARAT_OK;
    karat_m4_layer *layer = karat_plan_open(setup, &sizes, &status);
    if (layer == NULL) {
        return status;
    }
    karat_m4_channel *channels = karat_at(layer, channels_offset);
    layer->geometry = karat_geometry_of(source);
    layer->batches = source->batches;
    layer->format = request->format;
    layer->weights = source->weights->data;
    layer->channels = channels;
    layer->x_zero_point = source->x->quantization.zero_point;
    layer->y_zero_point = source->y->quantization.zero_point;
    layer->range = karat_activation_stored_range(source->activation, source->y);
    layer->single_rounding = source->wide || source->requantize == KARAT_REQUANTIZE_SINGLE_ROUNDING;
    layer->wide = source->wide && !layer->format->fits_32_bits(source, layer);
    layer->quick = !layer->wide;
    layer->has_weight_zero_points = false;
    fill_channels(source, request->folds, layer, channels);
    layer->clamps_after = layer->quick && karat_m4_is_narrower(layer->range, layer->format->bytes);
    return KARAT_OK;
}

karat_m4_taps karat_m4_taps_from(const karat_axis_walk *walk, size_t corner) {
    karat_m4_taps taps = {0, walk->taps, corner};
    if ((ptrdiff_t)taps.input < 0) {
        taps.first = (-taps.input - 1) / walk->dilation + 1;
        taps.input += taps.first * walk->dilation;
    }
    if (taps.first >= taps.end || taps.input >= walk->input) {
        return (karat_m4_taps){0};
    }
    if (taps.input + (taps.end - 1 - taps.first) * walk->dilation >= walk->input) {
        taps.end = taps.first + (walk->input - 1 - taps.input) / walk->dilation + 1;
    }
    return taps;
}
