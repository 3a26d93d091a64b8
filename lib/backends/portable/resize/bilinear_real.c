#include "backends/portable/resize/resize.h"
#include <karat/base.h>

/* The two inputs around an output, and the share of the second. */
typedef struct neighbours {
    size_t low;
    size_t high;
    float share;
} neighbours;

KARAT_INLINE neighbours neighbours_of(const karat_bilinear_real_constants *resize, size_t axis,
                                      size_t output) {
    const float place = ((float)output + resize->offset) * resize->steps[axis] - resize->offset;
    const int32_t last = (int32_t)resize->sizes.input[axis] - 1;
    const int32_t low = KARAT_MIN((int32_t)place, last); /* the place is above -1 */
    const int32_t high = KARAT_MIN(low + (place > (float)low), last);
    return (neighbours){(size_t)low, (size_t)high, place - (float)low};
}

static void bilinear_rows(const void *context, size_t begin, size_t end, size_t thread) {
    (void)thread;
    const karat_resize_call *const call = context;
    const karat_bilinear_real_constants *const resize = call->constants;
    const karat_resize_sizes sizes = resize->sizes;
    const size_t stride = sizes.input[1] * sizes.channels;
    float *restrict y = (float *)call->y + begin * sizes.output[1] * sizes.channels;
    for (size_t row = begin; row < end; row++) {
        const neighbours down = neighbours_of(resize, 0, row % sizes.output[0]);
        const float *const image =
            (const float *)call->x + row / sizes.output[0] * sizes.input[0] * stride;
        const float *const upper = image + down.low * stride;
        const float *const lower = image + down.high * stride;
        const float up = 1 - down.share;
        for (size_t column = 0; column < sizes.output[1]; column++, y += sizes.channels) {
            const neighbours across = neighbours_of(resize, 1, column);
            const size_t left = across.low * sizes.channels;
            const size_t right = across.high * sizes.channels;
            const float back = 1 - across.share;
            for (size_t c = 0; c < sizes.channels; c++) {
                y[c] = upper[left + c] * up * back + lower[left + c] * down.share * back +
                       upper[right + c] * up * across.share +
                       lower[right + c] * down.share * across.share;
            }
        }
    }
}

KARAT_RESIZE_KERNEL(karat_resize_bilinear_f32_portable, karat_bilinear_real_constants,
                    bilinear_rows)
KARAT_THROUGH_FLOAT_KERNEL(karat_resize_bilinear_real_portable, karat_resize_bilinear_f32_portable)
