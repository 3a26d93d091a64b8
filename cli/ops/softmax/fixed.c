/* The fixed-point softmax. Qm.n is an int32 with n bits behind the point. */
#include "ops/softmax/terms.h"

static int32_t raised(int64_t value, int bits) {
    return (int32_t)clamp_integer(value * (1 << bits), INT32_MIN, INT32_MAX);
}

/* exp(x) for x in [-1/4, 0), Q0.31 in and out: four terms of the series around -1/8. */
static int32_t exp_of_quarter(int32_t x) {
    enum { EXP_MINUS_EIGHTH = 1895147668, THIRD = 715827883 };
    int32_t t = x + (1 << 28);
    int32_t t2 = rounded_high_product(t, t);
    int32_t t3 = rounded_high_product(t2, t);
    int32_t t4 = rounded_high_product(t2, t2);
    int32_t thirds = rounded_high_product((int32_t)rounded_shift(t4, 2) + t3, THIRD);
    int32_t series = t + (int32_t)rounded_shift(thirds + t2, 1);
    return raised((int64_t)EXP_MINUS_EIGHTH + rounded_high_product(EXP_MINUS_EIGHTH, series), 0);
}

/* exp(x) for x <= 0, from Q5.26 to Q0.31. */
static int32_t exp_of_negative(int32_t x) {
    /* exp(-1/4), exp(-1/2), ... exp(-16) */
    static const int32_t factors[] = {1672461947, 1302514674, 790015084, 290630308,
                                      39332535,   720401,     242};
    enum { QUARTER = 1 << 24 };
    if (x >= 0) {
        return INT32_MAX;
    }
    int32_t part = (x & (QUARTER - 1)) - QUARTER;
    int64_t quarters = ((int64_t)part - x) / QUARTER;
    int32_t result = exp_of_quarter(raised(part, 5));
    for (size_t bit = 0; bit < COUNT_OF(factors); bit++) {
        if ((quarters >> bit & 1) != 0) {
            result = rounded_high_product(result, factors[bit]);
        }
    }
    return result;
}

/* 1 / (1 + x) for x in [0, 1), Q0.31 in and out: three of Newton's steps in Q2.29. */
static int32_t reciprocal_of_one_plus(int32_t x) {
    enum { ONE = 1 << 29, FORTY_EIGHT_17THS = 1515870810, MINUS_32_17THS = -1010580540 };
    int32_t half = (int32_t)rounded_shift((int64_t)x + INT32_MAX, 1);
    int32_t guess = FORTY_EIGHT_17THS + rounded_high_product(half, MINUS_32_17THS);
    for (int i = 0; i < 3; i++) {
        int32_t error = ONE - rounded_high_product(half, guess);
        guess += raised(rounded_high_product(guess, error), 2);
    }
    return raised(guess, 1);
}

int32_t fixed_exponential(const resolved *params, float value, float pivot) {
    int64_t difference = (int64_t)value - (int64_t)pivot;
    return difference < params->diff_min
               ? 0
               : exp_of_negative(scaling_apply(&params->scalings[0], difference));
}

int64_t fixed_share(int32_t exponential, int64_t sum) {
    if (sum < 1 << 19 || sum >= 512 << 19) {
        return 0;
    }
    int whole_bits = 0;
    while (sum >> (20 + whole_bits) != 0) {
        whole_bits++;
    }
    int32_t fraction = (int32_t)((sum << (12 - whole_bits)) - ((int64_t)1 << 31));
    int32_t share = rounded_high_product(reciprocal_of_one_plus(fraction), exponential);
    return rounded_shift(share, whole_bits + 23);
}
