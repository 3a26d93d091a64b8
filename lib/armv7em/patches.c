#include "armv7em/patches.h"

enum { ODD = KARAT_M4_PIXELS, GROUP = KARAT_M4_GROUP_WORDS };

typedef struct group {
    uint32_t even;
    uint32_t odd;
} group;

KARAT_INLINE group load_group(const void *x, size_t bytes) {
    const uint32_t first = karat_load_word(x);
    if (bytes == 1) {
        return (group){karat_even_bytes(first), karat_odd_bytes(first)};
    }
    const uint32_t second = karat_load_word((const int8_t *)x + 4);
    return (group){karat_low_halves(first, second), karat_high_halves(first, second)};
}

KARAT_INLINE void store_group(uint32_t *words, group values) {
    words[0] = values.even;
    words[ODD] = values.odd;
}

/* Keeps the last one to three elements. */
KARAT_INLINE group keep_last(group values, size_t count) {
    const uint32_t high = 0xFFFF0000;
    return (group){count == 1 ? 0 : values.even & high, count == 3 ? values.odd : values.odd & high};
}

/* The last group of `count` elements, which is no multiple of four. */
KARAT_INLINE group load_last(const int8_t *x, size_t count, size_t bytes) {
    if (count > 4) {
        return keep_last(load_group(x + (count - 4) * bytes, bytes), count % 4);
    }
    int8_t padded[4 * sizeof(int16_t)] = {0};
    karat_copy_bytes(padded + (4 - count) * bytes, x, count * bytes);
    return load_group(padded, bytes);
}

KARAT_INLINE void widen(uint32_t *words, const int8_t *x, size_t count, size_t bytes) {
    const size_t step = 4 * bytes;
    if (count % 4 != 0) {
        store_group(words + count / 4 * GROUP, load_last(x, count, bytes));
    }
    for (size_t left = count / 16; left > 0; left--, x += 4 * step, words += 4 * GROUP) {
        const group a = load_group(x, bytes);
        const group b = load_group(x + step, bytes);
        const group c = load_group(x + 2 * step, bytes);
        const group d = load_group(x + 3 * step, bytes);
        store_group(words, a);
        store_group(words + GROUP, b);
        store_group(words + 2 * GROUP, c);
        store_group(words + 3 * GROUP, d);
    }
    for (size_t left = count / 4 % 4; left > 0; left--, x += step, words += GROUP) {
        store_group(words, load_group(x, bytes));
    }
}

KARAT_INLINE void widen_three(uint32_t *patches, const int8_t *x, size_t count, size_t stride,
                              size_t bytes, karat_m4_widen *widen_one) {
    if (count % 4 != 0) {
        for (size_t pixel = 0; pixel < KARAT_M4_PIXELS; pixel++) {
            widen_one(patches + pixel, x + pixel * stride, count);
        }
        return;
    }
    for (const int8_t *end = x + count * bytes; x != end; x += 4 * bytes, patches += GROUP) {
        const group a = load_group(x, bytes);
        const group b = load_group(x + stride, bytes);
        const group c = load_group(x + 2 * stride, bytes);
        store_group(patches, a);
        store_group(patches + 1, b);
        store_group(patches + 2, c);
    }
}

static void widen_s8(uint32_t *words, const void *x, size_t count) {
    widen(words, x, count, sizeof(int8_t));
}

static void widen_s16(uint32_t *words, const void *x, size_t count) {
    widen(words, x, count, sizeof(int16_t));
}

static void widen_three_s8(uint32_t *patches, const void *x, size_t count, size_t stride) {
    widen_three(patches, x, count, stride, sizeof(int8_t), widen_s8);
}

static void widen_three_s16(uint32_t *patches, const void *x, size_t count, size_t stride) {
    widen_three(patches, x, count, stride, sizeof(int16_t), widen_s16);
}

const karat_m4_format karat_m4_format_s8 = {
    .bytes = sizeof(int8_t),
    .widen = widen_s8,
    .widen_three = widen_three_s8,
    .finish = karat_m4_finish_s8,
    .quick = {karat_m4_gemm_double_rounding, karat_m4_gemm_single_rounding},
};

const karat_m4_format karat_m4_format_s16 = {
    .bytes = sizeof(int16_t),
    .widen = widen_s16,
    .widen_three = widen_three_s16,
    .finish = karat_m4_finish_s16,
};

void karat_m4_fill_patch(uint32_t *words, int32_t value, size_t count) {
    const group values = {karat_both_halves(value), karat_both_halves(value)};
    for (size_t left = count / 16; left > 0; left--, words += 4 * GROUP) {
        store_group(words, values);
        store_group(words + GROUP, values);
        store_group(words + 2 * GROUP, values);
        store_group(words + 3 * GROUP, values);
    }
    for (size_t left = count / 4 % 4; left > 0; left--, words += GROUP) {
        store_group(words, values);
    }
    if (count % 4 != 0) {
        store_group(words, keep_last(values, count % 4));
    }
}
