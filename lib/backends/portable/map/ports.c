#include "backends/portable/map/ports.h"

#include "backends/portable/element.h"
#include "backends/portable/fill.h"
#include "core/check.h"
#include "core/multiplier.h"
#include <karat/base.h>

void karat_read_real(const karat_codec *codec, const void *data, size_t first, void *to, size_t n) {
    karat_decode(codec, data, first, 1, to, n);
}

void karat_write_real(const karat_codec *codec, const void *from, void *data, size_t first,
                      size_t n) {
    karat_encode(codec, from, data, first, n);
}

void karat_read_s16(const karat_codec *codec, const void *data, size_t first, void *to, size_t n) {
    /* With its top bit flipped, an int8 is a uint8 that is 128 too high. */
    const int flip = codec->dtype == KARAT_INT8 ? 0x80 : 0;
    for (size_t i = 0; i < n; i++) {
        ((int16_t *)to)[i] = (int16_t)((((const uint8_t *)data)[first + i] ^ flip) - flip);
    }
}

void karat_write_s16(const karat_codec *codec, const void *from, void *data, size_t first,
                     size_t n) {
    (void)codec;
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

/* Floats are compared by their bits: above 0 and up to infinity's. */
KARAT_INLINE void mark_within(size_t bytes, const void *data, size_t first, uint32_t infinity,
                              uint8_t *truths, size_t n) {
    for (size_t i = 0; i < n; i++) {
        truths[i] = (uint32_t)karat_load_raw(bytes, data, (ptrdiff_t)(first + i)) - 1 < infinity;
    }
}

KARAT_INLINE void mark_above(karat_dtype dtype, const void *data, size_t first, int32_t zero_point,
                             uint8_t *truths, size_t n) {
    for (size_t i = 0; i < n; i++) {
        truths[i] = dtype == KARAT_INT64   ? ((const int64_t *)data)[first + i] > zero_point
                    : dtype == KARAT_INT32 ? ((const int32_t *)data)[first + i] > zero_point
                                           : karat_load_fixed(dtype, data, first + i) > zero_point;
    }
}

static void mark_positive(karat_dtype dtype, const void *data, size_t first, int32_t zero_point,
                          uint8_t *truths, size_t n) {
    switch (dtype) {
    case KARAT_FLOAT32:
        mark_within(4, data, first, 0x7F800000U, truths, n);
        break;
    case KARAT_FLOAT16:
    case KARAT_BFLOAT16:
        mark_within(2, data, first, dtype == KARAT_FLOAT16 ? 0x7C00U : 0x7F80U, truths, n);
        break;
    case KARAT_INT8:
        mark_above(KARAT_INT8, data, first, zero_point, truths, n);
        break;
    case KARAT_UINT8:
        mark_above(KARAT_UINT8, data, first, zero_point, truths, n);
        break;
    case KARAT_INT16:
        mark_above(KARAT_INT16, data, first, zero_point, truths, n);
        break;
    case KARAT_INT32:
        mark_above(KARAT_INT32, data, first, zero_point, truths, n);
        break;
    default:
        mark_above(KARAT_INT64, data, first, zero_point, truths, n);
    }
}

void karat_read_positive(const karat_codec *codec, const void *data, size_t first, void *to,
                         size_t n) {
    for (size_t done = 0; done < n;) {
        karat_affine affine;
        const size_t run = karat_channel_run(codec, first + done, n - done, &affine);
        mark_positive(codec->dtype, data, first + done, affine.zero_point, (uint8_t *)to + done,
                      run);
        done += run;
    }
}

void karat_read_zero_points(const karat_codec *codec, const void *data, size_t first, void *to,
                            size_t n) {
    (void)data;
    const size_t bytes = karat_stored_bytes(codec->dtype);
    for (size_t done = 0; done < n;) {
        karat_affine affine;
        const size_t run = karat_channel_run(codec, first + done, n - done, &affine);
        karat_fill_raw((uint8_t *)to + done * bytes, bytes, (uint64_t)affine.zero_point, run);
        done += run;
    }
}
