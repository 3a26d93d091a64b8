/* The walk of the fixed-point bilinear resizes, which differ in how they blend one pixel. */
#ifndef KARAT_PORTABLE_RESIZE_BILINEAR_FIXED_H
#define KARAT_PORTABLE_RESIZE_BILINEAR_FIXED_H

#include "backends/portable/resize/resize.h"
#include <karat/base.h>

enum { KARAT_BILINEAR_ONE = 1 << KARAT_BILINEAR_BITS };

/* The first input before an output, whether the next one counts, and that one's share. */
typedef struct karat_bilinear_tap {
    size_t low;
    size_t next; /* 0 or 1 */
    int32_t share;
} karat_bilinear_tap;

KARAT_INLINE karat_bilinear_tap karat_bilinear_tap_at(const karat_bilinear_fixed_constants *resize,
                                                      size_t axis, size_t output) {
    const int32_t last = (int32_t)(resize->sizes.input[axis] - 1) << KARAT_BILINEAR_BITS;
    const int32_t place =
        KARAT_CLAMP(resize->starts[axis] + (int32_t)output * resize->steps[axis], 0, last);
    const int32_t share = place & (KARAT_BILINEAR_ONE - 1);
    return (karat_bilinear_tap){(size_t)place >> KARAT_BILINEAR_BITS, share != 0, share};
}

/* One pixel of y, and the four of x around it. Steps count elements. */
typedef struct karat_bilinear_pixel {
    const void *x; /* above and to the left */
    void *y;
    size_t right_step;
    size_t down_step;
    int32_t right_share;
    int32_t down_share;
} karat_bilinear_pixel;

typedef void karat_bilinear_blend(const karat_bilinear_fixed_constants *resize,
                                  const karat_bilinear_pixel *pixel);

KARAT_INLINE void karat_bilinear_rows(karat_bilinear_blend *blend, size_t element_bytes,
                                      const karat_resize_call *call, size_t begin, size_t end) {
    const karat_bilinear_fixed_constants *const resize = call->constants;
    const karat_resize_sizes *const sizes = &resize->sizes;
    const size_t pixel_bytes = sizes->channels * element_bytes;
    karat_bilinear_pixel pixel = {.y = karat_at(call->y, begin * sizes->output[1] * pixel_bytes)};
    for (size_t row = begin; row < end; row++) {
        const karat_bilinear_tap down = karat_bilinear_tap_at(resize, 0, row % sizes->output[0]);
        const size_t line = row / sizes->output[0] * sizes->input[0] + down.low;
        const uint8_t *const x = (const uint8_t *)call->x + line * sizes->input[1] * pixel_bytes;
        pixel.down_step = down.next * sizes->input[1] * sizes->channels;
        pixel.down_share = down.share;
        for (size_t column = 0; column < sizes->output[1]; column++) {
            const karat_bilinear_tap across = karat_bilinear_tap_at(resize, 1, column);
            pixel.x = x + across.low * pixel_bytes;
            pixel.right_step = across.next * sizes->channels;
            pixel.right_share = across.share;
            blend(resize, &pixel);
            pixel.y = karat_at(pixel.y, pixel_bytes);
        }
    }
}

#endif
