/* The vector loops of the fixed-point pools. A last vector overlaps the one before it. */
#ifndef KARAT_VECTOR_POOL_H
#define KARAT_VECTOR_POOL_H

#include "backends/portable/pool/window.h"
#include "backends/vector/groups.h"

KARAT_INLINE void max_of_vector(karat_dtype dtype, const karat_pool_window *window,
                                size_t channel) {
    const size_t bytes = karat_stored_bytes(dtype);
    const vs32 low = vs32_splat(window->range.low);
    const vs32 high = vs32_splat(window->range.high);
    vu8 highest = bytes == 2 ? (vu8)vs16_pack(low, low) : (vu8){0} + (uint8_t)window->range.low;
    for (size_t row = 0; row < window->rows; row++) {
        size_t at = row * window->row_stride + channel;
        for (size_t column = 0; column < window->columns; column++, at += window->channels) {
            highest = vu8_max_as(dtype, highest, vu8_load((const uint8_t *)window->x + at * bytes));
        }
    }
    const vu8 limit =
        bytes == 2 ? (vu8)vs16_pack(high, high) : (vu8){0} + (uint8_t)window->range.high;
    vu8_store((uint8_t *)window->y + channel * bytes, vu8_min_as(dtype, highest, limit));
}

/* Below 2^23, a float quotient truncates to the integer one. */
KARAT_INLINE vs32 divide_lanes(karat_dtype dtype, vs32 sums, size_t taps) {
    if (taps > (dtype == KARAT_INT16 ? 255 : 32000)) {
        for (size_t lane = 0; lane < LANES; lane++) {
            sums[lane] = karat_divide_rounding(sums[lane], taps);
        }
        return sums;
    }
    const vs32 sign = sums >> 31;
    const vs32 nudged = sums + (((int32_t)(taps / 2) ^ sign) - sign);
    return vs32_truncate(__builtin_convertvector(nudged, vf32) / (float)(int32_t)taps);
}

/* `vectors` times LANES channels. */
KARAT_INLINE void pool_widened(karat_dtype dtype, bool average, const karat_pool_window *window,
                               size_t channel, size_t vectors) {
    const vs32 low = vs32_splat(window->range.low);
    const vs32 start = average ? vs32_splat(0) : low;
    vs32x4 pooled = {{start, start, start, start}};
    for (size_t row = 0; row < window->rows; row++) {
        size_t at = row * window->row_stride + channel;
        for (size_t column = 0; column < window->columns; column++, at += window->channels) {
            UNROLLED for (size_t k = 0; k < vectors; k++) {
                const vs32 x = vs32_load_fixed(dtype, window->x, at + k * LANES);
                pooled.part[k] =
                    average ? (vs32)((vu32)pooled.part[k] + (vu32)x) : vs32_max(pooled.part[k], x);
            }
        }
    }
    UNROLLED for (size_t k = 0; k < vectors; k++) {
        const vs32 y = average ? divide_lanes(dtype, pooled.part[k], window->rows * window->columns)
                               : pooled.part[k];
        pooled.part[k] = vs32_clamp(y, low, vs32_splat(window->range.high));
    }
    const size_t bytes = karat_stored_bytes(dtype);
    vu8 stored[2];
    vs32x4_store(dtype, stored, pooled);
    __builtin_memcpy((uint8_t *)window->y + channel * bytes, stored, vectors * LANES * bytes);
}

KARAT_INLINE void pool_as(karat_dtype dtype, bool average, karat_pool_window window) {
    const size_t wide = average ? GROUP : GROUP / karat_stored_bytes(dtype);
    if (window.channels < wide) {
        for (size_t channel = 0; channel < window.channels; channel += LANES) {
            pool_widened(dtype, average, &window, KARAT_MIN(channel, window.channels - LANES), 1);
        }
        return;
    }
    for (size_t channel = 0; channel < window.channels; channel += wide) {
        if (average) {
            pool_widened(dtype, true, &window, KARAT_MIN(channel, window.channels - wide), 4);
        } else {
            max_of_vector(dtype, &window, KARAT_MIN(channel, window.channels - wide));
        }
    }
}

KARAT_INLINE void pool(karat_dtype dtype, bool average, const karat_pool_window *window,
                       karat_pool_loop *portable) {
    if (window->channels < LANES) {
        portable(window);
    } else {
        pool_as(dtype, average, *window);
    }
}

static void max_pool_s8(const karat_pool_window *window) {
    pool(KARAT_INT8, false, window, karat_max_pool_s8);
}

static void max_pool_u8(const karat_pool_window *window) {
    pool(KARAT_UINT8, false, window, karat_max_pool_u8);
}

static void max_pool_s16(const karat_pool_window *window) {
    pool(KARAT_INT16, false, window, karat_max_pool_s16);
}

static void avg_pool_s8(const karat_pool_window *window) {
    pool(KARAT_INT8, true, window, karat_avg_pool_s8);
}

static void avg_pool_u8(const karat_pool_window *window) {
    pool(KARAT_UINT8, true, window, karat_avg_pool_u8);
}

static void avg_pool_s16(const karat_pool_window *window) {
    pool(KARAT_INT16, true, window, karat_avg_pool_s16);
}

#endif
