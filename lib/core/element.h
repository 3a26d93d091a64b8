/* One stored element. Given a constant dtype or size, each of these is a few instructions. */
#ifndef KARAT_CORE_ELEMENT_H
#define KARAT_CORE_ELEMENT_H

#include "core/float.h"
#include <karat/tensor.h>

/* Elements that are moved, whatever their dtype. */
typedef uint16_t __attribute__((may_alias)) karat_raw16;
typedef uint32_t __attribute__((may_alias)) karat_raw32;
typedef uint64_t __attribute__((may_alias)) karat_raw64;

KARAT_INLINE uint64_t karat_load_raw(size_t bytes, const void *data, ptrdiff_t i) {
    switch (bytes) {
    case 1:
        return ((const uint8_t *)data)[i];
    case 2:
        return ((const karat_raw16 *)data)[i];
    case 4:
        return ((const karat_raw32 *)data)[i];
    default:
        return ((const karat_raw64 *)data)[i];
    }
}

KARAT_INLINE void karat_store_raw(size_t bytes, void *data, size_t i, uint64_t value) {
    switch (bytes) {
    case 1:
        ((uint8_t *)data)[i] = (uint8_t)value;
        break;
    case 2:
        ((karat_raw16 *)data)[i] = (uint16_t)value;
        break;
    case 4:
        ((karat_raw32 *)data)[i] = (uint32_t)value;
        break;
    default:
        ((karat_raw64 *)data)[i] = value;
    }
}

/* Of an integer dtype or a 16-bit float. */
KARAT_INLINE size_t karat_stored_bytes(karat_dtype dtype) {
    switch (dtype) {
    case KARAT_INT8:
    case KARAT_UINT8:
        return 1;
    case KARAT_INT32:
        return 4;
    case KARAT_INT64:
        return 8;
    default:
        return 2;
    }
}

/* Of int8, uint8 or int16. */
KARAT_INLINE int32_t karat_load_fixed(karat_dtype dtype, const void *data, size_t i) {
    switch (dtype) {
    case KARAT_INT8:
        return ((const int8_t *)data)[i];
    case KARAT_UINT8:
        return ((const uint8_t *)data)[i];
    default:
        return ((const int16_t *)data)[i];
    }
}

KARAT_INLINE int32_t karat_load_s4(const void *data, size_t i) {
    return ((((const uint8_t *)data)[i / 2] >> i % 2 * 4 & 15) ^ 8) - 8;
}

/* Of int4, or as karat_load_fixed. */
KARAT_INLINE int32_t karat_load_weight(karat_dtype dtype, const void *data, size_t i) {
    return dtype == KARAT_INT4 ? karat_load_s4(data, i) : karat_load_fixed(dtype, data, i);
}

KARAT_INLINE void karat_store_fixed(karat_dtype dtype, void *data, size_t i, int32_t value) {
    karat_store_raw(dtype == KARAT_INT16 ? 2 : 1, data, i, (uint32_t)value);
}

KARAT_INLINE int32_t karat_fixed_lowest(karat_dtype dtype) {
    return dtype == KARAT_INT8 ? INT8_MIN : dtype == KARAT_UINT8 ? 0 : INT16_MIN;
}

KARAT_INLINE int32_t karat_fixed_highest(karat_dtype dtype) {
    return dtype == KARAT_INT8 ? INT8_MAX : dtype == KARAT_UINT8 ? UINT8_MAX : INT16_MAX;
}

KARAT_INLINE bool karat_load_bit(const void *data, size_t i) {
    return (((const uint8_t *)data)[i / 8] >> (i % 8) & 1) != 0;
}

/* The last of `count` elements also clears the spare bits. */
KARAT_INLINE void karat_store_bit(void *data, size_t i, size_t count, bool value) {
    uint8_t *const byte = (uint8_t *)data + i / 8;
    const unsigned replaced = (i + 1 == count ? 0xFFU : 1U) << (i % 8);
    *byte = (uint8_t)((*byte & ~replaced) | (unsigned)value << (i % 8));
}

KARAT_INLINE float karat_from_float16(uint32_t half) {
    const uint32_t sign = (half & 0x8000U) << 16;
    const uint32_t size = half & 0x7FFFU;
    if (size < 0x400U) {
        return karat_float_from_bits(sign | karat_float_bits((float)size * 0x1p-24F));
    }
    const uint32_t exponent_gap = size >= 0x7C00U ? 255 - 31 : 127 - 15;
    return karat_float_from_bits(sign | ((size << 13) + (exponent_gap << 23)));
}

KARAT_INLINE uint16_t karat_to_float16(float x) {
    const uint32_t sign = karat_float_bits(x) >> 16 & 0x8000U;
    const uint32_t size = karat_float_bits(x) & 0x7FFFFFFFU;
    if (size >= 0x47800000U) {
        return (uint16_t)(sign | (size > 0x7F800000U ? 0x7E00U : 0x7C00U));
    }
    if (size < 0x38800000U) {
        /* Beside 0.5, floats lie as far apart as subnormal halves do, so the sum rounds for us. */
        return (uint16_t)(sign | (karat_float_bits(__builtin_fabsf(x) + 0.5F) & 0x7FFU));
    }
    return (uint16_t)(sign | (size - ((127U - 15) << 23) + 0xFFFU + (size >> 13 & 1)) >> 13);
}

KARAT_INLINE uint16_t karat_to_bfloat16(float x) {
    const uint32_t bits = karat_float_bits(x);
    if (__builtin_isnan(x)) {
        return (uint16_t)(bits >> 16 | 0x40U);
    }
    return (uint16_t)((bits + 0x7FFFU + (bits >> 16 & 1)) >> 16);
}

/* Added with the value's sign before truncating, it rounds half away from zero. 0.5 would not. */
#define KARAT_JUST_BELOW_HALF 0x1.fffffep-2F

#endif
