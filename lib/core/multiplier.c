#include "core/multiplier.h"
#include "core/float_parts.h"

/* floor(numerator * 2^bits / divisor), a byte at a time: Cortex-M divides only 32 bits. */
static uint64_t long_divide(uint64_t numerator, uint32_t divisor, int bits) {
    uint64_t quotient = 0;
    uint32_t remainder = 0;
    for (int position = 40; position >= -bits; position -= 8) {
        const uint32_t next = position >= 0 ? (uint8_t)(numerator >> position) : 0;
        remainder = remainder << 8 | next;
        quotient = quotient << 8 | remainder / divisor;
        remainder %= divisor;
    }
    return quotient;
}

static uint64_t drop_bits_half_up(uint64_t value, int bits) {
    return ((value >> (bits - 1)) + 1) >> 1;
}

karat_status karat_multiplier_from_ratio(float a, float b, float c, karat_multiplier *multiplier) {
    *multiplier = (karat_multiplier){0, 0};
    if (karat_float_bits(a) << 1 == 0 || karat_float_bits(b) << 1 == 0) {
        return KARAT_OK;
    }
    if (!karat_is_finite_nonzero(a) || !karat_is_finite_nonzero(b) || !karat_is_finite_nonzero(c)) {
        return KARAT_ERROR_MULTIPLIER;
    }
    const karat_float_parts of_a = karat_float_split(a);
    const karat_float_parts of_b = karat_float_split(b);
    const karat_float_parts of_c = karat_float_split(c);
    const uint64_t quotient =
        long_divide((uint64_t)of_a.significand * of_b.significand, of_c.significand, 32);
    const int length = 64 - __builtin_clzll(quotient); /* 55 to 57 */

    /*
     * To float64's 53 bits, then to m's 31. The first is never a tie: a quotient that ends has no
     * more bits than the 48 of its numerator.
     */
    uint64_t m = drop_bits_half_up(drop_bits_half_up(quotient, length - 53), 22);
    int32_t shift = of_a.exponent + of_b.exponent - of_c.exponent + length - 32;
    if (m >> 31 != 0) {
        m >>= 1;
        shift++;
    }
    if (shift > 30) {
        return KARAT_ERROR_MULTIPLIER;
    }
    if (shift >= -31) {
        *multiplier = (karat_multiplier){(int32_t)m, shift};
    }
    return KARAT_OK;
}
