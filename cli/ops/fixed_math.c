#include "ops/fixed_math.h"

#include <math.h>

int32_t fixed_raised(int64_t value, int bits) {
    return (int32_t)clamp_integer(value * ((int64_t)1 << bits), INT32_MIN, INT32_MAX);
}

int32_t fixed_scaled(int64_t value, int32_t multiplier, int shift, karat_requantize rule) {
    const scaling how = {.rule = shift > 0 ? KARAT_REQUANTIZE_DOUBLE_ROUNDING : rule,
                         .multiplier = multiplier,
                         .shift = shift < -40 ? -40 : shift};
    return scaling_apply(&how, value);
}

int highest_bit(uint64_t value) {
    int bit = 0;
    while (value >> bit > 1) {
        bit++;
    }
    return bit;
}

static int32_t times(int32_t a, int32_t b) {
    return rounded_high_product(a, b);
}

static int32_t q31(double real) {
    return (int32_t)round(real * 0x1p31);
}

/* exp(x) for x in [-1/4, 0), Q0.31 in and out: four terms of the series around -1/8. */
static int32_t exp_of_quarter(int32_t x) {
    enum { EXP_MINUS_EIGHTH = 1895147668 };
    int32_t t = x + (1 << 28);
    int32_t t2 = times(t, t);
    int32_t thirds = times((int32_t)rounded_shift(times(t2, t2), 2) + times(t2, t), q31(1.0 / 3));
    int32_t series = t + (int32_t)rounded_shift(thirds + t2, 1);
    return fixed_raised((int64_t)EXP_MINUS_EIGHTH + times(EXP_MINUS_EIGHTH, series), 0);
}

int32_t fixed_exp(int32_t x, int fraction_bits) {
    /* exp(-1/4), exp(-1/2), ... exp(-16) */
    static const int32_t factors[] = {1672461947, 1302514674, 790015084, 290630308,
                                      39332535,   720401,     242};
    const int32_t quarter = 1 << (fraction_bits - 2);
    if (x >= 0) {
        return INT32_MAX;
    }
    int32_t part = (x & (quarter - 1)) - quarter;
    int32_t result = exp_of_quarter(fixed_raised(part, 31 - fraction_bits));
    const int32_t *factor = factors;
    for (int64_t quarters = ((int64_t)part - x) / quarter; quarters > 0; quarters /= 2, factor++) {
        result = quarters % 2 == 1 ? times(result, *factor) : result;
    }
    return result;
}

int32_t fixed_two_over_one_plus(int32_t x) {
    int32_t half = (int32_t)rounded_shift((int64_t)x + INT32_MAX, 1);
    int32_t guess = q31(12.0 / 17) + times(half, q31(-8.0 / 17));
    for (int i = 0; i < 3; i++) {
        guess += fixed_raised(times(guess, (1 << 29) - times(half, guess)), 2);
    }
    return guess;
}

int32_t fixed_reciprocal(uint64_t x) {
    /* Of a longer x, the first 31 bits count. */
    uint64_t leading = x << (63 - highest_bit(x)) >> 33;
    return fixed_raised(fixed_two_over_one_plus((int32_t)(2 * leading - (1U << 31))), 1);
}

scaling fixed_inverse_sqrt(int32_t x) {
    if (x < 2) {
        return (scaling){.multiplier = INT32_MAX};
    }
    int shift = -11;
    for (; x >= 1 << 29; x /= 4) {
        shift--;
    }
    for (; x < 1 << 27; x *= 4) {
        shift++;
    }
    /* Five of Newton's steps in Q3.28. */
    int32_t half = (int32_t)rounded_shift(x / 2, 1);
    int32_t guess = 1 << 28;
    for (int i = 0; i < 5; i++) {
        int32_t cube = fixed_raised(times(times(guess, guess), guess), 6);
        guess = fixed_raised(times(3 << 27, guess) - times(half, cube), 3);
    }
    int32_t multiplier = times(guess, q31(M_SQRT1_2));
    for (; shift > 0; shift--) {
        multiplier *= 2;
    }
    return (scaling){.multiplier = multiplier, .shift = shift};
}

/* In Q6.25, log(r) + log(2) / 4 for a Q0.31 r from sqrt(1/2) to 1. */
static int32_t log_of_fraction(int32_t r) {
    const double c = sqrt(M_SQRT2);
    int32_t p = (int32_t)rounded_shift((int64_t)r + q31(1 / c), 1);
    int32_t q = 2 * (r - q31(1 / c));
    int32_t q2 = times(q, q);
    int32_t numerator = times(q, r) + times(times(q, q2), q31(11 * c / 240));
    int32_t denominator =
        times(p, q31(2 / c - c) + q + times(q31(c / 20), q2)) + times(q31(c / 4), q);
    return times((int32_t)rounded_shift(numerator, 6),
                 fixed_raised(fixed_two_over_one_plus(denominator), 1));
}

int32_t fixed_log(uint64_t x) {
    int dropped = highest_bit(x) > 30 ? highest_bit(x) - 30 : 0;
    int32_t z = (int32_t)(x >> dropped);
    int32_t root = q31(M_SQRT1_2);

    /* Two ways to split z into a power of 2 and a fraction. The wrong one saturates. */
    int top = highest_bit((uint64_t)z);
    int lower_top = highest_bit((uint64_t)times(z, root));
    int32_t fractions[] = {fixed_raised(times(fixed_raised(z, 30 - top), root), 1),
                           fixed_raised(z, 30 - lower_top)};
    double power = dropped - 19 + fmax(top + 0.25, lower_top + 0.75);
    int32_t fraction = fractions[0] < fractions[1] ? fractions[0] : fractions[1];
    return fixed_raised(times((int32_t)(power * 0x1p25), q31(M_LN2)) + log_of_fraction(fraction),
                        1);
}
