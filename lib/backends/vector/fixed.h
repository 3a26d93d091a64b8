/* Vector fixed-point element-wise loops. */
#ifndef KARAT_VECTOR_FIXED_H
#define KARAT_VECTOR_FIXED_H

#include "backends/portable/map/fixed.h"
#include "backends/vector/groups.h"

/* karat_scale for a multiplier that is 0 or normalised. */
typedef struct scaling {
    int32_t shift;
    vs32 m;
    vu64 nudge;
    vs32 count;
    vs32 limit; /* going left: the most that does not overflow */
    vs32 away;  /* going right: -1 if a tie goes away from zero */
} scaling;

KARAT_INLINE scaling scaling_for(karat_multiplier by, karat_requantize rule) {
    const bool twice = rule == KARAT_REQUANTIZE_DOUBLE_ROUNDING;
    return (scaling){
        .shift = by.shift,
        .m = vs32_splat(by.m),
        .nudge = (vu64){0} + (twice || by.shift >= 0 ? 1U << 30 : 0),
        .count = vs32_splat(by.shift < 0 ? -by.shift - 1 : by.shift),
        .limit = vs32_splat(INT32_MAX >> KARAT_MAX(by.shift, 0)),
        .away = vs32_splat(-twice),
    };
}

/* It saturates a little early, far outside any output's range. */
KARAT_INLINE vs32 scale_lanes(const scaling *by, vs32 x) {
    if (by->shift > 0) {
        x = vs32_shift_left(vs32_clamp(x, -by->limit, by->limit), by->count);
    }
    x = vs32_multiply_q31(x, by->m, by->nudge);
    return by->shift >= 0 ? x : (vs32_shift_right(x + (x >> 31 & by->away), by->count) + 1) >> 1;
}

KARAT_INLINE void place_group(karat_dtype dtype, const karat_fixed_output *y, vs32x4 scaled,
                              void *to, size_t i) {
    UNROLLED for (size_t k = 0; k < 4; k++) {
        scaled.part[k] = vs32_clamp(scaled.part[k], vs32_splat(y->range.low - y->zero_point),
                                    vs32_splat(y->range.high - y->zero_point)) +
                         y->zero_point;
    }
    vs32x4_store(dtype, (uint8_t *)to + i * karat_stored_bytes(dtype), scaled);
}

KARAT_INLINE void binary_exactly(karat_dtype dtype, bool multiplies,
                                 karat_fixed_binary_params params, karat_strip strip) {
    const scaling by_a = scaling_for(params.a.by, params.y.rule);
    const scaling by_b = scaling_for(params.b.by, params.y.rule);
    const scaling by_y = scaling_for(params.y.by, params.y.rule);
    const vs32 left = vs32_splat(params.left_shift);
    for (size_t i = 0; i + GROUP <= strip.n; i += GROUP) {
        vs32x4 scaled;
        UNROLLED for (size_t k = 0; k < 4; k++) {
            vs32 a = vs32_load_fixed(dtype, strip.in[0], i + k * LANES) - params.a.zero_point;
            vs32 b = vs32_load_fixed(dtype, strip.in[1], i + k * LANES) - params.b.zero_point;
            if (multiplies) {
                scaled.part[k] = scale_lanes(&by_y, (vs32)((vu32)a * (vu32)b));
            } else {
                a = scale_lanes(&by_a, vs32_shift_left(a, left));
                b = scale_lanes(&by_b, vs32_shift_left(b, left));
                scaled.part[k] = scale_lanes(&by_y, params.subtract ? a - b : a + b);
            }
        }
        place_group(dtype, &params.y, scaled, strip.out, i);
    }
}

static void add_s16_groups(const void *params, const karat_strip *strip) {
    binary_exactly(KARAT_INT16, false, *(const karat_fixed_binary_params *)params, *strip);
}

static void mul_s16_groups(const void *params, const karat_strip *strip) {
    binary_exactly(KARAT_INT16, true, *(const karat_fixed_binary_params *)params, *strip);
}

KARAT_INLINE void rescale_as(karat_dtype dtype, karat_fixed_rescale_params params,
                             karat_strip strip) {
    const scaling above = scaling_for(params.y.by, params.y.rule);
    const scaling below = scaling_for(params.below_zero, params.y.rule);
    const bool bends = params.negate_below_zero || params.below_zero.m != params.y.by.m ||
                       params.below_zero.shift != params.y.by.shift;
    for (size_t i = 0; i + GROUP <= strip.n; i += GROUP) {
        vs32x4 scaled;
        UNROLLED for (size_t k = 0; k < 4; k++) {
            const vs32 x = vs32_load_fixed(dtype, strip.in[0], i + k * LANES) - params.zero_point;
            scaled.part[k] = scale_lanes(&above, x);
            if (bends) {
                const vs32 other = scale_lanes(&below, x);
                scaled.part[k] =
                    vs32_select(x < 0, params.negate_below_zero ? -other : other, scaled.part[k]);
            }
        }
        place_group(dtype, &params.y, scaled, strip.out, i);
    }
}

static void rescale_s8_groups(const void *params, const karat_strip *strip) {
    rescale_as(KARAT_INT8, *(const karat_fixed_rescale_params *)params, *strip);
}

static void rescale_s16_groups(const void *params, const karat_strip *strip) {
    rescale_as(KARAT_INT16, *(const karat_fixed_rescale_params *)params, *strip);
}

static void fixed_add_s16(const void *params, const karat_strip *strip) {
    run_in_groups(add_s16_groups, params, strip, (strip_widths){{16, 16}, 16});
}

static void fixed_mul_s16(const void *params, const karat_strip *strip) {
    run_in_groups(mul_s16_groups, params, strip, (strip_widths){{16, 16}, 16});
}

static void fixed_rescale_s8(const void *params, const karat_strip *strip) {
    run_in_groups(rescale_s8_groups, params, strip, (strip_widths){{8}, 8});
}

static void fixed_rescale_s16(const void *params, const karat_strip *strip) {
    run_in_groups(rescale_s16_groups, params, strip, (strip_widths){{16}, 16});
}

#endif
