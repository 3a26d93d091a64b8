#include "backends/armv7em/linear/accumulators.h"

void karat_m4_begin_sums(const karat_m4_layer *layer, karat_m4_accumulators *acc,
                         const karat_m4_channel *channels, size_t left) {
    const size_t count = KARAT_MIN(left, (size_t)KARAT_M4_CHANNELS_AT_ONCE);
    acc->channels = channels;
    acc->count = count;
    if (layer->fixed.wide) {
        for (size_t i = 0; i < count; i++) {
            acc->sums[i] = 0;
            acc->carried[i] = (uint64_t)(uint32_t)channels[i].power << 32 | channels[i].bias;
        }
        return;
    }
    uint32_t *sum = acc->sums;
    if (count % 2 != 0) {
        *sum++ = channels++->bias;
    }
    for (; sum != acc->sums + count; sum += 2, channels += 2) {
        const uint32_t second = channels[1].bias;
        sum[0] = channels[0].bias;
        sum[1] = second;
    }
}

void karat_m4_carry_sums(karat_m4_accumulators *acc) {
    for (size_t i = 0; i < acc->count; i++) {
        acc->carried[i] += (uint64_t)(int32_t)acc->sums[i];
        acc->sums[i] = 0;
    }
}

void karat_m4_center_sums(const karat_m4_layer *layer, karat_m4_accumulators *acc, int64_t x_sum) {
    for (size_t i = 0; i < acc->count; i++) {
        const uint64_t excess = (uint64_t)(x_sum * acc->channels[i].weight_zero_point);
        if (layer->fixed.wide) {
            acc->carried[i] -= excess;
        } else {
            acc->sums[i] -= (uint32_t)excess;
        }
    }
}

KARAT_NOINLINE int32_t karat_m4_scale(int32_t acc, karat_multiplier by, bool single_rounding) {
    return single_rounding ? karat_scale_single_rounding(acc, by)
                           : karat_scale_double_rounding(acc, by);
}

KARAT_INLINE void finish_as(const karat_m4_layer *layer, const karat_m4_accumulators *acc,
                            int8_t *y, karat_m4_scaling scaling, size_t bytes) {
    const karat_m4_output out = karat_m4_output_of(&layer->fixed);
    const karat_m4_channel *channel = acc->channels;
    const uint32_t *sum = acc->sums;
    const uint64_t *carried = acc->carried;
    const int8_t *end = y + acc->count * bytes;
    do {
        karat_m4_store(scaling, bytes, &out, channel++, *sum++,
                       scaling == KARAT_M4_WIDE ? *carried++ : 0, y);
        y += bytes;
    } while (y != end);
}

KARAT_INLINE void finish(const karat_m4_layer *layer, const karat_m4_accumulators *acc, int8_t *y,
                         size_t bytes) {
    if (layer->quick && layer->fixed.single_rounding) {
        finish_as(layer, acc, y, KARAT_M4_QUICK_SINGLE, bytes);
    } else if (layer->quick) {
        finish_as(layer, acc, y, KARAT_M4_QUICK_DOUBLE, bytes);
    } else if (bytes == 2 && layer->fixed.wide) {
        finish_as(layer, acc, y, KARAT_M4_WIDE, bytes);
    } else {
        finish_as(layer, acc, y, KARAT_M4_ANY_MULTIPLIER, bytes);
    }
}

void karat_m4_finish_s8(const karat_m4_layer *layer, const karat_m4_accumulators *acc, void *y) {
    finish(layer, acc, y, sizeof(int8_t));
}

void karat_m4_finish_s16(const karat_m4_layer *layer, const karat_m4_accumulators *acc, void *y) {
    finish(layer, acc, y, sizeof(int16_t));
}
