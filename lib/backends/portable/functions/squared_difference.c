#include "backends/portable/functions/fixed.h"
#include "core/element.h"

KARAT_INLINE void square_as(karat_dtype dtype, karat_fixed_binary_params params,
                            karat_strip strip) {
    const int32_t lift = 1 << params.left_shift;
    for (size_t i = 0; i < strip.n; i++) {
        const int32_t a = karat_load_fixed(dtype, strip.in[0], i) - params.a.zero_point;
        const int32_t b = karat_load_fixed(dtype, strip.in[1], i) - params.b.zero_point;
        const uint32_t gap = (uint32_t)(karat_scale(a * lift, params.a.by, params.y.rule) -
                                        karat_scale(b * lift, params.b.by, params.y.rule));
        karat_store_fixed(dtype, strip.out, i, karat_fixed_finish(&params.y, (int32_t)(gap * gap)));
    }
}

static void square_s8(const void *params, const karat_strip *strip) {
    square_as(KARAT_INT8, *(const karat_fixed_binary_params *)params, *strip);
}

static void square_s16(const void *params, const karat_strip *strip) {
    square_as(KARAT_INT16, *(const karat_fixed_binary_params *)params, *strip);
}

KARAT_MAP_KERNEL(karat_squared_difference_s8_portable, square_s8, KARAT_ON_STORED)
KARAT_MAP_KERNEL(karat_squared_difference_s16_portable, square_s16, KARAT_ON_S16)
