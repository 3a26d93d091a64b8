#include "backends/portable/functions/fixed.h"
#include "core/element.h"

KARAT_INLINE void prelu_as(karat_dtype dtype, karat_fixed_binary_params params, karat_strip strip) {
    for (size_t i = 0; i < strip.n; i++) {
        const int32_t x = karat_load_fixed(dtype, strip.in[0], i) - params.a.zero_point;
        int32_t scaled = 0;
        if (x >= 0) {
            scaled = karat_scale(x, params.y.by, params.y.rule);
        } else {
            const int32_t alpha = karat_load_fixed(dtype, strip.in[1], i) - params.b.zero_point;
            scaled =
                karat_scale((int32_t)((uint32_t)x * (uint32_t)alpha), params.b.by, params.y.rule);
        }
        karat_store_fixed(dtype, strip.out, i, karat_fixed_place(&params.y, scaled));
    }
}

static void prelu_s8(const void *params, const karat_strip *strip) {
    prelu_as(KARAT_INT8, *(const karat_fixed_binary_params *)params, *strip);
}

static void prelu_s16(const void *params, const karat_strip *strip) {
    prelu_as(KARAT_INT16, *(const karat_fixed_binary_params *)params, *strip);
}

KARAT_MAP_KERNEL(karat_prelu_s8_portable, prelu_s8, KARAT_ON_STORED)
KARAT_MAP_KERNEL(karat_prelu_s16_portable, prelu_s16, KARAT_ON_S16)
