/* sin and cos, in integers: the same bits with any FPU or none, and exact reduction of any x. */
#include "math/circular.h"
#include "core/float_parts.h"

/* The first 224 bits of 2 / pi, least significant word first, below two words of zeros. */
static const uint32_t two_over_pi[] = {0xFE5163ABU, 0x3C439041U, 0xDB629599U,
                                       0xF534DDC0U, 0xFC2757D1U, 0x4E441529U,
                                       0xA2F9836EU, 0,           0};

/* |x| in quarter turns, modulo 4, with 62 bits behind the point. For an |x| of at least 2^-12. */
static uint64_t quarter_turns(float x) {
    const karat_float_parts parts = karat_float_split(x);
    const uint32_t skipped = (uint32_t)(130 - parts.exponent);
    uint64_t products[3];
    for (size_t i = 0; i < 3; i++) {
        const uint32_t *const words = two_over_pi + skipped / 32 + i;
        const uint32_t window = (uint32_t)(((uint64_t)words[1] << 32 | words[0]) >> skipped % 32);
        products[i] = (uint64_t)window * parts.significand;
    }
    return (products[0] >> 32) + products[1] + (products[2] << 32);
}

/* The product of two numbers with 32 bits behind the point. */
KARAT_INLINE uint32_t times(uint32_t a, uint32_t b) {
    return (uint32_t)((uint64_t)a * b >> 32);
}

/* z (terms[0] - z (terms[1] - ...)): what Taylor's series takes from 1. */
static uint32_t shortfall(uint32_t z, const uint32_t terms[5]) {
    uint32_t sum = 0;
    for (size_t k = 5; k-- > 0;) {
        sum = times(z, terms[k] - sum);
    }
    return sum;
}

/* The sine of an angle in the units of quarter_turns. */
static float sine_of_turns(uint64_t turns) {
    /* 2^32 / n! for odd n from 3, and for even n from 2. */
    static const uint32_t odd[] = {715827883, 35791394, 852176, 11836, 108};
    static const uint32_t even[] = {2147483648U, 178956971, 5965232, 106522, 1184};
    const uint32_t quarter_of_pi = 0xC90FDAA2U;
    const uint32_t quadrant = (uint32_t)((turns + ((uint64_t)1 << 61)) >> 62);
    const bool before = (turns >> 61 & 1) != 0;
    const uint64_t distance = before ? 0 - (turns << 2) : turns << 2;

    /* The distance to the nearest quarter turn is angle * 2^(-31 - lift) radians. */
    const int32_t lift = __builtin_clzll(distance | 1);
    const uint32_t angle = times((uint32_t)(distance << lift >> 32), quarter_of_pi);
    const uint32_t plain = (uint32_t)((uint64_t)angle << 1 >> lift);
    const uint32_t square = times(plain, plain);
    if (quadrant % 2 != 0) {
        const float cosine = (float)(0x80000000U - (shortfall(square, even) >> 1)) * 0x1p-31F;
        return quadrant == 3 ? -cosine : cosine;
    }
    const float unit = karat_float_from_bits((uint32_t)(127 - 31 - lift) << 23);
    const float sine = (float)(angle - times(angle, shortfall(square, odd))) * unit;
    return (quadrant == 2) != before ? -sine : sine;
}

/* Below this, sin(x) rounds to x and cos(x) to 1. */
KARAT_INLINE bool is_tiny(float x) {
    return x > -0x1p-12F && x < 0x1p-12F;
}

float karat_sine(float x) {
    if (is_tiny(x)) {
        return x;
    }
    if (!karat_is_finite_nonzero(x)) {
        return KARAT_NAN;
    }
    const float of_size = sine_of_turns(quarter_turns(x));
    return x < 0 ? -of_size : of_size;
}

float karat_cosine(float x) {
    if (is_tiny(x)) {
        return 1.0F;
    }
    return karat_is_finite_nonzero(x) ? sine_of_turns(quarter_turns(x) + ((uint64_t)1 << 62))
                                      : KARAT_NAN;
}
