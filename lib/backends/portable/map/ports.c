#include "backends/portable/map/ports.h"

#include "core/element.h"
#include "core/multiplier.h"
#include <karat/base.h>

void karat_read_s16(const karat_codec *codec, const void *data, size_t first, void *to, size_t n) {
    /* With its top bit flipped, an int8 is a uint8 that is 128 too high. */
    const int flip = codec->dtype == KARAT_INT8 ? 0x80 : 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < n; i++) {
        ((int16_t *)to)[i] = (int16_t)((((const uint8_t *)data)[first + i] ^ flip) - flip);
    }
}

void karat_write_s16(const karat_codec *codec, const void *from, void *data, size_t first,
                     size_t n) {
    (void)codec;
#pragma GCC unroll 4
    for (size_t i = 0; i < n; i++) {
        ((uint8_t *)data)[first + i] = (uint8_t)((const int16_t *)from)[i];
    }
}

void karat_read_s64(const karat_codec *codec, const void *data, size_t first, void *to, size_t n) {
    (void)codec;
    for (size_t i = 0; i < n; i++) {
        ((int64_t *)to)[i] = ((const int32_t *)data)[first + i];
    }
}

void karat_write_s64_wrapping(const karat_codec *codec, const void *from, void *data, size_t first,
                              size_t n) {
    (void)codec;
    for (size_t i = 0; i < n; i++) {
        ((uint32_t *)data)[first + i] = (uint32_t)((const int64_t *)from)[i];
    }
}

void karat_write_s64_saturating(const karat_codec *codec, const void *from, void *data,
                                size_t first, size_t n) {
    (void)codec;
    for (size_t i = 0; i < n; i++) {
        ((int32_t *)data)[first + i] = karat_saturate_s32(((const int64_t *)from)[i]);
    }
}

void karat_read_bits(const karat_codec *codec, const void *data, size_t first, void *to, size_t n) {
    (void)codec;
    for (size_t i = 0; i < n; i++) {
        ((uint8_t *)to)[i] = karat_load_bit(data, first + i);
    }
}

static uint8_t pack_eight(const uint8_t *truths) {
    uint32_t halves[2];
    __builtin_memcpy(halves, truths, sizeof halves);
    /* The product moves bit 0 of each byte, and bit 4, into its top byte. */
    return (uint8_t)((halves[0] | halves[1] << 4) * 0x01020408U >> 24);
}

void karat_write_bits(const karat_codec *codec, const void *from, void *data, size_t first,
                      size_t n) {
    const uint8_t *const truths = from;
    size_t i = 0;
    for (; i < n && (first + i) % 8 != 0; i++) {
        karat_store_bit(data, first + i, codec->count, truths[i] != 0);
    }
    for (uint8_t *byte = (uint8_t *)data + (first + i) / 8; n - i >= 8; i += 8) {
        *byte++ = pack_eight(truths + i);
    }
    for (; i < n; i++) {
        karat_store_bit(data, first + i, codec->count, truths[i] != 0);
    }
}
