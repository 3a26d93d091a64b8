#include "backends/portable/map/select.h"

#include "backends/portable/fill.h"
#include "core/element.h"

KARAT_INLINE bool is_true(karat_mask_kind kind, const void *mask, size_t i) {
    switch (kind) {
    case KARAT_MASK_BYTES:
        return ((const uint8_t *)mask)[i] != 0;
    case KARAT_MASK_BITS:
        return karat_load_bit(mask, i);
    default:
        return ((const karat_raw32 *)mask)[i] - 1 < 0x7F800000U;
    }
}

/* Blends, as a mask is often too random for a branch. */
KARAT_INLINE void pick(karat_mask_kind kind, size_t bytes, const karat_strip *strip, size_t i,
                       uint64_t otherwise) {
    const uint64_t taken = 0 - (uint64_t)is_true(kind, strip->in[0], i);
    const uint64_t a = karat_load_raw(bytes, strip->in[1], (ptrdiff_t)i);
    karat_store_raw(bytes, strip->out, i, otherwise ^ ((a ^ otherwise) & taken));
}

KARAT_INLINE void select_as(karat_mask_kind kind, size_t bytes, karat_select_params params,
                            karat_strip strip) {
    for (size_t i = 0; params.has_b && i < strip.n; i++) {
        pick(kind, bytes, &strip, i, karat_load_raw(bytes, strip.in[2], (ptrdiff_t)i));
    }
    for (size_t i = 0; !params.has_b && i < strip.n; i++) {
        pick(kind, bytes, &strip, i, (uint64_t)params.constant);
    }
}

KARAT_INLINE void select_sized(size_t bytes, const karat_select_params *params,
                               const karat_strip *strip) {
    if (params->mask == KARAT_MASK_BITS) {
        select_as(KARAT_MASK_BITS, bytes, *params, *strip);
    } else if (params->mask == KARAT_MASK_FLOATS && bytes == 4) {
        select_as(KARAT_MASK_FLOATS, bytes, *params, *strip);
    } else {
        select_as(KARAT_MASK_BYTES, bytes, *params, *strip);
    }
}

void karat_select(const void *params, const karat_strip *strip) {
    switch (((const karat_select_params *)params)->bytes) {
    case 1:
        select_sized(1, params, strip);
        break;
    case 2:
        select_sized(2, params, strip);
        break;
    case 4:
        select_sized(4, params, strip);
        break;
    default:
        select_sized(8, params, strip);
    }
}

/* Floats are compared by their bits: above 0 and up to infinity's. */
KARAT_INLINE void mark_within(size_t bytes, const void *data, size_t first, uint32_t infinity,
                              uint8_t *truths, size_t n) {
    for (size_t i = 0; i < n; i++) {
        truths[i] = (uint32_t)karat_load_raw(bytes, data, (ptrdiff_t)(first + i)) - 1 < infinity;
    }
}

KARAT_INLINE void mark_above(karat_dtype dtype, const void *data, size_t first, int32_t zero_point,
                             uint8_t *truths, size_t n) {
    for (size_t i = 0; i < n; i++) {
        truths[i] = dtype == KARAT_INT64   ? ((const int64_t *)data)[first + i] > zero_point
                    : dtype == KARAT_INT32 ? ((const int32_t *)data)[first + i] > zero_point
                                           : karat_load_fixed(dtype, data, first + i) > zero_point;
    }
}

static void mark_positive(karat_dtype dtype, const void *data, size_t first, int32_t zero_point,
                          uint8_t *truths, size_t n) {
    switch (dtype) {
    case KARAT_FLOAT32:
        mark_within(4, data, first, 0x7F800000U, truths, n);
        break;
    case KARAT_FLOAT16:
    case KARAT_BFLOAT16:
        mark_within(2, data, first, dtype == KARAT_FLOAT16 ? 0x7C00U : 0x7F80U, truths, n);
        break;
    case KARAT_INT8:
        mark_above(KARAT_INT8, data, first, zero_point, truths, n);
        break;
    case KARAT_UINT8:
        mark_above(KARAT_UINT8, data, first, zero_point, truths, n);
        break;
    case KARAT_INT16:
        mark_above(KARAT_INT16, data, first, zero_point, truths, n);
        break;
    case KARAT_INT32:
        mark_above(KARAT_INT32, data, first, zero_point, truths, n);
        break;
    default:
        mark_above(KARAT_INT64, data, first, zero_point, truths, n);
    }
}

void karat_read_positive(const karat_codec *codec, const void *data, size_t first, void *to,
                         size_t n) {
    for (size_t done = 0; done < n;) {
        karat_affine affine;
        const size_t run = karat_channel_run(codec, first + done, n - done, &affine);
        mark_positive(codec->dtype, data, first + done, affine.zero_point, (uint8_t *)to + done,
                      run);
        done += run;
    }
}

void karat_read_otherwise(const karat_codec *codec, const void *data, size_t first, void *to,
                          size_t n) {
    if (codec->dtype == KARAT_BIT) {
        karat_read_bits(codec, data, first, to, n);
        return;
    }
    const size_t bytes = karat_stored_bytes(codec->dtype);
    for (size_t done = 0; done < n;) {
        karat_affine affine;
        const size_t run = karat_channel_run(codec, first + done, n - done, &affine);
        karat_fill_raw((uint8_t *)to + done * bytes, bytes, (uint64_t)affine.zero_point, run);
        done += run;
    }
}

KARAT_MAP_KERNEL(karat_select_portable, KARAT_MAP_VECTOR_OR(select, karat_select), KARAT_ON_SELECT)
