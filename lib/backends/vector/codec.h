/* Vector loops between stored elements and the types that ops work in. */
#ifndef KARAT_VECTOR_CODEC_H
#define KARAT_VECTOR_CODEC_H

#include "backends/portable/map/ports.h"
#include "backends/vector/estimate.h"

typedef struct coding {
    karat_dtype dtype;
    karat_affine affine;
} coding;

KARAT_INLINE vf32 decode_lanes(karat_dtype dtype, karat_affine affine, const void *x, size_t i) {
    if (dtype == KARAT_FLOAT16) {
        return vf32_load_float16((const uint16_t *)x + i);
    }
    if (dtype == KARAT_BFLOAT16) {
        return (vf32)((vu32)vs32_load_fixed(KARAT_INT16, x, i) << 16);
    }
    return __builtin_convertvector(vs32_load_fixed(dtype, x, i) - affine.zero_point, vf32) *
           affine.scale;
}

KARAT_INLINE void decode_as(karat_dtype dtype, karat_affine affine, karat_strip strip) {
    for (size_t i = 0; i + GROUP <= strip.n; i += GROUP) {
        UNROLLED for (size_t k = 0; k < GROUP; k += LANES) {
            vf32_store((float *)strip.out + i + k, decode_lanes(dtype, affine, strip.in[0], i + k));
        }
    }
}

static void decode_groups(const void *params, const karat_strip *strip) {
    const coding *const how = params;
    switch (how->dtype) {
    case KARAT_FLOAT16:
        decode_as(KARAT_FLOAT16, how->affine, *strip);
        break;
    case KARAT_BFLOAT16:
        decode_as(KARAT_BFLOAT16, how->affine, *strip);
        break;
    case KARAT_INT8:
        decode_as(KARAT_INT8, how->affine, *strip);
        break;
    case KARAT_UINT8:
        decode_as(KARAT_UINT8, how->affine, *strip);
        break;
    default:
        decode_as(KARAT_INT16, how->affine, *strip);
    }
}

static void decode(karat_dtype dtype, karat_affine affine, const void *stored, float *real,
                   size_t n) {
    run_in_groups(decode_groups, &(coding){dtype, affine}, &(karat_strip){{stored}, real, n, 0},
                  (strip_widths){{stored_bits(dtype)}, 32});
}

/* Sign-extended, so that packing does not saturate it. */
KARAT_INLINE vs32 to_bfloat16(vf32 x) {
    const vu32 bits = (vu32)x;
    const vs32 is_nan = (vs32)(bits & 0x7FFFFFFFU) > 0x7F800000;
    return vs32_select(is_nan, (vs32)(bits | 0x400000U),
                       (vs32)(bits + 0x7FFFU + (bits >> 16 & 1))) >>
           16;
}

KARAT_INLINE vs32 quantize_lanes(karat_affine affine, vf32 real) {
    const vf32 steps = vf32_clamp(real / affine.scale, vf32_splat(-0x1p17F), vf32_splat(0x1p17F));
    const vs32 half = ((vs32)steps & INT32_MIN) | (int32_t)karat_float_bits(KARAT_JUST_BELOW_HALF);
    return (vs32_truncate(steps + (vf32)half) & (steps < KARAT_INFINITY)) + affine.zero_point;
}

KARAT_INLINE void encode_group(karat_dtype dtype, karat_affine affine, const float *x, void *y) {
    if (dtype == KARAT_FLOAT16) {
        UNROLLED for (size_t i = 0; i < GROUP; i += 2 * LANES) {
            vu8_store((uint16_t *)y + i,
                      vu8_pack_float16(vf32_load(x + i), vf32_load(x + i + LANES)));
        }
        return;
    }
    vs32x4 stored;
    UNROLLED for (size_t k = 0; k < 4; k++) {
        const vf32 real = vf32_load(x + k * LANES);
        stored.part[k] = dtype == KARAT_BFLOAT16 ? to_bfloat16(real) : quantize_lanes(affine, real);
    }
    vs32x4_store(dtype == KARAT_BFLOAT16 ? KARAT_INT16 : dtype, y, stored);
}

KARAT_INLINE void encode_as(karat_dtype dtype, karat_affine affine, karat_strip strip) {
    for (size_t i = 0; i + GROUP <= strip.n; i += GROUP) {
        encode_group(dtype, affine, (const float *)strip.in[0] + i,
                     (uint8_t *)strip.out + i * karat_stored_bytes(dtype));
    }
}

KARAT_NOINLINE static void encode_bytes_exactly(const coding *how, const float *x, uint8_t *y) {
    encode_group(how->dtype == KARAT_INT8 ? KARAT_INT8 : KARAT_UINT8, how->affine, x, y);
}

/*
 * Multiplies by the reciprocal. Short of saturation an estimate is at most about 2^24, so the
 * reciprocal, the quotient, the sum and the truncation are each about one unit off at most. A
 * reciprocal that overflows is made NaN, so that no estimate is used.
 */
KARAT_INLINE void encode_bytes(karat_dtype dtype, const coding *how, karat_strip strip) {
    enum { MARGIN = 6 };
    const float reciprocal = ESTIMATE_UNIT / how->affine.scale;
    const vf32 factor = vf32_splat(reciprocal < KARAT_INFINITY ? reciprocal : KARAT_NAN);
    const vf32 offset = vf32_splat((float)estimate_offset(how->affine.zero_point, MARGIN));
    const float *const x = strip.in[0];
    uint8_t *const y = strip.out;
    for (size_t i = 0; i + GROUP <= strip.n; i += GROUP) {
        vs32x4 estimates;
        UNROLLED for (size_t k = 0; k < 4; k++) {
            estimates.part[k] =
                vs32_truncate(vf32_fma(vf32_load(x + i + k * LANES), factor, offset));
        }
        vu8_store(y + i, vu8_pack(dtype, round_estimates(estimates)));
        if (near_a_tie(estimates, MARGIN)) {
            encode_bytes_exactly(how, x + i, y + i);
        }
    }
}

static void encode_groups(const void *params, const karat_strip *strip) {
    const coding *const how = params;
    switch (how->dtype) {
    case KARAT_FLOAT16:
        encode_as(KARAT_FLOAT16, how->affine, *strip);
        break;
    case KARAT_BFLOAT16:
        encode_as(KARAT_BFLOAT16, how->affine, *strip);
        break;
    case KARAT_INT8:
        encode_bytes(KARAT_INT8, how, *strip);
        break;
    case KARAT_UINT8:
        encode_bytes(KARAT_UINT8, how, *strip);
        break;
    default:
        encode_as(KARAT_INT16, how->affine, *strip);
    }
}

static void encode(karat_dtype dtype, karat_affine affine, const float *real, void *stored,
                   size_t n) {
    run_in_groups(encode_groups, &(coding){dtype, affine}, &(karat_strip){{real}, stored, n, 0},
                  (strip_widths){{32}, stored_bits(dtype)});
}

static void read_s16(const karat_codec *codec, const void *data, size_t first, void *to, size_t n) {
    const karat_dtype dtype = codec->dtype;
    size_t i = 0;
    for (; i + 2 * LANES <= n; i += 2 * LANES) {
        vu8_store((int16_t *)to + i, (vu8)vs16_widen(dtype, (const uint8_t *)data + first + i));
    }
    karat_read_s16(codec, data, first + i, (int16_t *)to + i, n - i);
}

static void write_s16(const karat_codec *codec, const void *from, void *data, size_t first,
                      size_t n) {
    typedef uint8_t half_vector __attribute__((vector_size(VECTOR_BYTES / 2)));
    size_t i = 0;
    for (; i + 2 * LANES <= n; i += 2 * LANES) {
        const half_vector bytes =
            __builtin_convertvector((vu16)vu8_load((const int16_t *)from + i), half_vector);
        __builtin_memcpy((uint8_t *)data + first + i, &bytes, sizeof bytes);
    }
    karat_write_s16(codec, (const int16_t *)from + i, data, first + i, n - i);
}

KARAT_INLINE vs32 is_positive(karat_dtype dtype, int32_t zero_point, const void *x, size_t i) {
    switch (dtype) {
    case KARAT_FLOAT32:
        return vf32_load((const float *)x + i) > 0;
    case KARAT_FLOAT16:
    case KARAT_BFLOAT16:
        return decode_lanes(dtype, (karat_affine){0}, x, i) > 0;
    case KARAT_INT32:
        return vs32_load((const int32_t *)x + i) > zero_point;
    default:
        return vs32_load_fixed(dtype, x, i) > zero_point;
    }
}

KARAT_INLINE void mark_positive(karat_dtype dtype, int32_t zero_point, karat_strip strip,
                                size_t first) {
    for (size_t i = 0; i < strip.n; i += GROUP) {
        vs32x4 truths;
        UNROLLED for (size_t k = 0; k < 4; k++) {
            truths.part[k] = is_positive(dtype, zero_point, strip.in[0], first + i + k * LANES);
        }
        vs32x4_store(KARAT_INT8, (uint8_t *)strip.out + i, truths);
    }
}

static void read_positive(const karat_codec *codec, const void *data, size_t first, void *to,
                          size_t n) {
    const bool simple = codec->channels == 1 && codec->dtype != KARAT_INT64;
    const karat_strip whole = {{data}, to, simple ? n / GROUP * GROUP : 0, 0};
    karat_affine affine;
    karat_channel_run(codec, first, n, &affine);
    if (codec->dtype == KARAT_FLOAT32) {
        mark_positive(KARAT_FLOAT32, 0, whole, first);
    } else if (codec->dtype == KARAT_INT32) {
        mark_positive(KARAT_INT32, affine.zero_point, whole, first);
    } else if (codec->dtype == KARAT_INT8) {
        mark_positive(KARAT_INT8, affine.zero_point, whole, first);
    } else {
        mark_positive(codec->dtype, affine.zero_point, whole, first);
    }
    karat_read_positive(codec, data, first + whole.n, (uint8_t *)to + whole.n, n - whole.n);
}

#endif
