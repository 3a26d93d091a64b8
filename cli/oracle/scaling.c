#include "oracle/scaling.h"

#include <math.h>

scaling scaling_of(double factor, karat_requantize rule) {
    scaling how = {.rule = rule, .factor32 = (float)factor, .factor64 = factor};
    if (!isfinite(factor)) {
        how.too_large = true;
        return how;
    }
    int exponent = 0;
    double multiplier = round(frexp(factor, &exponent) * 0x1p31);
    if (multiplier == 0x1p31) {
        multiplier /= 2;
        exponent++;
    }
    how.too_large = exponent > 30;
    if (exponent >= -31) {
        how.multiplier = (int32_t)multiplier;
        how.shift = exponent;
    }
    return how;
}

int64_t clamp_integer(int64_t value, int64_t lowest, int64_t highest) {
    return value < lowest ? lowest : value > highest ? highest : value;
}

int64_t wrap_to_bits(int64_t value, int bits) {
    return (int64_t)((uint64_t)value << (64 - bits)) >> (64 - bits);
}

static int32_t saturated(__int128 value) {
    return value < INT32_MIN ? INT32_MIN : value > INT32_MAX ? INT32_MAX : (int32_t)value;
}

/* 0 * inf, from a float32 factor that overflowed, gives 0. */
static int32_t saturated_real(double whole) {
    return isnan(whole) ? 0 : (int32_t)fmin(fmax(whole, INT32_MIN), INT32_MAX);
}

static int32_t shifted_half_up(__int128 value, int bits) {
    return saturated(bits > 0 ? (value + ((__int128)1 << (bits - 1))) >> bits : value);
}

int32_t rounded_high_product(int32_t a, int32_t b) {
    return shifted_half_up((__int128)a * b, 31);
}

int64_t rounded_shift(int64_t value, int bits) {
    int64_t half = ((int64_t)1 << bits) / 2;
    return value < 0 ? -((half - value) >> bits) : (value + half) >> bits;
}

int32_t scaling_apply(const scaling *how, int64_t accumulator) {
    if (how->rule == KARAT_REQUANTIZE_FLOAT32) {
        return saturated_real(rintf((float)accumulator * how->factor32));
    }
    if (how->rule == KARAT_REQUANTIZE_FLOAT64) {
        return saturated_real(round((double)accumulator * how->factor64));
    }
    if (how->wide) {
        int64_t reduced = clamp_integer(((int64_t)how->multiplier + 0x8000) >> 16, 0, 0x7fff);
        return shifted_half_up((__int128)accumulator * reduced, 15 - how->shift);
    }
    if (how->rule == KARAT_REQUANTIZE_SINGLE_ROUNDING) {
        return shifted_half_up((__int128)accumulator * how->multiplier, 31 - how->shift);
    }
    int left = (int)clamp_integer(how->shift, 0, 32);
    int right = how->shift < 0 ? -how->shift : 0;
    int32_t raised = saturated(accumulator * ((__int128)1 << left));
    return (int32_t)rounded_shift(rounded_high_product(raised, how->multiplier), right);
}
