/* Vector fixed-point element-wise kernels. */
#ifndef KARAT_KERNELS_VECTOR_FIXED_H
#define KARAT_KERNELS_VECTOR_FIXED_H

#include "kernels/map/fixed.h"
#include "kernels/vector/estimate.h"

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

KARAT_NOINLINE static void add_s8_exactly(const karat_fixed_binary_params *params, const void *a,
                                          const void *b, void *y, size_t n) {
    binary_exactly(KARAT_INT8, false, *params, (karat_strip){{a, b}, y, n, 0});
}

KARAT_INLINE double factor_of(karat_multiplier by) {
    const union {
        uint64_t bits;
        double value;
    } power = {.bits = (uint64_t)(1023 - 31 + by.shift) << 52};
    return by.m * power.value;
}

/* In 65536ths, y is about 256 (a, b) . (coarse + fine / 2^15) + offset. */
typedef struct add_estimate {
    vs16 coarse;
    vs16 fine;
    int32_t offset;
    int32_t margin;
} add_estimate;

KARAT_INLINE int32_t nearest(double x) {
    return (int32_t)(x + __builtin_copysign(0.5, x));
}

KARAT_INLINE vs16 pairs_of(int32_t first, int32_t second) {
    return (vs16)((vu32){0} + ((uint16_t)first | (uint32_t)second << 16));
}

/* Returns false if the inputs' scales are so far above y's that an estimate could overflow. */
KARAT_INLINE bool estimate_add(const karat_fixed_binary_params *params, add_estimate *line) {
    const double step = factor_of(params->y.by) * ESTIMATE_UNIT;
    const double unit = step * (1 << params->left_shift) / 256;
    if (unit > 64 * 256) {
        return false;
    }
    const double per_a = factor_of(params->a.by) * unit;
    const double per_b = factor_of(params->b.by) * (params->subtract ? -unit : unit);
    line->coarse = pairs_of(nearest(per_a), nearest(per_b));
    line->fine = pairs_of(nearest((per_a - nearest(per_a)) * 0x1p15),
                          nearest((per_b - nearest(per_b)) * 0x1p15));
    /* The exact form's roundings move it by up to three steps, and the estimate's by 2.5 units. */
    line->margin = (int32_t)(3 * step) + 4;
    line->offset = estimate_offset(params->y.zero_point, line->margin) -
                   nearest(256 * (per_a * params->a.zero_point + per_b * params->b.zero_point));
    return true;
}

KARAT_INLINE vs32x4 estimate_sums(const add_estimate *line, vu8 a, vu8 b) {
    vs32x4 estimates;
    UNROLLED for (size_t k = 0; k < 4; k++) {
        const vs16 pairs = (vs16)vu8_zip(k % 2 != 0, (vu8){0}, vu8_zip(k >= 2, a, b));
        estimates.part[k] = vs32_dot_pairs(pairs, line->coarse) + line->offset +
                            (vs32_dot_pairs(pairs, line->fine) >> 15);
    }
    return estimates;
}

static void add_s8_groups(const void *params, const karat_strip *strip) {
    add_estimate line;
    if (!estimate_add(params, &line)) {
        add_s8_exactly(params, strip->in[0], strip->in[1], strip->out, strip->n);
        return;
    }
    const karat_stored_range range = ((const karat_fixed_binary_params *)params)->y.range;
    const vu8 low = (vu8){0} + (uint8_t)range.low;
    const vu8 high = (vu8){0} + (uint8_t)range.high;
    const int8_t *const a = strip->in[0];
    const int8_t *const b = strip->in[1];
    int8_t *const y = strip->out;
    const size_t end = strip->n / GROUP * GROUP;
    for (size_t i = 0; i < end; i += GROUP) {
        const vs32x4 estimates = estimate_sums(&line, vu8_load(a + i), vu8_load(b + i));
        if (near_a_tie(estimates, line.margin)) {
            add_s8_exactly(params, a + i, b + i, y + i, GROUP);
            continue;
        }
        const vu8 rounded = vu8_pack_zipped(KARAT_INT8, round_estimates(estimates));
        vu8_store(y + i, vu8_min_as(KARAT_INT8, vu8_max_as(KARAT_INT8, rounded, low), high));
    }
}

static void add_s16_groups(const void *params, const karat_strip *strip) {
    binary_exactly(KARAT_INT16, false, *(const karat_fixed_binary_params *)params, *strip);
}

static void mul_s8_groups(const void *params, const karat_strip *strip) {
    binary_exactly(KARAT_INT8, true, *(const karat_fixed_binary_params *)params, *strip);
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

static void fixed_add_s8(const void *params, const karat_strip *strip) {
    run_in_groups(add_s8_groups, params, strip, (strip_widths){{8, 8}, 8});
}

static void fixed_add_s16(const void *params, const karat_strip *strip) {
    run_in_groups(add_s16_groups, params, strip, (strip_widths){{16, 16}, 16});
}

static void fixed_mul_s8(const void *params, const karat_strip *strip) {
    run_in_groups(mul_s8_groups, params, strip, (strip_widths){{8, 8}, 8});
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
