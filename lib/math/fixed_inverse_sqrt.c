#include "math/fixed_point.h"

karat_multiplier karat_fixed_inverse_sqrt(int32_t x) {
    enum { ONE = 1 << 28, THREE_HALVES = 3 << 27, ROOT_OF_HALF = 1518500250 };
    if (x <= 1) {
        return (karat_multiplier){INT32_MAX, 0};
    }
    /* Powers of 4 take x into [2^27, 2^29): halved, that is [1/4, 1) in Q3.28. */
    const int32_t pairs = (__builtin_clz((uint32_t)x) - 3) >> 1;
    const int32_t normal = pairs < 0 ? x >> 2 : x << 2 * pairs;
    const int32_t half = karat_shift_right_rounding(normal >> 1, 1);
    int32_t y = ONE;
    for (int step = 0; step < 5; step++) {
        const int32_t cube =
            karat_shift_left_saturating(karat_multiply_q31(karat_multiply_q31(y, y), y), 6);
        y = karat_shift_left_saturating(
            karat_multiply_q31(THREE_HALVES, y) - karat_multiply_q31(half, cube), 3);
    }
    y = karat_multiply_q31(y, ROOT_OF_HALF);
    const int32_t shift = pairs - 11;
    return shift > 0 ? (karat_multiplier){y << shift, 0} : (karat_multiplier){y, shift};
}
