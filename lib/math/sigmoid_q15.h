/* TFLite Micro's int16 sigmoid and tanh, which interpolate in one table. The LSTM uses them too. */
#ifndef KARAT_MATH_SIGMOID_Q15_H
#define KARAT_MATH_SIGMOID_Q15_H

#include "core/config.h"
#include <karat/api.h>

/* Takes a stored value to the units that both functions read: 12288 of them are a real 1. */
typedef struct karat_sigmoid_input {
    int32_t multiplier; /* below 2^16 */
    int32_t shift;      /* to the right, rounding half up */
} karat_sigmoid_input;

KARAT_INLINE int32_t karat_sigmoid_argument(karat_sigmoid_input by, int32_t stored) {
    return (stored * by.multiplier + (int32_t)((uint32_t)1 << by.shift >> 1)) >> by.shift;
}

/* 2^16 sigmoid(i / 24), raised by half of what a chord misses between two knots. */
enum { KARAT_SIGMOID_KNOTS = 256 };
extern const uint16_t karat_sigmoid_knots[KARAT_SIGMOID_KNOTS];

/* The table at |x| / 2^bits, with `bits` more bits; `beyond` past its end. */
KARAT_INLINE int32_t karat_sigmoid_chord(int32_t x, int32_t bits, int32_t beyond) {
    const int32_t size = x < 0 ? -x : x;
    if (size >> bits >= KARAT_SIGMOID_KNOTS - 1) {
        return beyond;
    }
    const uint16_t *const knot = karat_sigmoid_knots + (size >> bits);
    return (knot[0] << bits) + (size & ((1 << bits) - 1)) * (knot[1] - knot[0]);
}

/* Both give Q0.15. A tie goes away from the value at 0. */
KARAT_INLINE int32_t karat_sigmoid_q15(int32_t argument) {
    const int32_t upper = (karat_sigmoid_chord(argument, 9, INT16_MAX << 10) + (1 << 9)) >> 10;
    return argument < 0 ? (1 << 15) - upper : upper;
}

/* tanh(x) is 2 sigmoid(2 x) - 1. */
KARAT_INLINE int32_t karat_tanh_q15(int32_t argument) {
    const int32_t upper =
        (karat_sigmoid_chord(argument, 8, 0xFFFF << 8) - (1 << 23) + (1 << 7)) >> 8;
    return argument < 0 ? -upper : upper;
}

#endif
