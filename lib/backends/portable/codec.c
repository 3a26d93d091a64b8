#include "backends/portable/codec.h"

#include "backends/portable/map/ports.h"
#include "backends/portable/map/quantize.h"
#include "backends/vector/loops.h"
#include "core/check.h"
#include <karat/base.h>

/* Shorter runs of one channel do not repay a call to a vector kernel. */
enum { SHORTEST_VECTOR_RUN = 24 };

/* Follows the channel of elements first, first + step, ... without dividing for each. */
typedef struct channel_walk {
    size_t channel;
    ptrdiff_t left; /* the elements after this one that share its channel */
    size_t channel_step;
    ptrdiff_t within_step;
} channel_walk;

static channel_walk walk_from(const karat_codec *codec, size_t first, size_t step) {
    const size_t stride = codec->channel_stride;
    return (channel_walk){first / stride % codec->channels,
                          (ptrdiff_t)(stride - 1 - first % stride), step / stride % codec->channels,
                          (ptrdiff_t)(step % stride)};
}

KARAT_INLINE karat_affine affine_of(const karat_codec *codec, size_t channel) {
    return (karat_affine){karat_channel_scale(&codec->quantization, channel),
                          karat_channel_zero_point(&codec->quantization, channel)};
}

KARAT_INLINE karat_affine next_affine(const karat_codec *codec, channel_walk *walk) {
    const karat_affine affine = affine_of(codec, walk->channel);
    walk->channel += walk->channel_step;
    walk->left -= walk->within_step;
    if (walk->left < 0) {
        walk->left += (ptrdiff_t)codec->channel_stride;
        walk->channel++;
    }
    if (walk->channel >= codec->channels) {
        walk->channel -= codec->channels;
    }
    return affine;
}

/* The difference may need 65 bits. */
static float difference_as_float(int64_t stored, int32_t zero_point) {
    int64_t difference = 0;
    if (!__builtin_sub_overflow(stored, zero_point, &difference)) {
        return difference == (int32_t)difference ? (float)(int32_t)difference : (float)difference;
    }
    return stored < 0 ? -0x1p63F : 0x1p63F;
}

KARAT_INLINE float decode_one(karat_dtype dtype, karat_affine affine, const void *data, size_t i) {
    switch (dtype) {
    case KARAT_FLOAT32:
        return ((const float *)data)[i];
    case KARAT_FLOAT16:
        return karat_from_float16(((const uint16_t *)data)[i]);
    case KARAT_BFLOAT16:
        return karat_float_from_bits((uint32_t)((const uint16_t *)data)[i] << 16);
    case KARAT_INT32:
        return difference_as_float(((const int32_t *)data)[i], affine.zero_point) * affine.scale;
    case KARAT_INT64:
        return difference_as_float(((const int64_t *)data)[i], affine.zero_point) * affine.scale;
    case KARAT_BOOL:
        return ((const uint8_t *)data)[i] != 0 ? 1.0F : 0.0F;
    case KARAT_BIT:
        return karat_load_bit(data, i) ? 1.0F : 0.0F;
    default:
        return (float)(karat_load_weight(dtype, data, i) - affine.zero_point) * affine.scale;
    }
}

KARAT_INLINE bool takes_a_scale(karat_dtype dtype) {
    return (dtype >= KARAT_INT8 && dtype <= KARAT_INT64) || dtype == KARAT_INT4;
}

KARAT_INLINE void decode_as(karat_dtype dtype, const karat_codec *codec, const void *data,
                            size_t first, size_t step, float *real, size_t n) {
    if (takes_a_scale(dtype) && codec->channels > 1) {
        channel_walk walk = walk_from(codec, first, step);
        for (size_t i = 0; i < n; i++) {
            real[i] = decode_one(dtype, next_affine(codec, &walk), data, first + i * step);
        }
        return;
    }
    const karat_affine affine = affine_of(codec, 0);
    for (size_t i = 0; i < n; i++) {
        real[i] = decode_one(dtype, affine, data, first + i * step);
    }
}

/* Works on the bits, as libgcc's conversion to 64 bits would link double arithmetic. */
static int64_t round_to_s64(float x, int32_t zero_point) {
    if (!(__builtin_fabsf(x) >= 0x1p30F)) {
        return (int64_t)karat_round_to_s32(x) + zero_point;
    }
    const uint32_t bits = karat_float_bits(x);
    const uint32_t shift = (bits >> 23 & 0xFFU) - 150;
    const uint64_t size =
        shift > 40 ? UINT64_MAX : (uint64_t)((bits & 0x7FFFFFU) | 0x800000U) << shift;
    int64_t sum = 0;
    if (x < 0) {
        return __builtin_sub_overflow(zero_point, size, &sum) ? INT64_MIN : sum;
    }
    return __builtin_add_overflow(zero_point, size, &sum) ? INT64_MAX : sum;
}

KARAT_INLINE void encode_one(karat_dtype dtype, karat_affine affine, float real, void *data,
                             size_t i) {
    switch (dtype) {
    case KARAT_FLOAT32:
        ((float *)data)[i] = real;
        break;
    case KARAT_FLOAT16:
        ((uint16_t *)data)[i] = karat_to_float16(real);
        break;
    case KARAT_BFLOAT16:
        ((uint16_t *)data)[i] = karat_to_bfloat16(real);
        break;
    case KARAT_INT32:
        ((int32_t *)data)[i] = (int32_t)KARAT_CLAMP(
            round_to_s64(real / affine.scale, affine.zero_point), INT32_MIN, INT32_MAX);
        break;
    case KARAT_INT64:
        ((int64_t *)data)[i] = round_to_s64(real / affine.scale, affine.zero_point);
        break;
    case KARAT_BOOL:
        ((uint8_t *)data)[i] = real != 0;
        break;
    default:
        karat_store_fixed(dtype, data, i, karat_quantize_fixed(dtype, affine, real));
    }
}

KARAT_INLINE void encode_as(karat_dtype dtype, const karat_codec *codec, const float *real,
                            void *data, size_t first, size_t n) {
    if (takes_a_scale(dtype) && codec->channels > 1) {
        channel_walk walk = walk_from(codec, first, 1);
        for (size_t i = 0; i < n; i++) {
            encode_one(dtype, next_affine(codec, &walk), real[i], data, first + i);
        }
        return;
    }
    const karat_affine affine = affine_of(codec, 0);
    for (size_t i = 0; i < n; i++) {
        encode_one(dtype, affine, real[i], data, first + i);
    }
}

static bool takes_vectors(const karat_codec *codec, size_t n) {
    const bool long_runs = codec->channels == 1 || codec->channel_stride >= SHORTEST_VECTOR_RUN;
    const bool narrow = codec->dtype >= KARAT_FLOAT16 && codec->dtype <= KARAT_INT16;
    return narrow && long_runs && n >= SHORTEST_VECTOR_RUN &&
           karat_vector_loops_for(codec->isa) != NULL;
}

size_t karat_channel_run(const karat_codec *codec, size_t first, size_t n, karat_affine *affine) {
    if (codec->channels == 1) {
        *affine = affine_of(codec, 0);
        return n;
    }
    *affine = affine_of(codec, first / codec->channel_stride % codec->channels);
    return KARAT_MIN(n, codec->channel_stride - first % codec->channel_stride);
}

static void decode_runs(const karat_codec *codec, const uint8_t *data, size_t first, float *real,
                        size_t n) {
    const size_t bytes = karat_stored_bytes(codec->dtype);
    for (size_t done = 0; done < n;) {
        karat_affine affine;
        const size_t run = karat_channel_run(codec, first + done, n - done, &affine);
        karat_vector_loops_for(codec->isa)
            ->decode(codec->dtype, affine, data + (first + done) * bytes, real + done, run);
        done += run;
    }
}

static void encode_runs(const karat_codec *codec, const float *real, uint8_t *data, size_t first,
                        size_t n) {
    const size_t bytes = karat_stored_bytes(codec->dtype);
    for (size_t done = 0; done < n;) {
        karat_affine affine;
        const size_t run = karat_channel_run(codec, first + done, n - done, &affine);
        karat_vector_loops_for(codec->isa)
            ->encode(codec->dtype, affine, real + done, data + (first + done) * bytes, run);
        done += run;
    }
}

void karat_decode(const karat_codec *codec, const void *data, size_t first, size_t step,
                  float *real, size_t n) {
    if (n == 0 || (step == 1 && takes_vectors(codec, n))) {
        decode_runs(codec, data, first, real, n);
        return;
    }
    switch (codec->dtype) {
    case KARAT_FLOAT32:
        decode_as(KARAT_FLOAT32, codec, data, first, step, real, n);
        break;
    case KARAT_FLOAT16:
        decode_as(KARAT_FLOAT16, codec, data, first, step, real, n);
        break;
    case KARAT_BFLOAT16:
        decode_as(KARAT_BFLOAT16, codec, data, first, step, real, n);
        break;
    case KARAT_INT8:
        decode_as(KARAT_INT8, codec, data, first, step, real, n);
        break;
    case KARAT_UINT8:
        decode_as(KARAT_UINT8, codec, data, first, step, real, n);
        break;
    case KARAT_INT16:
        decode_as(KARAT_INT16, codec, data, first, step, real, n);
        break;
    case KARAT_INT32:
        decode_as(KARAT_INT32, codec, data, first, step, real, n);
        break;
    case KARAT_INT64:
        decode_as(KARAT_INT64, codec, data, first, step, real, n);
        break;
    case KARAT_INT4:
        decode_as(KARAT_INT4, codec, data, first, step, real, n);
        break;
    case KARAT_BOOL:
        decode_as(KARAT_BOOL, codec, data, first, step, real, n);
        break;
    default:
        decode_as(KARAT_BIT, codec, data, first, step, real, n);
    }
}

void karat_encode(const karat_codec *codec, const float *real, void *data, size_t first, size_t n) {
    if (n == 0 || takes_vectors(codec, n)) {
        encode_runs(codec, real, data, first, n);
        return;
    }
    switch (codec->dtype) {
    case KARAT_FLOAT32:
        encode_as(KARAT_FLOAT32, codec, real, data, first, n);
        break;
    case KARAT_FLOAT16:
        encode_as(KARAT_FLOAT16, codec, real, data, first, n);
        break;
    case KARAT_BFLOAT16:
        encode_as(KARAT_BFLOAT16, codec, real, data, first, n);
        break;
    case KARAT_INT8:
        encode_as(KARAT_INT8, codec, real, data, first, n);
        break;
    case KARAT_UINT8:
        encode_as(KARAT_UINT8, codec, real, data, first, n);
        break;
    case KARAT_INT16:
        encode_as(KARAT_INT16, codec, real, data, first, n);
        break;
    case KARAT_INT32:
        encode_as(KARAT_INT32, codec, real, data, first, n);
        break;
    case KARAT_INT64:
        encode_as(KARAT_INT64, codec, real, data, first, n);
        break;
    case KARAT_BOOL:
        encode_as(KARAT_BOOL, codec, real, data, first, n);
        break;
    default:
        for (size_t i = 0; i < n; i++) {
            karat_store_bit(data, first + i, codec->count, real[i] != 0);
        }
    }
}

void karat_read_real(const karat_codec *codec, const void *data, size_t first, void *to, size_t n) {
    karat_decode(codec, data, first, 1, to, n);
}

void karat_write_real(const karat_codec *codec, const void *from, void *data, size_t first,
                      size_t n) {
    karat_encode(codec, from, data, first, n);
}
