#include "armv7em/tally.h"

void karat_m4_tally_begin(const karat_m4_layer *layer, karat_m4_tally *tally,
                          const karat_m4_channel *channels, size_t count) {
    tally->channels = channels;
    tally->count = count;
    if (layer->wide) {
        for (size_t i = 0; i < count; i++) {
            tally->sums[i] = 0;
            tally->carried[i] = (uint64_t)channels[i].bias_high << 32 | channels[i].bias;
        }
        return;
    }
    uint32_t *sum = tally->sums;
    if (count % 2 != 0) {
        *sum++ = channels++->bias;
    }
    for (; sum != tally->sums + count; sum += 2, channels += 2) {
        const uint32_t second = channels[1].bias;
        sum[0] = channels[0].bias;
        sum[1] = second;
    }
}

void karat_m4_tally_carry(karat_m4_tally *tally) {
    for (size_t i = 0; i < tally->count; i++) {
        tally->carried[i] += (uint64_t)(int32_t)tally->sums[i];
        tally->sums[i] = 0;
    }
}

void karat_m4_tally_center(const karat_m4_layer *layer, karat_m4_tally *tally, int64_t x_sum) {
    for (size_t i = 0; i < tally->count; i++) {
        const uint64_t excess = (uint64_t)(x_sum * tally->channels[i].weight_zero_point);
        if (layer->wide) {
            tally->carried[i] -= excess;
        } else {
            tally->sums[i] -= (uint32_t)excess;
        }
    }
}

KARAT_INLINE karat_multiplier multiplier_of(const karat_m4_channel *channel) {
    return (karat_multiplier){(int32_t)((uint32_t)channel->doubled >> 1), channel->shift};
}

/* Clamps before it adds the zero point, which could overflow. */
KARAT_INLINE int32_t to_output(int32_t scaled, karat_stored_range range, int32_t zero_point) {
    return KARAT_CLAMP(scaled, range.low - zero_point, range.high - zero_point) + zero_point;
}

KARAT_INLINE int32_t scale(uint32_t sum, const karat_m4_channel *channel, bool single_rounding) {
    const int32_t acc = (int32_t)sum;
    const int32_t n = -channel->shift;
    if (n <= 0 || channel->doubled >= 0) {
        return single_rounding ? karat_scale_single_rounding(acc, multiplier_of(channel))
                               : karat_scale_double_rounding(acc, multiplier_of(channel));
    }
    int32_t t = 0;
    if (single_rounding) {
        t = karat_smmla(acc, channel->doubled, acc);
    } else {
        t = karat_smmlar(acc, channel->doubled, acc);
        t += t >> 31;
    }
    t >>= n - 1;
    return t - (t >> 1);
}

KARAT_INLINE void finish_quick(const karat_m4_tally *tally, int32_t zero_point,
                               bool single_rounding, int8_t *y) {
    const karat_m4_channel *channel = tally->channels;
    const uint32_t *sum = tally->sums;
    const int8_t *end = y + tally->count;
    do {
        const int32_t acc = (int32_t)*sum++;
        const int32_t doubled = channel->doubled;
        const int32_t power = channel++->power;
        const int32_t t =
            single_rounding ? karat_smmla(acc, doubled, acc) : karat_smmlar(acc, doubled, acc);
        *y++ = (int8_t)karat_saturate_s8(karat_smmlar(t, power, zero_point));
    } while (y != end);
}

void karat_m4_finish_s8(const karat_m4_layer *layer, karat_m4_tally *tally, void *y) {
    const int32_t zero_point = layer->y_zero_point;
    if (layer->quick && layer->single_rounding) {
        finish_quick(tally, zero_point, true, y);
    } else if (layer->quick) {
        finish_quick(tally, zero_point, false, y);
    } else {
        const karat_stored_range range = layer->range;
        const karat_m4_channel *channels = tally->channels;
        const bool single_rounding = layer->single_rounding;
        for (size_t i = 0, count = tally->count; i < count; i++) {
            const int32_t scaled = scale(tally->sums[i], &channels[i], single_rounding);
            ((int8_t *)y)[i] = (int8_t)to_output(scaled, range, zero_point);
        }
    }
}

/* karat_scale_wide, in two multiplications where the accumulator and the shift are the usual. */
KARAT_INLINE int32_t scale_wide(uint64_t total, const karat_m4_channel *channel) {
    const int32_t acc = (int32_t)total;
    const int32_t n = -channel->shift;
    if ((int64_t)total != acc || n <= 0) {
        return karat_scale_wide((int64_t)total, multiplier_of(channel));
    }
    const int32_t reduced = karat_saturate_s16(((multiplier_of(channel).m >> 15) + 1) >> 1);
    const int32_t t = (int32_t)((int64_t)acc * reduced >> 15) >> (n - 1);
    return t - (t >> 1);
}

void karat_m4_finish_s16(const karat_m4_layer *layer, karat_m4_tally *tally, void *y) {
    const int32_t zero_point = layer->y_zero_point;
    const karat_stored_range range = layer->range;
    const karat_m4_channel *channels = tally->channels;
    const size_t count = tally->count;
    int16_t *outputs = y;
    if (layer->wide) {
        for (size_t i = 0; i < count; i++) {
            const uint64_t total = tally->carried[i] + (uint64_t)(int32_t)tally->sums[i];
            outputs[i] = (int16_t)to_output(scale_wide(total, &channels[i]), range, zero_point);
        }
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const int32_t scaled = scale(tally->sums[i], &channels[i], layer->single_rounding);
        outputs[i] = (int16_t)to_output(scaled, range, zero_point);
    }
}

