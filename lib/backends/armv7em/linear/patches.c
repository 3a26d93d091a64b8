#include "backends/armv7em/linear/patches.h"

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
    words[KARAT_M4_PIXELS] = values.odd;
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
    if (count < 4) {
        for (size_t pixel = 0; pixel < KARAT_M4_PIXELS; pixel++) {
            store_group(patches + pixel, load_short(x[pixel], count, bytes));
        }
    } else {
        const uint32_t even_mask = count % 4 == 1 ? 0 : 0xFFFF0000;
        const uint32_t odd_mask = count % 4 == 3 ? UINT32_MAX : 0xFFFF0000;
#pragma GCC unroll 3
        for (size_t pixel = 0; pixel < KARAT_M4_PIXELS; pixel++) {
            const group last = load_group(x[pixel] + (count - 4) * bytes, bytes);
            store_group(patches + pixel, (group){last.even & even_mask, last.odd & odd_mask});
        }
    }
    return patches + KARAT_M4_GROUP_WORDS;
}

uint32_t *karat_m4_widen_s8(uint32_t *patches, const int8_t *const x[KARAT_M4_PIXELS],
                            size_t count) {
    return widen(patches, x, count, sizeof(int8_t));
}

uint32_t *karat_m4_widen_s16(uint32_t *patches, const int8_t *const x[KARAT_M4_PIXELS],
                             size_t count) {
    return widen(patches, x, count, sizeof(int16_t));
}

void karat_m4_fill_padding(const karat_m4_layer *layer, void *padding, size_t count) {
    const size_t bytes = layer->format->bytes;
    const uint32_t word = karat_m4_repeated(layer->x_zero_point, bytes);
    for (size_t i = 0; i < count * bytes; i += 4) {
        karat_store_word(karat_at(padding, i), word);
    }
}
