/* Floating point with 64 bits of precision, in integers, for the rare inputs that need it. */
#ifndef KARAT_MATH_WIDE_H
#define KARAT_MATH_WIDE_H

#include <karat/api.h>

/*
 * fraction * 2^(exponent - 64). The fraction is 0 or has its top bit set. No infinity or NaN.
 * Its temporaries are most of a microcontroller's deepest stack, so it takes no more words than it
 * must. On a host, a size of 12 bytes would make it half as fast.
 */
typedef struct __attribute__((packed, aligned(sizeof(void *)))) karat_wide {
    uint64_t fraction;
    int16_t exponent;
    bool negative;
} karat_wide;

karat_wide karat_wide_from_int(int32_t n);

/* For a finite x. */
karat_wide karat_wide_from_float(float x);

/* The nearest float. One that is subnormal is rounded twice. */
float karat_wide_to_float(karat_wide x);

/* Each is good to a few units of the last bit of its largest operand or its result. */
karat_wide karat_wide_add(karat_wide a, karat_wide b);
karat_wide karat_wide_subtract(karat_wide a, karat_wide b);
karat_wide karat_wide_multiply(karat_wide a, karat_wide b);
karat_wide karat_wide_inverse(karat_wide x);
karat_wide karat_wide_log(karat_wide x);

/* For n >= 1. */
karat_wide karat_wide_power(karat_wide x, int32_t n);

#endif
