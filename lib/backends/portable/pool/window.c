#include "backends/portable/pool/window.h"

#include "backends/portable/pool/pool.h"
#include "backends/vector/loops.h"
#include "core/element.h"

/* Channels that share one walk over the window. */
enum { ABREAST = 4 };

KARAT_INLINE void pool_channels(karat_dtype dtype, bool average, const karat_pool_window *window,
                                size_t channel, size_t width) {
    int32_t pooled[ABREAST];
    for (size_t i = 0; i < ABREAST; i++) {
        pooled[i] = average ? 0 : INT32_MIN;
    }
    for (size_t row = 0; row < window->rows; row++) {
        size_t at = row * window->row_stride + channel;
        for (size_t column = 0; column < window->columns; column++, at += window->channels) {
#pragma GCC unroll 4
            for (size_t i = 0; i < width; i++) {
                const int32_t x = karat_load_fixed(dtype, window->x, at + i);
                pooled[i] = average ? (int32_t)((uint32_t)pooled[i] + (uint32_t)x)
                                    : KARAT_MAX(pooled[i], x);
            }
        }
    }
    const size_t taps = window->rows * window->columns;
#pragma GCC unroll 4
    for (size_t i = 0; i < width; i++) {
        const int32_t y = average ? karat_divide_rounding(pooled[i], taps) : pooled[i];
        karat_store_fixed(dtype, window->y, channel + i,
                          KARAT_CLAMP(y, window->range.low, window->range.high));
    }
}

KARAT_INLINE void pool_as(karat_dtype dtype, bool average, karat_pool_window window) {
    size_t channel = 0;
    for (; channel + ABREAST <= window.channels; channel += ABREAST) {
        pool_channels(dtype, average, &window, channel, ABREAST);
    }
    for (; channel < window.channels; channel++) {
        pool_channels(dtype, average, &window, channel, 1);
    }
}

void karat_max_pool_s8(const karat_pool_window *window) {
    pool_as(KARAT_INT8, false, *window);
}

void karat_max_pool_u8(const karat_pool_window *window) {
    pool_as(KARAT_UINT8, false, *window);
}

void karat_max_pool_s16(const karat_pool_window *window) {
    pool_as(KARAT_INT16, false, *window);
}

void karat_avg_pool_s8(const karat_pool_window *window) {
    pool_as(KARAT_INT8, true, *window);
}

void karat_avg_pool_u8(const karat_pool_window *window) {
    pool_as(KARAT_UINT8, true, *window);
}

void karat_avg_pool_s16(const karat_pool_window *window) {
    pool_as(KARAT_INT16, true, *window);
}

KARAT_POOL_KERNEL(karat_max_pool_s8_portable,
                  KARAT_VECTOR_OR(pool->isa, max_pool_s8, karat_max_pool_s8))
KARAT_POOL_KERNEL(karat_max_pool_u8_portable,
                  KARAT_VECTOR_OR(pool->isa, max_pool_u8, karat_max_pool_u8))
KARAT_POOL_KERNEL(karat_max_pool_s16_portable,
                  KARAT_VECTOR_OR(pool->isa, max_pool_s16, karat_max_pool_s16))
KARAT_POOL_KERNEL(karat_avg_pool_s8_portable,
                  KARAT_VECTOR_OR(pool->isa, avg_pool_s8, karat_avg_pool_s8))
KARAT_POOL_KERNEL(karat_avg_pool_u8_portable,
                  KARAT_VECTOR_OR(pool->isa, avg_pool_u8, karat_avg_pool_u8))
KARAT_POOL_KERNEL(karat_avg_pool_s16_portable,
                  KARAT_VECTOR_OR(pool->isa, avg_pool_s16, karat_avg_pool_s16))
