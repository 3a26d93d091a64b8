/* A filter's memory moves and is multiplied a word at a time. */
#include "backends/armv7em/dsp.h"
#include "backends/armv7em/matrix/matrix.h"

KARAT_INLINE uint32_t add_word(uint32_t sum, uint32_t weights, uint32_t moved, uint32_t offsets,
                               size_t bytes) {
    if (bytes == sizeof(int16_t)) {
        return karat_smlad(weights, moved, sum);
    }
    sum = karat_smlad(karat_even_bytes(weights), karat_add_even_bytes(offsets, moved), sum);
    return karat_smlad(karat_odd_bytes(weights), karat_add_odd_bytes(offsets, moved), sum);
}

/* For a filter of whole pairs of words. The newest element is shifted into its last word. */
KARAT_INLINE void slide_pairs(const int8_t *weights, int8_t *memory, size_t filter_bytes,
                              uint32_t *values, size_t count, int32_t zero_point, size_t bytes) {
    const uint32_t offsets = karat_both_halves(-zero_point);
    for (const uint32_t *const end = values + count; values != end; values++) {
        uint32_t sum = 0;
        uint32_t moved[2];
        uint32_t words[2];
        for (const int8_t *last = memory + filter_bytes - 8; memory != last;) {
            karat_load_two_words(memory + bytes, 4, moved);
            karat_load_two_words(weights, 4, words);
            karat_store_word(memory, moved[0]);
            karat_store_word(memory + 4, moved[1]);
            memory += 8;
            weights += 8;
            sum = add_word(sum, words[0], moved[0], offsets, bytes);
            sum = add_word(sum, words[1], moved[1], offsets, bytes);
        }
        karat_load_two_words(memory + bytes, 4 - bytes, moved);
        karat_load_two_words(weights, 4, words);
        moved[1] = moved[1] >> 8 * bytes | *values << (32 - 8 * bytes);
        karat_store_word(memory, moved[0]);
        karat_store_word(memory + 4, moved[1]);
        memory += 8;
        weights += 8;
        sum = add_word(sum, words[0], moved[0], offsets, bytes);
        *values = add_word(sum, words[1], moved[1], offsets, bytes);
    }
}

KARAT_INLINE void slide_any(const int8_t *weights, int8_t *memory, size_t filter_bytes,
                            uint32_t *values, size_t count, int32_t zero_point, size_t bytes) {
    const uint32_t offsets = karat_both_halves(-zero_point);
    const size_t words = bytes == 1 || zero_point == 0 ? (filter_bytes - bytes) / 4 : 0;
    for (const uint32_t *const end = values + count; values != end; values++) {
        const int8_t *const last = memory + filter_bytes - bytes;
        uint32_t sum = 0;
        for (const int8_t *stop = memory + 4 * words; memory != stop; memory += 4, weights += 4) {
            const uint32_t moved = karat_load_word(memory + bytes);
            sum = add_word(sum, karat_load_word(weights), moved, offsets, bytes);
            karat_store_word(memory, moved);
        }
        for (; memory != last; memory += bytes, weights += bytes) {
            const int32_t moved = karat_m4_element(memory, 1, bytes);
            karat_m4_set_element(memory, 0, moved, bytes);
            sum += (uint32_t)karat_m4_element(weights, 0, bytes) * (uint32_t)(moved - zero_point);
        }
        karat_m4_set_element(memory, 0, (int32_t)*values, bytes);
        *values = sum + (uint32_t)karat_m4_element(weights, 0, bytes) * (*values - zero_point);
        memory += bytes;
        weights += bytes;
    }
}

/* An int16 has no room for its zero point, and then goes element by element. */
KARAT_INLINE void slide(const karat_svdf_constants *svdf, const void *time, void *memory,
                        size_t first, size_t count, uint32_t *values, size_t bytes) {
    const size_t filter_bytes = svdf->sizes.memory * bytes;
    const int32_t zero_point = svdf->state.zero_point;
    const int8_t *const weights = (const int8_t *)time + first * filter_bytes;
    if (filter_bytes % 8 == 0 && (bytes == 1 || zero_point == 0)) {
        slide_pairs(weights, memory, filter_bytes, values, count, zero_point, bytes);
    } else {
        slide_any(weights, memory, filter_bytes, values, count, zero_point, bytes);
    }
}

void karat_m4_svdf_slide(const karat_svdf_constants *svdf, void *memory, size_t first, size_t count,
                         uint32_t *values) {
    if (svdf->time_s16 != NULL) {
        slide(svdf, svdf->time_s16, memory, first, count, values, sizeof(int16_t));
    } else {
        slide(svdf, svdf->time_s8, memory, first, count, values, sizeof(int8_t));
    }
}
