/* The fixed-point bilinear resizes, which differ in how they blend one pixel. */
#include "backends/portable/resize/resize.h"
#include "core/element.h"
#include <karat/base.h>

enum { ONE = 1 << KARAT_BILINEAR_BITS };

/* The first input before an output, whether the next one counts, and that one's share. */
typedef struct bilinear_tap {
    size_t low;
    size_t next; /* 0 or 1 */
    int32_t share;
} bilinear_tap;

KARAT_INLINE bilinear_tap tap_at(const karat_bilinear_fixed_constants *resize, size_t axis,
                                 size_t output) {
    const int32_t last = (int32_t)(resize->sizes.input[axis] - 1) << KARAT_BILINEAR_BITS;
    const int32_t place =
        KARAT_CLAMP(resize->starts[axis] + (int32_t)output * resize->steps[axis], 0, last);
    const int32_t share = place & (ONE - 1);
    return (bilinear_tap){(size_t)place >> KARAT_BILINEAR_BITS, share != 0, share};
}

/* One pixel of y, and the four of x around it. Steps count elements. */
typedef struct bilinear_pixel {
    const void *x; /* above and to the left */
    void *y;
    size_t right_step;
    size_t down_step;
    int32_t right_share;
    int32_t down_share;
} bilinear_pixel;

typedef void blend_loop(const karat_bilinear_fixed_constants *resize, const bilinear_pixel *pixel);

KARAT_INLINE void blend_rows(blend_loop *blend, size_t element_bytes, const karat_resize_call *call,
                             size_t begin, size_t end) {
    const karat_bilinear_fixed_constants *const resize = call->constants;
    const karat_resize_sizes *const sizes = &resize->sizes;
    const size_t pixel_bytes = sizes->channels * element_bytes;
    bilinear_pixel pixel = {.y = karat_at(call->y, begin * sizes->output[1] * pixel_bytes)};
    for (size_t row = begin; row < end; row++) {
        const bilinear_tap down = tap_at(resize, 0, row % sizes->output[0]);
        const size_t line = row / sizes->output[0] * sizes->input[0] + down.low;
        const uint8_t *const x = (const uint8_t *)call->x + line * sizes->input[1] * pixel_bytes;
        pixel.down_step = down.next * sizes->input[1] * sizes->channels;
        pixel.down_share = down.share;
        for (size_t column = 0; column < sizes->output[1]; column++) {
            const bilinear_tap across = tap_at(resize, 1, column);
            pixel.x = x + across.low * pixel_bytes;
            pixel.right_step = across.next * sizes->channels;
            pixel.right_share = across.share;
            blend(resize, &pixel);
            pixel.y = karat_at(pixel.y, pixel_bytes);
        }
    }
}

/* The four weights add up to 2^20, so 32 bits hold the sum. */
KARAT_INLINE void blend_as(bool ties_away, size_t channels, const bilinear_pixel *pixel) {
    const int32_t both = pixel->right_share * pixel->down_share;
    const int32_t right = pixel->right_share * ONE - both;
    const int32_t down = pixel->down_share * ONE - both;
    const int32_t own = ONE * ONE - right - down - both;
    const size_t step = pixel->right_step;
    const int8_t *upper = pixel->x;
    const int8_t *lower = upper + pixel->down_step;
    int8_t *restrict y = pixel->y;
    const int8_t *const end = y + channels;
    do {
        const int32_t sum = upper[step] * right + lower[step] * both + *upper * own + *lower * down;
        upper++;
        lower++;
        *y++ = (int8_t)((sum - (ties_away && sum < 0) + (1 << 19)) >> 20);
    } while (y != end);
}

/* Out of line, the loop has every register to itself. */
KARAT_NOINLINE static void blend_s8(const karat_bilinear_fixed_constants *resize,
                                    const bilinear_pixel *pixel) {
    if (resize->ties_away) {
        blend_as(true, resize->sizes.channels, pixel);
    } else {
        blend_as(false, resize->sizes.channels, pixel);
    }
}

static void rows_s8(const void *context, size_t begin, size_t end, size_t thread) {
    (void)thread;
    blend_rows(blend_s8, 1, context, begin, end);
}

static int32_t blend_across(karat_dtype dtype, const bilinear_pixel *pixel, size_t left) {
    return karat_load_fixed(dtype, pixel->x, left) * (ONE - pixel->right_share) +
           karat_load_fixed(dtype, pixel->x, left + pixel->right_step) * pixel->right_share;
}

/* For uint8 and int16. */
static void blend_any(const karat_bilinear_fixed_constants *resize, const bilinear_pixel *pixel) {
    for (size_t c = 0; c < resize->sizes.channels; c++) {
        const int64_t upper = blend_across(resize->dtype, pixel, c);
        const int64_t lower = blend_across(resize->dtype, pixel, c + pixel->down_step);
        const int64_t sum = upper * ONE + (lower - upper) * pixel->down_share;
        const int64_t half = (1 << 19) - (sum < 0 && resize->ties_away);
        karat_store_fixed(resize->dtype, pixel->y, c, (int32_t)((sum + half) >> 20));
    }
}

static void rows_any(const void *context, size_t begin, size_t end, size_t thread) {
    (void)thread;
    const karat_resize_call *const call = context;
    const karat_bilinear_fixed_constants *const resize = call->constants;
    blend_rows(blend_any, karat_stored_bytes(resize->dtype), call, begin, end);
}

KARAT_RESIZE_KERNEL(karat_resize_bilinear_s8_portable, karat_bilinear_fixed_constants, rows_s8)
KARAT_RESIZE_KERNEL(karat_resize_bilinear_fixed_portable, karat_bilinear_fixed_constants, rows_any)
