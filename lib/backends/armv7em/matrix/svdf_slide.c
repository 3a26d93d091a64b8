/* A filter's memory moves and is multiplied a word at a time. */
#include "backends/armv7em/dsp.h"
#include "backends/armv7em/matrix/matrix.h"

KARAT_INLINE uint32_t slide(const int8_t *weights, int8_t *memory, size_t length, int32_t newest,
                            int32_t zero_point, size_t bytes) {
    const uint32_t offsets = karat_both_halves(-zero_point);
    const int8_t *const last = memory + (length - 1) * bytes;
    uint32_t sum = 0;
    /* An int16 has no room for its zero point. */
    for (size_t words = bytes == 1 || zero_point == 0 ? (length - 1) * bytes / 4 : 0; words > 0;
         words--, memory += 4, weights += 4) {
        const uint32_t moved = karat_load_word(memory + bytes);
        const uint32_t word = karat_load_word(weights);
        karat_store_word(memory, moved);
        if (bytes == 1) {
            sum = karat_smlad(karat_even_bytes(word), karat_add_even_bytes(offsets, moved), sum);
            sum = karat_smlad(karat_odd_bytes(word), karat_add_odd_bytes(offsets, moved), sum);
        } else {
            sum = karat_smlad(word, moved, sum);
        }
    }
    for (; memory <= last; memory += bytes, weights += bytes) {
        const int32_t moved = memory < last ? karat_m4_element(memory, 1, bytes) : newest;
        karat_m4_set_element(memory, 0, moved, bytes);
        sum += (uint32_t)karat_m4_element(weights, 0, bytes) * (uint32_t)(moved - zero_point);
    }
    return sum;
}

uint32_t karat_m4_svdf_slide(const karat_svdf_constants *svdf, size_t filter, void *memory,
                             int32_t newest) {
    const size_t length = svdf->sizes.memory;
    const int32_t zero_point = svdf->state.zero_point;
    return svdf->time_s16 != NULL ? slide((const int8_t *)(svdf->time_s16 + filter * length),
                                          memory, length, newest, zero_point, sizeof(int16_t))
                                  : slide(svdf->time_s8 + filter * length, memory, length, newest,
                                          zero_point, sizeof(int8_t));
}
