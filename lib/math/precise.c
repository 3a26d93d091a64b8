#include "math/precise.h"
#include "core/config.h"
#include "math/wide.h"

/* From tools/math-coefficients. The ratios are B(2j) / (2j)! for j from 1. */
static const karat_wide wide_bernoulli_ratios[] = {
    {0xAAAAAAAAAAAAAAABU, -3, false},  {0xB60B60B60B60B60BU, -9, true},
    {0x8AB355E008AB355EU, -14, false}, {0xDDEBBC99A7785563U, -20, true},
    {0xB354795FB875ED15U, -25, false}, {0x91402EB22133F7BAU, -30, true},
    {0xEB6D9627048B0FDCU, -36, false}, {0xBED270FBCCAAE260U, -41, true}};
static const karat_wide wide_log_root_two_pi = {0xEB3F8E4325F5A535U, 0, false};
static const karat_wide wide_log_overflow = {0xB17217F6D1CF796CU, 7, false};

static const karat_wide one = {1ULL << 63, 1, false};
static const karat_wide half = {1ULL << 63, 0, false};

/* The recurrence takes an argument this far up, and the asymptotic series does the rest. */
enum { STEPS = 12 };

/* The sum of (x + k)^-s over the steps, as a fraction, and where the steps end. */
typedef struct climb {
    karat_wide numerator, denominator, z;
} climb;

static climb climb_from(karat_wide x, int32_t s) {
    climb at = {one, karat_wide_power(x, s), karat_wide_add(x, one)};
    for (int k = 1; k < STEPS; k++) {
        const karat_wide power = karat_wide_power(at.z, s);
        at.numerator = karat_wide_add(karat_wide_multiply(at.numerator, power), at.denominator);
        at.denominator = karat_wide_multiply(at.denominator, power);
        at.z = karat_wide_add(at.z, one);
    }
    return at;
}

/* The sum over j of B(2j) / (2j)! * (s + 1) (s + 2) ... (s + 2j - 2) / z^(2j - 1). */
static karat_wide asymptotic_series(karat_wide inverse, int32_t s) {
    const karat_wide square = karat_wide_multiply(inverse, inverse);
    int32_t j = KARAT_COUNT_OF(wide_bernoulli_ratios) - 1;
    karat_wide sum = wide_bernoulli_ratios[j];
    for (; j > 0; j--) {
        const karat_wide rise = karat_wide_from_int((s + 2 * j - 1) * (s + 2 * j));
        sum = karat_wide_add(wide_bernoulli_ratios[j - 1],
                             karat_wide_multiply(sum, karat_wide_multiply(square, rise)));
    }
    return karat_wide_multiply(sum, inverse);
}

static karat_wide log_gamma(karat_wide x) {
    const climb at = climb_from(x, 1);
    karat_wide y = karat_wide_multiply(karat_wide_subtract(at.z, half), karat_wide_log(at.z));
    y = karat_wide_subtract(karat_wide_subtract(y, at.z), karat_wide_log(at.denominator));
    y = karat_wide_add(y, wide_log_root_two_pi);
    return karat_wide_add(y, asymptotic_series(karat_wide_inverse(at.z), 0));
}

/* The sum of (x + k)^-s over k >= 0. For s = 1, where that diverges, -digamma(x). */
static karat_wide zeta(karat_wide x, int32_t s) {
    const climb at = climb_from(x, s);
    const karat_wide inverse = karat_wide_inverse(at.z);
    const karat_wide series =
        karat_wide_multiply(asymptotic_series(inverse, s), karat_wide_from_int(s));
    karat_wide y = karat_wide_multiply(karat_wide_add(half, series), karat_wide_power(inverse, s));
    y = karat_wide_add(y, karat_wide_multiply(at.numerator, karat_wide_inverse(at.denominator)));
    if (s == 1) {
        return karat_wide_subtract(y, karat_wide_log(at.z));
    }
    return karat_wide_add(y, karat_wide_multiply(karat_wide_power(inverse, s - 1),
                                                 karat_wide_inverse(karat_wide_from_int(s - 1))));
}

static karat_wide factorial(int32_t n) {
    karat_wide product = one;
    for (int32_t k = 2; k <= n; k++) {
        product = karat_wide_multiply(product, karat_wide_from_int(k));
    }
    return product;
}

/*
 * The reflection formulas, with no sine or cotangent: the part of each that has period 1 is the
 * same formula's other side at the fraction of x.
 */
float karat_precise_gamma(int32_t order, float x) {
    const karat_wide wide_x = karat_wide_from_float(x);
    const karat_wide to_ceiling = karat_wide_subtract(karat_wide_from_int((int32_t)x), wide_x);
    const karat_wide to_floor = karat_wide_subtract(one, to_ceiling);
    const karat_wide mirrored = karat_wide_subtract(one, wide_x);
    if (order == KARAT_LGAMMA_ORDER) {
        const karat_wide periodic = karat_wide_add(log_gamma(to_floor), log_gamma(to_ceiling));
        return karat_wide_to_float(karat_wide_subtract(periodic, log_gamma(mirrored)));
    }
    const int32_t s = order + 1;
    karat_wide above = zeta(to_floor, s);
    above.negative = above.negative != (order % 2 == 0);
    const karat_wide sum =
        karat_wide_subtract(karat_wide_add(above, zeta(to_ceiling, s)), zeta(mirrored, s));
    return karat_wide_to_float(karat_wide_multiply(sum, factorial(order)));
}

bool karat_precise_pow_overflows(float a, float b) {
    const karat_wide log =
        karat_wide_multiply(karat_wide_log(karat_wide_from_float(a)), karat_wide_from_float(b));
    return !karat_wide_subtract(log, wide_log_overflow).negative;
}

int32_t karat_precise_factorial(int32_t n, float parts[2]) {
    const karat_wide product = factorial(n);
    const karat_wide fraction = {product.fraction, 0, false};
    parts[0] = karat_wide_to_float(fraction);
    parts[1] = karat_wide_to_float(karat_wide_subtract(fraction, karat_wide_from_float(parts[0])));
    return product.exponent;
}
