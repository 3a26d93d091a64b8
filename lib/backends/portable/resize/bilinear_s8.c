#include "backends/portable/resize/bilinear_fixed.h"

/* The four weights add up to 2^20, so 32 bits hold the sum. */
static void blend(const karat_bilinear_fixed_constants *resize, const karat_bilinear_pixel *pixel) {
    const int8_t *const upper_left = pixel->x;
    const int8_t *const upper_right = upper_left + pixel->right_step;
    const int8_t *const lower_left = upper_left + pixel->down_step;
    const int8_t *const lower_right = lower_left + pixel->right_step;
    int8_t *restrict const y = pixel->y;
    const int32_t across = pixel->right_share;
    const int32_t down = pixel->down_share;
    const int32_t tie_mask = -(int32_t)resize->ties_away;
    const size_t channels = resize->sizes.channels;
    for (size_t c = 0; c < channels; c++) {
        const int32_t upper =
            upper_left[c] * KARAT_BILINEAR_ONE + (upper_right[c] - upper_left[c]) * across;
        const int32_t lower =
            lower_left[c] * KARAT_BILINEAR_ONE + (lower_right[c] - lower_left[c]) * across;
        const int32_t sum = upper * KARAT_BILINEAR_ONE + (lower - upper) * down;
        y[c] = (int8_t)((sum + (sum >> 31 & tie_mask) + (1 << 19)) >> 20);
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
