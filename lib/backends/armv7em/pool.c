/* Fixed-point pools, two words of channels at a time. */
#include "backends/portable/pool/pool.h"
#include "backends/armv7em/dsp.h"
#include "backends/armv7em/kernels.h"
#include "backends/armv7em/linear/clamp.h"

/* So many int8 values fit a 16-bit sum, and `mean` is exact for so many int16 values. */
enum { MOST_TAPS_S8 = 256, MOST_TAPS_S16 = 127 };

/* The offsets of two words in a pixel of at least four bytes. At its end, words overlap. */
typedef struct word_pair {
    size_t first;
    size_t gap;
} word_pair;

KARAT_INLINE word_pair pair_at(size_t offset, size_t pixel_bytes) {
    const size_t first = KARAT_MIN(offset, pixel_bytes - 4);
    return (word_pair){first, KARAT_MIN(pixel_bytes - 4 - first, (size_t)4)};
}

KARAT_INLINE int32_t inverse_of(size_t taps) {
    return (int32_t)((1U << 30) / taps + 1);
}

/*
 * `inverse` is 2^30 / taps, and at most 1 more. That pushes a tie away from zero, and is too
 * little to move any other mean across a half.
 */
KARAT_INLINE int32_t mean(int32_t sum, int32_t inverse) {
    return karat_smmlar(sum * 4, inverse, 0);
}

/* Three lanes are the first, the second and the last channel, which may be the second. */
KARAT_INLINE void pool_lanes(const karat_pool_window *window, bool average, size_t lanes,
                             size_t bytes) {
    const size_t last = lanes > 1 ? window->channels - 1 : 0;
    const size_t at[] = {0, last != 0, last};
    const size_t run_bytes = window->columns * (last + 1) * bytes;
    const int32_t start = average ? 0 : window->range.low;
    int32_t pooled[] = {start, start, start};
    const int8_t *row = window->x;
    size_t rows = window->rows;
    do {
        const int8_t *x = row;
        do {
#pragma GCC unroll 3
            for (size_t i = 0; i < lanes; i++) {
                const int32_t value = karat_m4_element(x, at[i], bytes);
                pooled[i] = average ? pooled[i] + value : KARAT_MAX(pooled[i], value);
            }
            x += (last + 1) * bytes;
        } while (x != row + run_bytes);
        row += window->row_stride * bytes;
    } while (--rows > 0);
    const int32_t inverse = average ? inverse_of(window->rows * window->columns) : 0;
    const karat_stored_range range = window->range;
    void *const y = window->y;
#pragma GCC unroll 3
    for (size_t i = 0; i < lanes; i++) {
        const int32_t value = average ? KARAT_MAX(mean(pooled[i], inverse), range.low) : pooled[i];
        karat_m4_set_element(y, at[i], KARAT_MIN(value, range.high), bytes);
    }
}

/* For a pixel of less than a word. */
KARAT_INLINE void pool_narrow(const karat_pool_window *window, bool average, size_t bytes) {
    if (bytes == 1 && window->channels > 1) {
        pool_lanes(window, average, 3, bytes);
    } else {
        pool_lanes(window, average, 1, bytes);
    }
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
                uint32_t tap[2];
                karat_load_two_words(x, words.gap, tap);
                a = karat_m4_larger(a, tap[0], bytes);
                b = karat_m4_larger(b, tap[1], bytes);
                x += pixel_bytes;
            } while (x != end);
            x += row_bytes - run_bytes;
        } while (--rows > 0);
        int8_t *y = (int8_t *)window->y + words.first;
        karat_store_word(y, karat_m4_smaller(a, high, bytes));
        karat_store_word(y + words.gap, karat_m4_smaller(b, high, bytes));
    }
}

KARAT_INLINE void store_means(int8_t *y, const uint32_t sums[2], int32_t inverse, size_t bytes) {
    if (bytes == 1) {
        y[0] = (int8_t)mean((int16_t)sums[0], inverse);
        y[1] = (int8_t)mean((int16_t)sums[1], inverse);
        y[2] = (int8_t)mean((int32_t)sums[0] >> 16, inverse);
        y[3] = (int8_t)mean((int32_t)sums[1] >> 16, inverse);
    } else {
        karat_m4_set_element(y, 0, mean((int32_t)sums[0], inverse), bytes);
        karat_m4_set_element(y, 1, mean((int32_t)sums[1], inverse), bytes);
    }
}

KARAT_INLINE void avg_pool(const karat_pool_window *window, size_t bytes,
                           karat_pool_loop *portable) {
    const size_t pixel_bytes = window->channels * bytes;
    const size_t taps = window->rows * window->columns;
    if (taps > (bytes == 1 ? MOST_TAPS_S8 : MOST_TAPS_S16)) {
        portable(window);
        return;
    }
    if (pixel_bytes < 4) {
        pool_narrow(window, true, bytes);
        return;
    }
    const int32_t inverse = inverse_of(taps);
    const size_t run_bytes = window->columns * pixel_bytes;
    for (size_t offset = 0; offset < pixel_bytes; offset += 8) {
        const word_pair words = pair_at(offset, pixel_bytes);
        const int8_t *x = (const int8_t *)window->x + words.first;
        uint32_t sums[4] = {0};
        size_t rows = window->rows;
        do {
            const int8_t *end = x + run_bytes;
            do {
                uint32_t tap[2];
                karat_load_two_words(x, words.gap, tap);
                karat_m4_add_word(sums, tap[0], bytes);
                karat_m4_add_word(sums + 2, tap[1], bytes);
                x += pixel_bytes;
            } while (x != end);
            x += window->row_stride * bytes - run_bytes;
        } while (--rows > 0);
        int8_t *y = (int8_t *)window->y + words.first;
        store_means(y, sums, inverse, bytes);
        store_means(y + words.gap, sums + 2, inverse, bytes);
    }
    karat_m4_clamp(window->y, pixel_bytes, window->range, bytes);
}

static void max_pool_s8(const karat_pool_window *window) {
    max_pool(window, sizeof(int8_t));
}

static void max_pool_s16(const karat_pool_window *window) {
    max_pool(window, sizeof(int16_t));
}

static void max_narrow_s8(const karat_pool_window *window) {
    pool_narrow(window, false, sizeof(int8_t));
}

static void max_narrow_s16(const karat_pool_window *window) {
    pool_narrow(window, false, sizeof(int16_t));
}

static void avg_pool_s8(const karat_pool_window *window) {
    avg_pool(window, sizeof(int8_t), karat_avg_pool_s8);
}

static void avg_pool_s16(const karat_pool_window *window) {
    avg_pool(window, sizeof(int16_t), karat_avg_pool_s16);
}

KARAT_POOL_KERNEL(karat_max_pool_s8_armv7em, pool->walk.channels < 4 ? max_narrow_s8 : max_pool_s8)
KARAT_POOL_KERNEL(karat_max_pool_s16_armv7em,
                  pool->walk.channels < 2 ? max_narrow_s16 : max_pool_s16)
KARAT_POOL_KERNEL(karat_avg_pool_s8_armv7em, avg_pool_s8)
KARAT_POOL_KERNEL(karat_avg_pool_s16_armv7em, avg_pool_s16)
