/* add, sub and mul on int8, which round by estimate. */
#ifndef KARAT_VECTOR_FIXED_S8_H
#define KARAT_VECTOR_FIXED_S8_H

#include "backends/vector/estimate.h"
#include "backends/vector/fixed.h"

KARAT_NOINLINE static void add_s8_exactly(const karat_fixed_binary_params *params, const void *a,
                                          const void *b, void *y, size_t n) {
    binary_exactly(KARAT_INT8, false, *params, (karat_strip){{a, b}, y, n, 0});
}

KARAT_NOINLINE static void mul_s8_exactly(const karat_fixed_binary_params *params, const void *a,
                                          const void *b, void *y, size_t n) {
    binary_exactly(KARAT_INT8, true, *params, (karat_strip){{a, b}, y, n, 0});
}

KARAT_INLINE void store_clamped(int8_t *y, vu8 x, karat_stored_range range) {
    if (__builtin_expect(range.high - range.low < UINT8_MAX, false)) {
        x = vu8_max_as(KARAT_INT8, x, (vu8){0} + (uint8_t)range.low);
        x = vu8_min_as(KARAT_INT8, x, (vu8){0} + (uint8_t)range.high);
    }
    vu8_store(y, x);
}

/* These loops are so long that the core does not run far enough ahead to hide memory's delay. */
KARAT_INLINE void fetch_ahead(const int8_t *a, const int8_t *b) {
    enum { AHEAD = 2048 };
    __builtin_prefetch((const void *)((uintptr_t)a + AHEAD));
    __builtin_prefetch((const void *)((uintptr_t)b + AHEAD));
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
    const karat_stored_range range = ((const karat_fixed_binary_params *)params)->y.range;
    const int8_t *const a = strip->in[0];
    const int8_t *const b = strip->in[1];
    int8_t *const y = strip->out;
    add_estimate line;
    if (!estimate_add(params, &line)) {
        add_s8_exactly(params, a, b, y, strip->n);
        return;
    }
    for (size_t i = 0, end = strip->n / GROUP * GROUP; i < end; i += GROUP) {
        fetch_ahead(a + i, b + i);
        const vs32x4 estimates = estimate_sums(&line, vu8_load(a + i), vu8_load(b + i));
        if (near_a_tie(estimates, line.margin)) {
            add_s8_exactly(params, a + i, b + i, y + i, GROUP);
        } else {
            store_clamped(y + i, vu8_pack_zipped(KARAT_INT8, round_estimates(estimates)), range);
        }
    }
}

/* Half of x less its zero point, in the order of vu8_zip. */
KARAT_INLINE vs16 centre(bool upper, vu8 x, int32_t zero_point) {
    return (vs16)vu8_zip(upper, x ^ 0x80, (vu8){0}) - (int16_t)(zero_point + 128);
}

/*
 * Rounding twice is rounding once after a push away from zero, by half of the first rounding's
 * step. The factor, the two sums and the truncation are then each about one unit off at most.
 */
static void mul_s8_groups(const void *params, const karat_strip *strip) {
    enum { MARGIN = 6 };
    const karat_fixed_binary_params how = *(const karat_fixed_binary_params *)params;
    const bool twice = how.y.rule == KARAT_REQUANTIZE_DOUBLE_ROUNDING && how.y.by.shift < 0;
    const double push = twice ? factor_of((karat_multiplier){1 << 30, how.y.by.shift}) : 0;
    const vf32 factor = vf32_splat((float)(factor_of(how.y.by) * ESTIMATE_UNIT));
    const int32_t offset = estimate_offset(how.y.zero_point, MARGIN);
    const vf32 above = vf32_splat((float)(offset + push * ESTIMATE_UNIT));
    const vf32 below = vf32_splat((float)(offset - push * ESTIMATE_UNIT));
    const karat_strip all = *strip;
    for (size_t i = 0; i + GROUP <= all.n; i += GROUP) {
        const int8_t *const a = (const int8_t *)all.in[0] + i;
        const int8_t *const b = (const int8_t *)all.in[1] + i;
        fetch_ahead(a, b);
        vs32x4 estimates;
        UNROLLED for (size_t k = 0; k < 4; k++) {
            const vs32 product =
                vs32_multiply_zipped(k % 2 != 0, centre(k >= 2, vu8_load(a), how.a.zero_point),
                                     centre(k >= 2, vu8_load(b), how.b.zero_point));
            const vf32 pushed = vf32_select(product < 0, below, above);
            estimates.part[k] =
                vs32_truncate(vf32_fma(__builtin_convertvector(product, vf32), factor, pushed));
        }
        if (near_a_tie(estimates, MARGIN)) {
            mul_s8_exactly(params, a, b, (int8_t *)all.out + i, GROUP);
        } else {
            store_clamped((int8_t *)all.out + i,
                          vu8_pack_zipped(KARAT_INT8, round_estimates(estimates)), how.y.range);
        }
    }
}

static void fixed_add_s8(const void *params, const karat_strip *strip) {
    run_in_groups(add_s8_groups, params, strip, (strip_widths){{8, 8}, 8});
}

static void fixed_mul_s8(const void *params, const karat_strip *strip) {
    run_in_groups(mul_s8_groups, params, strip, (strip_widths){{8, 8}, 8});
}

#endif
