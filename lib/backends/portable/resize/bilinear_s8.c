#include "backends/portable/resize/bilinear_fixed.h"

/* The four weights add up to 2^20, so 32 bits hold the sum. */
KARAT_INLINE void blend_as(bool ties_away, size_t channels, const karat_bilinear_pixel *pixel) {
    const int32_t both = pixel->right_share * pixel->down_share;
    const int32_t right = pixel->right_share * KARAT_BILINEAR_ONE - both;
    const int32_t down = pixel->down_share * KARAT_BILINEAR_ONE - both;
    const int32_t own = KARAT_BILINEAR_ONE * KARAT_BILINEAR_ONE - right - down - both;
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
KARAT_NOINLINE static void blend(const karat_bilinear_fixed_constants *resize,
                                 const karat_bilinear_pixel *pixel) {
    if (resize->ties_away) {
        blend_as(true, resize->sizes.channels, pixel);
    } else {
        blend_as(false, resize->sizes.channels, pixel);
    }
}

static void rows(const void *context, size_t begin, size_t end, size_t thread) {
    (void)thread;
    karat_bilinear_rows(blend, 1, context, begin, end);
}

void karat_resize_bilinear_s8_portable(const void *constants, const void *const *inputs,
                                       void *const *outputs, void *scratch) {
    (void)scratch;
    karat_resize_rows(&((const karat_bilinear_fixed_constants *)constants)->sizes, rows,
                      (karat_resize_call){constants, inputs[0], outputs[0]});
}
