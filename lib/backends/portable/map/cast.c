/* The kernels that store any integer dtype, one element at a time: cast, and a rescaling one. */
#include "backends/portable/map/fixed.h"
#include "backends/portable/map/integer.h"
#include "core/element.h"
#include "core/float_parts.h"

/* Towards zero and saturating, as Arm's instructions do; NaN gives 0. */
static int64_t truncated(float x, int64_t highest) {
    if (x > -0x1p31F && x < 0x1p31F) {
        return (int32_t)x;
    }
    if (highest == INT64_MAX && x > -0x1p63F && x < 0x1p63F) {
        const karat_float_parts parts = karat_float_split(x);
        const int64_t size = (int64_t)parts.significand << parts.exponent;
        return x < 0 ? -size : size;
    }
    return x > 0 ? highest : x < 0 ? -highest - 1 : 0;
}

static int64_t load_whole(const karat_cast_params *cast, const void *x, size_t i) {
    switch (cast->x_dtype) {
    case KARAT_FLOAT32:
        return cast->y_dtype == KARAT_BOOL
                   ? ((const float *)x)[i] != 0
                   : truncated(((const float *)x)[i],
                               cast->y_dtype == KARAT_INT64 ? INT64_MAX : INT32_MAX);
    case KARAT_INT32:
        return ((const int32_t *)x)[i];
    case KARAT_INT64:
        return ((const int64_t *)x)[i];
    default:
        return karat_load_fixed(cast->x_dtype, x, i);
    }
}

static void cast_to_whole(const void *params, const karat_strip *strip) {
    const karat_cast_params *const cast = params;
    const bool truth = cast->y_dtype == KARAT_BOOL;
    const size_t bytes = truth ? 1 : karat_stored_bytes(cast->y_dtype);
    for (size_t i = 0; i < strip->n; i++) {
        const int64_t whole = load_whole(cast, strip->in[0], i);
        karat_store_raw(bytes, strip->out, i, truth ? whole != 0 : (uint64_t)whole);
    }
}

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

KARAT_MAP_KERNEL(karat_cast_portable, cast_to_whole, karat_write_bits, KARAT_READS(karat_read_real))
KARAT_MAP_KERNEL(karat_requantize_portable, requantize, KARAT_ON_STORED)
