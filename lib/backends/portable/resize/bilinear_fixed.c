/* For uint8 and int16. */
#include "backends/portable/resize/bilinear_fixed.h"
#include "core/element.h"

static int32_t blend_across(karat_dtype dtype, const karat_bilinear_pixel *pixel, size_t left) {
    return karat_load_fixed(dtype, pixel->x, left) * (KARAT_BILINEAR_ONE - pixel->right_share) +
           karat_load_fixed(dtype, pixel->x, left + pixel->right_step) * pixel->right_share;
}

static void blend(const karat_bilinear_fixed_constants *resize, const karat_bilinear_pixel *pixel) {
    for (size_t c = 0; c < resize->sizes.channels; c++) {
        const int64_t upper = blend_across(resize->dtype, pixel, c);
        const int64_t lower = blend_across(resize->dtype, pixel, c + pixel->down_step);
        const int64_t sum = upper * KARAT_BILINEAR_ONE + (lower - upper) * pixel->down_share;
        const int64_t half = (1 << 19) - (sum < 0 && resize->ties_away);
        karat_store_fixed(resize->dtype, pixel->y, c, (int32_t)((sum + half) >> 20));
    }
}

static void rows(const void *context, size_t begin, size_t end, size_t thread) {
    (void)thread;
    const karat_resize_call *const call = context;
    const karat_bilinear_fixed_constants *const resize = call->constants;
    karat_bilinear_rows(blend, karat_stored_bytes(resize->dtype), call, begin, end);
}

void karat_resize_bilinear_fixed_portable(const void *constants, const void *const *inputs,
                                          void *const *outputs, void *scratch) {
    (void)scratch;
    karat_resize_rows(&((const karat_bilinear_fixed_constants *)constants)->sizes, rows,
                      (karat_resize_call){constants, inputs[0], outputs[0]});
}
