/* How one accumulator becomes an output, before the zero point and the clamp (docs/rounding.md). */
#ifndef CLI_ORACLE_SCALING_H
#define CLI_ORACLE_SCALING_H

#include <karat/quantize.h>

/* One factor in the form that each rule needs, so a copy with another `rule` is ready for use. */
typedef struct scaling {
    karat_requantize rule; /* any but dequantize */
    bool wide;             /* the accumulator has 64 bits */
    bool too_large;        /* for the integer rules, which makes the call invalid */
    int32_t multiplier;    /* the integer rules' factor is multiplier * 2^(shift - 31) */
    int32_t shift;
    float factor32;
    double factor64;
} scaling;

/* For a factor that is not negative. */
scaling scaling_of(double factor, karat_requantize rule);

/* Never decreases as the accumulator grows. Results beyond int32 saturate. */
int32_t scaling_apply(const scaling *how, int64_t accumulator);

/* (a * b + 2^30) >> 31, saturated: the first of double rounding's two steps. */
int32_t rounded_high_product(int32_t a, int32_t b);

/* value / 2^bits, rounded half away from zero: the second. */
int64_t rounded_shift(int64_t value, int bits);

int64_t clamp_integer(int64_t value, int64_t lowest, int64_t highest);

/* The low `bits` of a value, as a signed number. */
int64_t wrap_to_bits(int64_t value, int bits);

#endif
