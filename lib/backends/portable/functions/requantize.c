#include "backends/portable/functions/fixed.h"
#include "core/element.h"

static void requantize(const void *params, const karat_strip *strip) {
    const karat_requantize_params *const how = params;
    const karat_fixed_output *const y = &how->y;
    const size_t bytes = karat_stored_bytes(how->y_dtype);
    for (size_t i = 0; i < strip->n; i++) {
        const int32_t stored = how->x_dtype == KARAT_INT32
                                   ? ((const int32_t *)strip->in[0])[i]
                                   : karat_load_fixed(how->x_dtype, strip->in[0], i);
        const int32_t x = (int32_t)((uint32_t)stored - (uint32_t)how->zero_point);
        const int64_t result =
            (int64_t)karat_scale(how->absolute ? KARAT_ABS(x) : x, y->by, y->rule) + y->zero_point;
        karat_store_raw(
            bytes, strip->out, i,
            (uint64_t)KARAT_CLAMP(result, (int64_t)y->range.low, (int64_t)y->range.high));
    }
}

KARAT_MAP_KERNEL(karat_requantize_portable, requantize, KARAT_ON_STORED)
