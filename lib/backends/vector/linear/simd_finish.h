/* The requantize rules on vectors of sums. */
#ifndef KARAT_VECTOR_LINEAR_SIMD_FINISH_H
#define KARAT_VECTOR_LINEAR_SIMD_FINISH_H

#include "backends/vector/linear/simd_types.h"

enum { FINISH_PIXELS = 4 };

/*
 * With n = -shift above 0, both integer rules are (sum * m + nudge) >> (31 + n). The nudge is
 * 2^(30 + n), plus, under double rounding, 2^30 for a sum from 0 up and -2^30 for a negative one.
 */
typedef struct vector_scale {
    vs32 factors;
    vs32 lifts; /* the positive shifts */
    vs32 drops; /* n */
    vs64 nudges[2];
    vs64 sign_bits[2]; /* 2^31 where a sum's sign changes the nudge */
} vector_scale;

KARAT_INLINE vector_scale scale_of_vector(const karat_finish *finish, karat_scaling scaling,
                                          size_t channel) {
    vector_scale scale = {0};
    if (scaling != KARAT_SCALING_DONE) {
        scale.factors = vs32_load((const int32_t *)finish->factors + channel);
    }
    if (scaling > KARAT_SCALING_ANY_SHIFT) {
        return scale;
    }
    const vs32 shifts = vs32_load(finish->shifts + channel);
    const bool any_shift = scaling == KARAT_SCALING_ANY_SHIFT;
    scale.lifts = vs32_max(shifts, (vs32){0});
    scale.drops = any_shift ? scale.lifts - shifts : -shifts;
    const vs32 twice = vs32_splat(finish->rounds_twice ? 1 << 30 : 0);
    const vs32 first_nudges = any_shift ? twice & (shifts < 0) : twice;
    UNROLLED for (int half = 0; half < 2; half++) {
        const vs64 first = widen_half(first_nudges, half);
        scale.nudges[half] = (((vs64){0} + (1 << 30)) << widen_half(scale.drops, half)) + first;
        scale.sign_bits[half] = first + first;
    }
    return scale;
}

KARAT_INLINE vs32 lift_saturating(vs32 sums, vs32 lifts) {
    const vs32 lifted = (vs32)((vu32)sums << (vu32)lifts);
    return vs32_select(lifted >> lifts == sums, lifted, (sums >> 31) ^ INT32_MAX);
}

KARAT_INLINE vs32 scale_sums(vs32 sums, const vector_scale *scale, karat_scaling scaling) {
    if (scaling == KARAT_SCALING_DONE) {
        return sums;
    }
    if (scaling == KARAT_SCALING_FLOAT32) {
        return round_saturating(vf32_from_s32(sums) * (vf32)scale->factors);
    }
    if (scaling == KARAT_SCALING_ANY_SHIFT) {
        sums = lift_saturating(sums, scale->lifts);
    }
    vs64 products[2];
    UNROLLED for (int half = 0; half < 2; half++) {
        products[half] = multiply_half(sums, scale->factors, half) + scale->nudges[half];
        if (scaling != KARAT_SCALING_HALF_UP) {
            products[half] -= widen_half(sums, half) & scale->sign_bits[half];
        }
    }
    const vs32 high = join_high_words(products[0], products[1]);
    if (scaling != KARAT_SCALING_ANY_SHIFT) {
        return high >> (scale->drops - 1);
    }
    /* Doubling may overflow in the lanes that are not taken from it. */
    const vs32 doubled =
        join_high_words((vs64)((vu64)products[0] << 1), (vs64)((vu64)products[1] << 1));
    return vs32_select(scale->drops == 0, doubled, high >> ((scale->drops - 1) & 31));
}

/* What turns scaled sums into bytes. uint8 goes as int8 with its top bit flipped. */
typedef struct byte_variant {
    vs16 zero_points;
    vu8 low;
    vu8 high;
    vu8 flip;
    bool plain; /* int8 over its whole range */
} byte_variant;

KARAT_INLINE byte_variant byte_variant_of(const karat_finish *finish) {
    const int32_t offset = finish->dtype == KARAT_UINT8 ? 128 : 0;
    return (byte_variant){
        .zero_points = (vs16){0} + (int16_t)(finish->zero_point - offset),
        .low = (vu8){0} + (uint8_t)(finish->range.low - offset),
        .high = (vu8){0} + (uint8_t)(finish->range.high - offset),
        .flip = (vu8){0} + (uint8_t)offset,
        .plain = finish->range.low == INT8_MIN && finish->range.high == INT8_MAX,
    };
}

KARAT_INLINE vu8 to_bytes(const vs32 scaled[FINISH_PIXELS], const byte_variant *variant) {
    const vu8 bytes = narrow_to_s8(scaled, variant->zero_points);
    if (variant->plain) {
        return bytes;
    }
    return vu8_min_as(KARAT_INT8, vu8_max_as(KARAT_INT8, bytes, variant->low), variant->high) ^
           variant->flip;
}

KARAT_INLINE void finish_byte_vector(const karat_finish *finish, karat_scaling scaling,
                                     const byte_variant *variant, size_t channel) {
    const vector_scale scale = scale_of_vector(finish, scaling, channel);
    const size_t count = KARAT_MIN(finish->channels - channel, LANES);
    const int32_t *sums = finish->sums + channel;
    unsigned char *y = (unsigned char *)finish->y + channel;
    size_t pixel = 0;
    for (; count == LANES && pixel + FINISH_PIXELS <= finish->pixels; pixel += FINISH_PIXELS) {
        vs32 scaled[FINISH_PIXELS];
        UNROLLED for (size_t i = 0; i < FINISH_PIXELS; i++) {
            scaled[i] =
                scale_sums(vs32_load(sums + (pixel + i) * finish->sum_pitch), &scale, scaling);
        }
        store_quarters(y + pixel * finish->y_pitch, finish->y_pitch, to_bytes(scaled, variant));
    }
    for (; pixel < finish->pixels; pixel++) {
        const vs32 one = scale_sums(vs32_load(sums + pixel * finish->sum_pitch), &scale, scaling);
        const vu8 bytes = to_bytes((const vs32[]){one, one, one, one}, variant);
        store_bytes(y + pixel * finish->y_pitch, (vs32)bytes, count);
    }
}

/* With one pixel, vectors side by side fill the vector of bytes. */
KARAT_INLINE void finish_vectors_of_pixel(const karat_finish *finish, karat_scaling scaling,
                                          const byte_variant *variant, size_t channel) {
    vs32 scaled[FINISH_PIXELS];
    UNROLLED for (size_t i = 0; i < FINISH_PIXELS; i++) {
        const vector_scale scale = scale_of_vector(finish, scaling, channel + i * LANES);
        scaled[i] = scale_sums(vs32_load(finish->sums + channel + i * LANES), &scale, scaling);
    }
    vu8_store((unsigned char *)finish->y + channel, to_bytes(scaled, variant));
}

KARAT_INLINE void finish_word_vector(const karat_finish *finish, karat_scaling scaling,
                                     size_t channel) {
    const vector_scale scale = scale_of_vector(finish, scaling, channel);
    const size_t count = KARAT_MIN(finish->channels - channel, LANES);
    const vs32 low = vs32_splat(finish->range.low - finish->zero_point);
    const vs32 high = vs32_splat(finish->range.high - finish->zero_point);
    for (size_t pixel = 0; pixel < finish->pixels; pixel++) {
        const vs32 sums = vs32_load(finish->sums + pixel * finish->sum_pitch + channel);
        const vs32 scaled =
            vs32_clamp(scale_sums(sums, &scale, scaling), low, high) + finish->zero_point;
        store_bytes((int16_t *)finish->y + pixel * finish->y_pitch + channel,
                    (vs32)vs16_pack(scaled, scaled), count * sizeof(int16_t));
    }
}

KARAT_INLINE void finish_vectors(const karat_finish *finish, karat_scaling scaling) {
    if (finish->dtype == KARAT_INT16) {
        for (size_t channel = 0; channel < finish->channels; channel += LANES) {
            finish_word_vector(finish, scaling, channel);
        }
        return;
    }
    const byte_variant variant = byte_variant_of(finish);
    size_t channel = 0;
    for (; finish->pixels == 1 && channel + VECTOR_BYTES <= finish->channels;
         channel += VECTOR_BYTES) {
        finish_vectors_of_pixel(finish, scaling, &variant, channel);
    }
    for (; channel < finish->channels; channel += LANES) {
        finish_byte_vector(finish, scaling, &variant, channel);
    }
}

static void finish_sums(const karat_finish *restrict finish) {
    switch (finish->scaling) {
    case KARAT_SCALING_HALF_UP:
        finish_vectors(finish, KARAT_SCALING_HALF_UP);
        break;
    case KARAT_SCALING_HALF_AWAY:
        finish_vectors(finish, KARAT_SCALING_HALF_AWAY);
        break;
    case KARAT_SCALING_ANY_SHIFT:
        finish_vectors(finish, KARAT_SCALING_ANY_SHIFT);
        break;
    case KARAT_SCALING_FLOAT32:
        finish_vectors(finish, KARAT_SCALING_FLOAT32);
        break;
    case KARAT_SCALING_DONE:
        finish_vectors(finish, KARAT_SCALING_DONE);
        break;
    }
}

#endif
