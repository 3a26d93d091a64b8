#include "backends/armv7em/tally.h"
#include "backends/armv7em/requantize.h"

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

KARAT_NOINLINE int32_t karat_m4_scale(int32_t acc, karat_multiplier by, bool single_rounding) {
    return single_rounding ? karat_scale_single_rounding(acc, by)
                           : karat_scale_double_rounding(acc, by);
}

KARAT_INLINE void finish_as(const karat_m4_layer *layer, const karat_m4_tally *tally, int8_t *y,
                            karat_m4_form form, size_t bytes) {
    const karat_m4_ending ending = karat_m4_ending_of(layer);
    const karat_m4_channel *channel = tally->channels;
    const uint32_t *sum = tally->sums;
    const uint64_t *carried = tally->carried;
    const int8_t *end = y + tally->count * bytes;
    do {
        karat_m4_store(form, bytes, &ending, channel++, *sum++,
                       form == KARAT_M4_WIDE ? *carried++ : 0, y);
        y += bytes;
    } while (y != end);
}

KARAT_INLINE void finish(const karat_m4_layer *layer, const karat_m4_tally *tally, int8_t *y,
                         size_t bytes) {
    if (layer->quick && layer->single_rounding) {
        finish_as(layer, tally, y, KARAT_M4_QUICK_SINGLE, bytes);
    } else if (layer->quick) {
        finish_as(layer, tally, y, KARAT_M4_QUICK_DOUBLE, bytes);
    } else if (bytes == 2 && layer->wide) {
        finish_as(layer, tally, y, KARAT_M4_WIDE, bytes);
    } else {
        finish_as(layer, tally, y, KARAT_M4_GENERAL, bytes);
    }
}

void karat_m4_finish_s8(const karat_m4_layer *layer, const karat_m4_tally *tally, void *y) {
    finish(layer, tally, y, sizeof(int8_t));
}

void karat_m4_finish_s16(const karat_m4_layer *layer, const karat_m4_tally *tally, void *y) {
    finish(layer, tally, y, sizeof(int16_t));
}
