#include "armv7em/patches.h"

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

/* Keeps the last one to three elements. */
KARAT_INLINE group keep_last(group values, size_t count) {
    const uint32_t high = 0xFFFF0000;
    return (group){count == 1 ? 0 : values.even & high,
                   count == 3 ? values.odd : values.odd & high};
}

/* Fewer than four elements, at the end of a group. */
KARAT_INLINE group load_short(const int8_t *x, size_t count, size_t bytes) {
    const uint32_t last = (uint32_t)karat_m4_element(x, count - 1, bytes);
    const uint32_t third = count < 2 ? 0 : (uint32_t)karat_m4_element(x, count - 2, bytes);
    const uint32_t second = count < 3 ? 0 : (uint32_t)karat_m4_element(x, 0, bytes);
    return (group){third << 16, karat_low_halves(second, last)};
}

KARAT_INLINE uint32_t *widen(uint32_t *patches, const int8_t *const x[KARAT_M4_PIXELS],
                             size_t count, size_t bytes) {
    if (count >= 4) {
        patches = bytes == 1 ? karat_m4_widen_groups_s8(patches, x, count / 4)
                             : karat_m4_widen_groups_s16(patches, x, count / 4);
    }
    if (count % 4 == 0) {
        return patches;
    }
#pragma GCC unroll 3
    for (size_t pixel = 0; pixel < KARAT_M4_PIXELS; pixel++) {
        const group last =
            count < 4 ? load_short(x[pixel], count, bytes)
                      : keep_last(load_group(x[pixel] + (count - 4) * bytes, bytes), count % 4);
        patches[pixel] = last.even;
        patches[pixel + KARAT_M4_PIXELS] = last.odd;
    }
    return patches + KARAT_M4_GROUP_WORDS;
}

static uint32_t *widen_s8(uint32_t *patches, const int8_t *const x[KARAT_M4_PIXELS], size_t count) {
    return widen(patches, x, count, sizeof(int8_t));
}

static uint32_t *widen_s16(uint32_t *patches, const int8_t *const x[KARAT_M4_PIXELS],
                           size_t count) {
    return widen(patches, x, count, sizeof(int16_t));
}

const karat_m4_format karat_m4_format_s8 = {
    .bytes = sizeof(int8_t),
    .widen = widen_s8,
    .widen_groups = karat_m4_widen_groups_s8,
    .finish = karat_m4_finish_s8,
    .gemm = karat_m4_gemm_s8,
};

const karat_m4_format karat_m4_format_s16 = {
    .bytes = sizeof(int16_t),
    .widen = widen_s16,
    .widen_groups = karat_m4_widen_groups_s16,
    .finish = karat_m4_finish_s16,
    .gemm = karat_m4_gemm_s16,
};

void karat_m4_fill_padding(const karat_m4_layer *layer, void *padding, size_t count) {
    const size_t bytes = layer->format->bytes;
    const uint32_t word = karat_m4_repeated(layer->x_zero_point, bytes);
    for (size_t i = 0; i < count * bytes; i += 4) {
        karat_store_word(karat_at(padding, i), word);
    }
}
