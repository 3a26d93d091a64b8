#include "backends/portable/linear/lean.h"
#include <karat/base.h>

void karat_lean_finish(const karat_lean_layer *layer, size_t first, size_t count,
                       const int32_t *sums, int32_t excess, int8_t *y) {
    const int32_t zero_point = layer->fixed.y_zero_point;
    const int32_t low = layer->fixed.range.low;
    const int32_t high = layer->fixed.range.high;
    const karat_lean_channel *channel = layer->channels + first;
    int8_t *to = y + first;
    const int8_t *end = to + count;
    do {
        const int32_t acc = (int32_t)((uint32_t)*sums++ - (uint32_t)excess + channel->bias);
        const int32_t t = karat_multiply_q31(acc, channel->multiplier);
        /* With 1 off a negative t, a tie that rounds up goes away from zero. */
        const int32_t value = ((((t + (t >> 31)) >> channel->first_shift) + 1) >> 1) + zero_point;
        *to++ = (int8_t)KARAT_CLAMP(value, low, high);
        channel++;
    } while (to != end);
}
