#include "math/fixed_point.h"
#include <karat/base.h>

/* In Q0.31, with c = 2^(1/4): 1 / c, 1 / c^2, and the terms of a rational function about 1 / c. */
enum {
    LOG_OF_2 = 1488522236,
    CENTRE = 1805811301,
    ROOT_OF_HALF = 1518500250,
    NUMERATOR_CUBIC = 117049297,       /* 11 c / 240 */
    DENOMINATOR_SQUARE = 127690142,    /* c / 20 */
    DENOMINATOR_CONSTANT = 1057819769, /* 2 / c - c */
    DENOMINATOR_LINEAR = 638450708,    /* c / 4 */
};

/* In Q6.25, log(r / CENTRE) for a Q0.31 r from sqrt(1/2) to 1. */
static int32_t log_about_centre(int32_t r) {
    const int32_t mean = (int32_t)(((int64_t)r + CENTRE + 1) >> 1);
    const int32_t gap = 2 * (r - CENTRE);
    const int32_t square = karat_multiply_q31(gap, gap);
    const int32_t numerator = karat_multiply_q31(gap, r) +
                              karat_multiply_q31(karat_multiply_q31(gap, square), NUMERATOR_CUBIC);
    const int32_t curve =
        DENOMINATOR_CONSTANT + gap + karat_multiply_q31(DENOMINATOR_SQUARE, square);
    const int32_t above_one =
        karat_multiply_q31(mean, curve) + karat_multiply_q31(DENOMINATOR_LINEAR, gap);
    return karat_multiply_q31(karat_shift_right_rounding(numerator, 6),
                              karat_fixed_half_inverse(karat_fixed_halfway_to_one(above_one)));
}

int32_t karat_fixed_log(int32_t x, int32_t integer_bits) {
    /* x is a power of 2 times a fraction, or times a fraction over sqrt(2). Whichever fraction
     * would be 1 or more saturates, and has the lower power. Powers count in quarters. */
    const int32_t lift = __builtin_clz((uint32_t)x) - 1;
    const int32_t lift_of_less = __builtin_clz((uint32_t)karat_multiply_q31(x, ROOT_OF_HALF)) - 1;
    const int32_t with_root =
        karat_shift_left_saturating(karat_multiply_q31(x << lift, ROOT_OF_HALF), 1);
    const int32_t plain = karat_shift_left_saturating(x, lift_of_less);
    const int32_t quarters = 4 * integer_bits - KARAT_MIN(4 * lift + 3, 4 * lift_of_less + 1);
    return karat_shift_left_saturating(karat_multiply_q31(quarters * (1 << 23), LOG_OF_2) +
                                           log_about_centre(KARAT_MIN(with_root, plain)),
                                       1);
}
