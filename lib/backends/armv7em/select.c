/* where and where_zeros, eight elements at a time and without branches. */
#include "backends/portable/map/select.h"
#include "backends/armv7em/dsp.h"
#include "backends/armv7em/kernels.h"
#include "core/element.h"

enum { BLOCK = 8 };

typedef struct cursor {
    const uint8_t *mask;
    const uint8_t *a;
    const uint8_t *b;
    uint8_t *y;
    size_t b_step; /* 0 where b is one block of a constant */
} cursor;

/* The mask of a block's first or second four elements, as bytes that are 0 where it is false. */
KARAT_INLINE uint32_t mask_bytes(const uint8_t *mask, size_t half, bool bits) {
    return bits ? (*mask >> 4 * half & 15U) * 0x00204081U & 0x01010101U
                : karat_load_word(mask + 4 * half);
}

KARAT_INLINE void select_bytes(const cursor *at, bool bits) {
    const uint32_t first = karat_select_bytes(mask_bytes(at->mask, 0, bits), karat_load_word(at->a),
                                              karat_load_word(at->b));
    const uint32_t second = karat_select_bytes(
        mask_bytes(at->mask, 1, bits), karat_load_word(at->a + 4), karat_load_word(at->b + 4));
    karat_store_word(at->y, first);
    karat_store_word(at->y + 4, second);
}

/* `offset` if element i of a half is true, and else 0. */
KARAT_INLINE uintptr_t if_true(karat_mask_kind kind, const uint8_t *mask, size_t half, size_t i,
                               uintptr_t offset) {
    if (kind == KARAT_MASK_FLOATS) {
        return karat_load_word(mask + 4 * (4 * half + i)) - 1 < 0x7F800000U ? offset : 0;
    }
    if (kind == KARAT_MASK_BITS) {
        return (*mask >> (4 * half + i) & 1U) * offset;
    }
    return (karat_select_bytes(karat_load_word(mask + 4 * half), ~0U, 0) >> 8 * i & 1) * offset;
}

/* Wider elements choose their address instead, which saves a load. */
KARAT_INLINE void select_wide(const cursor *at, karat_mask_kind kind, size_t bytes) {
    const uintptr_t to_a = (uintptr_t)at->a - (uintptr_t)at->b;
#pragma GCC unroll 2
    for (size_t half = 0; half < 2; half++) {
        uintptr_t from[4];
        uint64_t values[4];
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++) {
            from[i] = (uintptr_t)at->b + if_true(kind, at->mask, half, i, to_a);
        }
        /* Keeps the loads together, where all but the first take one cycle. */
        __asm__("" : "+r"(from[0]), "+r"(from[1]), "+r"(from[2]), "+r"(from[3]));
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++) {
            values[i] = karat_load_raw(bytes, (const void *)from[i], (ptrdiff_t)(4 * half + i));
        }
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++) {
            karat_store_raw(bytes, at->y, 4 * half + i, values[i]);
        }
    }
}

KARAT_INLINE void select_blocks(cursor *start, size_t blocks, karat_mask_kind kind, size_t bytes) {
    cursor at = *start;
    for (const uint8_t *end = at.y + blocks * BLOCK * bytes; at.y != end;) {
        if (bytes == 1) {
            select_bytes(&at, kind == KARAT_MASK_BITS);
        } else {
            select_wide(&at, kind, bytes);
        }
        at.mask +=
            kind == KARAT_MASK_BITS ? 1 : BLOCK * (kind == KARAT_MASK_FLOATS ? sizeof(float) : 1);
        at.a += BLOCK * bytes;
        at.b += at.b_step;
        at.y += BLOCK * bytes;
    }
    *start = at;
}

KARAT_INLINE void select_sized(cursor *at, const karat_select_params *params, size_t blocks,
                               size_t bytes) {
    if (params->mask == KARAT_MASK_BITS) {
        select_blocks(at, blocks, KARAT_MASK_BITS, bytes);
    } else if (bytes == 4 && params->mask == KARAT_MASK_FLOATS) {
        select_blocks(at, blocks, KARAT_MASK_FLOATS, bytes);
    } else {
        select_blocks(at, blocks, KARAT_MASK_BYTES, bytes);
    }
}

void karat_armv7em_select(const void *raw_params, const karat_strip *strip) {
    const karat_select_params *params = raw_params;
    if (params->bytes > 4) {
        karat_select(params, strip);
        return;
    }
    uint32_t constants[BLOCK];
    cursor at = {strip->in[0], strip->in[1], (const uint8_t *)constants, strip->out, 0};
    if (params->has_b) {
        at.b = strip->in[2];
        at.b_step = BLOCK * params->bytes;
    } else {
        const uint32_t word = params->bytes == 4
                                  ? (uint32_t)params->constant
                                  : karat_m4_repeated(params->constant, params->bytes);
        for (size_t i = 0; i < BLOCK; i++) {
            constants[i] = word;
        }
    }
    const size_t blocks = strip->n / BLOCK;
    if (params->bytes == 1) {
        select_sized(&at, params, blocks, 1);
    } else if (params->bytes == 2) {
        select_sized(&at, params, blocks, 2);
    } else {
        select_sized(&at, params, blocks, 4);
    }
    if (strip->n % BLOCK != 0) {
        karat_select(params, &(karat_strip){{at.mask, at.a, at.b}, at.y, strip->n % BLOCK, 0});
    }
}

KARAT_MAP_KERNEL(karat_select_armv7em, karat_armv7em_select, KARAT_ON_SELECT)
