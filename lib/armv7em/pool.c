/* Fixed-point pools, two words of channels at a time. */
#include "armv7em/clamp.h"
#include "armv7em/dsp.h"
#include "armv7em/streams.h"

/* The sum of so many int8 values fits 16 bits. */
enum { MOST_SUMMED_CELLS = 256 };

/* The offsets of two words in a pixel of at least four bytes. At its end, words overlap. */
typedef struct word_pair {
    size_t first;
    size_t gap;
} word_pair;

KARAT_INLINE word_pair pair_at(size_t offset, size_t pixel_bytes) {
    const size_t first = KARAT_MIN(offset, pixel_bytes - 4);
    return (word_pair){first, KARAT_MIN(pixel_bytes - 4 - first, (size_t)4)};
}

KARAT_INLINE void max_pool(const karat_pool_window *window, size_t bytes) {
    const size_t pixel_bytes = window->channels * bytes;
    const size_t run_bytes = window->columns * pixel_bytes;
    const size_t row_bytes = window->row_stride * bytes;
    const uint32_t low = karat_m4_repeated(window->range.low, bytes);
    const uint32_t high = karat_m4_repeated(window->range.high, bytes);
    for (size_t offset = 0; offset < pixel_bytes; offset += 8) {
        const word_pair words = pair_at(offset, pixel_bytes);
        const int8_t *x = (const int8_t *)window->x + words.first;
        uint32_t a = low;
        uint32_t b = low;
        size_t rows = window->rows;
        do {
            const int8_t *end = x + run_bytes;
            do {
                uint32_t cell[2];
                karat_load_two_words(x, words.gap, cell);
                a = karat_m4_larger(a, cell[0], bytes);
                b = karat_m4_larger(b, cell[1], bytes);
                x += pixel_bytes;
            } while (x != end);
            x += row_bytes - run_bytes;
        } while (--rows > 0);
        int8_t *y = (int8_t *)window->y + words.first;
        karat_store_word(y, karat_m4_smaller(a, high, bytes));
        karat_store_word(y + words.gap, karat_m4_smaller(b, high, bytes));
    }
}

void karat_armv7em_max_pool_s8(const karat_pool_window *window) {
    if (window->channels < 4) {
        karat_max_pool_s8(window);
    } else {
        max_pool(window, sizeof(int8_t));
    }
}

void karat_armv7em_max_pool_s16(const karat_pool_window *window) {
    if (window->channels < 2) {
        karat_max_pool_s16(window);
    } else {
        max_pool(window, sizeof(int16_t));
    }
}

/*
 * `inverse` is 2^30 / cells, and at most 1 more. That pushes a tie away from zero, and is too
 * little to move any other mean across a half.
 */
KARAT_INLINE void store_means(int8_t *y, uint32_t even, uint32_t odd, int32_t inverse) {
    y[0] = (int8_t)karat_smmlar((int16_t)even * 4, inverse, 0);
    y[1] = (int8_t)karat_smmlar((int16_t)odd * 4, inverse, 0);
    y[2] = (int8_t)karat_smmlar(((int32_t)even >> 16) * 4, inverse, 0);
    y[3] = (int8_t)karat_smmlar(((int32_t)odd >> 16) * 4, inverse, 0);
}

void karat_armv7em_avg_pool_s8(const karat_pool_window *window) {
    const size_t channels = window->channels;
    const size_t cells = window->rows * window->columns;
    if (channels < 4 || cells > MOST_SUMMED_CELLS) {
        karat_avg_pool_s8(window);
        return;
    }
    const int32_t inverse = (int32_t)((1U << 30) / cells + 1);
    const size_t run_bytes = window->columns * channels;
    for (size_t offset = 0; offset < channels; offset += 8) {
        const word_pair words = pair_at(offset, channels);
        const int8_t *x = (const int8_t *)window->x + words.first;
        uint32_t sums[4] = {0};
        size_t rows = window->rows;
        do {
            const int8_t *end = x + run_bytes;
            do {
                uint32_t cell[2];
                karat_load_two_words(x, words.gap, cell);
                sums[0] = karat_add_even_bytes(sums[0], cell[0]);
                sums[1] = karat_add_odd_bytes(sums[1], cell[0]);
                sums[2] = karat_add_even_bytes(sums[2], cell[1]);
                sums[3] = karat_add_odd_bytes(sums[3], cell[1]);
                x += channels;
            } while (x != end);
            x += window->row_stride - run_bytes;
        } while (--rows > 0);
        int8_t *y = (int8_t *)window->y + words.first;
        store_means(y, sums[0], sums[1], inverse);
        store_means(y + words.gap, sums[2], sums[3], inverse);
    }
    karat_m4_clamp(window->y, channels, window->range, sizeof(int8_t));
}
