/* leaky_relu and convert with an int16 on either side. */
#include "backends/armv7em/kernels.h"
#include "backends/armv7em/linear/clamp.h"
#include "backends/armv7em/scaler.h"
#include "backends/portable/map/fixed.h"

/* A difference of int16 values can be raised this far, and still fit with its zero point. */
enum { MOST_RAISED = 14 };

/* A factor of one half or more raises the value first, and then rounds once under either rule. */
typedef struct factor {
    karat_m4_scaler by;
    int32_t raise; /* 0 for a small one */
} factor;

KARAT_INLINE bool is_usable(karat_multiplier by) {
    return by.m >= 1 << 30 && by.shift <= MOST_RAISED;
}

KARAT_INLINE factor factor_for(karat_multiplier by) {
    return by.shift < 0 ? (factor){karat_m4_scaler_for(by), 0}
                        : (factor){{(int32_t)((uint32_t)by.m << 1), 0}, 1 << by.shift};
}

KARAT_INLINE int32_t add_scaled(int32_t sum, int32_t x, factor f, bool raises,
                                bool single_rounding) {
    return raises ? karat_smmlar(x * f.raise, f.by.doubled, x * f.raise + sum)
                  : karat_m4_add_scaled(sum, x, f.by, single_rounding);
}

KARAT_INLINE void rescale_as(const karat_fixed_rescale_params *params, const karat_strip *strip,
                             bool above_raises, bool below_raises, bool single_rounding) {
    const factor above = factor_for(params->y.by);
    const factor below = factor_for(params->below_zero);
    const int32_t from = params->zero_point;
    const int32_t to = params->y.zero_point;
    const int16_t *x = strip->in[0];
    int16_t *y = strip->out;
    for (const int16_t *end = y + strip->n; y != end;) {
        const int32_t value = *x++ - from;
        /* One of the two terms is 0, which is faster than a branch. */
        const int32_t negative = value & value >> 31;
        const int32_t sum = add_scaled(to, value - negative, above, above_raises, single_rounding);
        *y++ = (int16_t)karat_m4_saturate(
            add_scaled(sum, negative, below, below_raises, single_rounding), 2);
    }
}

KARAT_INLINE void rescale_by(const karat_fixed_rescale_params *params, const karat_strip *strip,
                             bool single_rounding) {
    if (params->below_zero.shift >= 0) {
        rescale_as(params, strip, true, true, false);
    } else if (params->y.by.shift >= 0) {
        rescale_as(params, strip, true, false, single_rounding);
    } else {
        rescale_as(params, strip, false, false, single_rounding);
    }
}

static void rescale(const void *constants, const karat_strip *strip) {
    const karat_fixed_rescale_params *const params = constants;
    if (!is_usable(params->y.by) || !is_usable(params->below_zero) || params->negate_below_zero ||
        params->below_zero.shift > params->y.by.shift) {
        karat_fixed_rescale_s16(params, strip);
        return;
    }
    if (params->y.rule == KARAT_REQUANTIZE_SINGLE_ROUNDING) {
        rescale_by(params, strip, true);
    } else {
        rescale_by(params, strip, false);
    }
    karat_m4_clamp(strip->out, strip->n * sizeof(int16_t), params->y.range, sizeof(int16_t));
}

KARAT_MAP_KERNEL(karat_rescale_s16_armv7em, rescale, KARAT_ON_S16)
