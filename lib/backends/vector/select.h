/* The vector loop of where and where_zeros. */
#ifndef KARAT_VECTOR_SELECT_H
#define KARAT_VECTOR_SELECT_H

#include "backends/portable/map/select.h"
#include "backends/vector/groups.h"

KARAT_INLINE vu8 byte_numbers(void) {
    vu8 numbers = {0};
    _Pragma("GCC unroll 64") for (size_t i = 0; i < VECTOR_BYTES; i++) {
        numbers[i] = (uint8_t)i;
    }
    return numbers;
}

/* All ones in the elements whose bit is clear, for vector `part` of a group. */
KARAT_INLINE vu8 clear_bits(size_t bytes, const uint8_t *group, size_t part) {
    uint64_t word = 0;
    __builtin_memcpy(&word, group, GROUP / 8);
    const vu8 element = byte_numbers() / (uint8_t)bytes + (uint8_t)(part * GROUP / bytes);
    if (bytes >= 4) {
        const uint32_t half = (uint32_t)(word >> (part * GROUP / bytes / 32 * 32));
        return (vu8)(((((vu32){0} + 1) << ((vu32)element & 31)) & half) == 0);
    }
    return (vu8)((vu8_spread(word, element / 8) & ((vu8){0} + 1) << (element % 8)) == 0);
}

KARAT_INLINE vu8 zero_bytes(size_t bytes, const uint8_t *mask) {
    switch (bytes) {
    case 1:
        return (vu8)(vu8_load(mask) == 0);
    case 2:
        return (vu8)(vs16_widen(KARAT_UINT8, mask) == 0);
    case 4:
        return (vu8)(vs32_widen(KARAT_UINT8, mask) == 0);
    default:
        return (vu8)(vu64_widen(mask) == 0);
    }
}

KARAT_INLINE vu8 constant_of(size_t bytes, int32_t value) {
    return bytes == 1   ? (vu8){0} + (uint8_t)value
           : bytes == 2 ? (vu8)((vu16){0} + (uint16_t)value)
           : bytes == 4 ? (vu8)vs32_splat(value)
                        : (vu8)((vu64){0} + (uint64_t)value);
}

/* `constant` is NULL where there is a b. */
KARAT_INLINE void select_as(karat_mask_kind kind, size_t bytes, const vu8 *constant,
                            karat_strip strip) {
    const uint8_t *const mask = strip.in[0];
    for (size_t i = 0; i + GROUP <= strip.n; i += GROUP) {
        uint8_t bits[GROUP / 8] = {0};
        if (kind == KARAT_MASK_BITS) {
            __builtin_memcpy(bits, mask + i / 8, sizeof bits);
        }
        UNROLLED for (size_t part = 0; part < bytes; part++) {
            const size_t at = i * bytes + part * VECTOR_BYTES;
            const vu8 a = vu8_load((const uint8_t *)strip.in[1] + at);
            const vu8 b =
                constant != NULL ? *constant : vu8_load((const uint8_t *)strip.in[2] + at);
            const vu8 y =
                kind == KARAT_MASK_FLOATS ? vu8_select((vu8)((vf32)vu8_load(mask + at) > 0), a, b)
                : kind == KARAT_MASK_BITS
                    ? vu8_select(clear_bits(bytes, bits, part), b, a)
                    : vu8_select(zero_bytes(bytes, mask + i + part * GROUP / bytes), b, a);
            vu8_store((uint8_t *)strip.out + at, y);
        }
    }
}

KARAT_INLINE void select_by(karat_mask_kind kind, size_t bytes, const karat_select_params *params,
                            const karat_strip *strip) {
    if (params->has_b) {
        select_as(kind, bytes, NULL, *strip);
    } else {
        const vu8 constant = constant_of(bytes, params->constant);
        select_as(kind, bytes, &constant, *strip);
    }
}

KARAT_INLINE void select_sized(size_t bytes, const karat_select_params *params,
                               const karat_strip *strip) {
    if (params->mask == KARAT_MASK_BYTES) {
        select_by(KARAT_MASK_BYTES, bytes, params, strip);
    } else if (params->mask == KARAT_MASK_BITS) {
        select_by(KARAT_MASK_BITS, bytes, params, strip);
    } else if (bytes == sizeof(float)) {
        select_by(KARAT_MASK_FLOATS, bytes, params, strip);
    }
}

static void select_groups(const void *params, const karat_strip *strip) {
    const size_t bytes = ((const karat_select_params *)params)->bytes;
    if (bytes == 4) {
        select_sized(4, params, strip);
    } else if (bytes == 1) {
        select_sized(1, params, strip);
    } else if (bytes == 2) {
        select_sized(2, params, strip);
    } else {
        select_sized(8, params, strip);
    }
}

static void select_elements(const void *params, const karat_strip *strip) {
    static const uint8_t mask_bits[] = {
        [KARAT_MASK_BYTES] = 8, [KARAT_MASK_BITS] = 1, [KARAT_MASK_FLOATS] = 32};
    const karat_select_params *const how = params;
    const uint8_t bits = (uint8_t)(8 * how->bytes);
    run_in_groups(select_groups, params, strip,
                  (strip_widths){{mask_bits[how->mask], bits, how->has_b ? bits : 0}, bits});
}

#endif
