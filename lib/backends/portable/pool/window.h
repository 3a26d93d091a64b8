/* The fixed-point pools' inner loops, which make one output pixel each. */
#ifndef KARAT_PORTABLE_POOL_WINDOW_H
#define KARAT_PORTABLE_POOL_WINDOW_H

#include "core/activation.h"

/* The part of a window that lies in the image: at least one tap. Sizes are in elements. */
typedef struct karat_pool_window {
    const void *x; /* its first tap. Those of a row touch */
    void *y;
    size_t rows;
    size_t columns;
    size_t channels;
    size_t row_stride;
    karat_stored_range range;
} karat_pool_window;

typedef void karat_pool_loop(const karat_pool_window *window);

karat_pool_loop karat_max_pool_s8;
karat_pool_loop karat_max_pool_u8;
karat_pool_loop karat_max_pool_s16;

/* A wrapping 32-bit sum of stored values, divided half away from zero. */
karat_pool_loop karat_avg_pool_s8;
karat_pool_loop karat_avg_pool_u8;
karat_pool_loop karat_avg_pool_s16;

KARAT_INLINE int32_t karat_divide_rounding(int32_t sum, size_t count) {
    const uint32_t size = sum < 0 ? 0 - (uint32_t)sum : (uint32_t)sum;
    const uint32_t quotient = (uint32_t)((size + count / 2) / count);
    return (int32_t)(sum < 0 ? 0 - quotient : quotient);
}

#endif
