#include "oracle/math.h"
#include "oracle/oracle.h"

/* Beside a root, cancellation takes about 30 bits of these. */
enum { PRECISION = 128 };

/* B(2), B(4) and so on, as fractions. */
static const double bernoulli[][2] = {
    {1, 6},
    {-1, 30},
    {1, 42},
    {-1, 30},
    {5, 66},
    {-691, 2730},
    {7, 6},
    {-3617, 510},
    {43867, 798},
    {-174611, 330},
    {854513, 138},
    {-236364091, 2730},
    {8553103, 6},
    {-23749461029, 870},
    {8615841276005, 14322},
};

/* Adds the sum of (z + k)^-s over k >= 0 by Euler-Maclaurin. */
static void add_zeta_tail(mpfr_t sum, long s, const mpfr_t z) {
    MPFR_DECL_INIT(factor, PRECISION);
    MPFR_DECL_INIT(term, PRECISION);
    mpfr_pow_si(factor, z, 1 - s, MPFR_RNDN);
    mpfr_div_si(factor, factor, s - 1, MPFR_RNDN);
    mpfr_add(sum, sum, factor, MPFR_RNDN);
    mpfr_pow_si(term, z, -s, MPFR_RNDN);
    mpfr_div_si(term, term, 2, MPFR_RNDN);
    mpfr_add(sum, sum, term, MPFR_RNDN);
    for (long k = 1; k <= (long)(sizeof bernoulli / sizeof bernoulli[0]); k++) {
        mpfr_mul_si(factor, factor, (s + 2 * k - 3) * (s + 2 * k - 2), MPFR_RNDN);
        mpfr_div_si(factor, factor, (2 * k - 1) * 2 * k, MPFR_RNDN);
        mpfr_div(factor, factor, z, MPFR_RNDN);
        mpfr_div(factor, factor, z, MPFR_RNDN);
        mpfr_mul_d(term, factor, bernoulli[k - 1][0], MPFR_RNDN);
        mpfr_div_d(term, term, bernoulli[k - 1][1], MPFR_RNDN);
        mpfr_add(sum, sum, term, MPFR_RNDN);
    }
}

/* The sum of (x + k)^-s over k >= 0, for x > 0, good to about 100 bits. */
static void hurwitz_zeta(mpfr_t sum, long s, const mpfr_t x) {
    MPFR_DECL_INIT(z, PRECISION);
    MPFR_DECL_INIT(term, PRECISION);
    mpfr_set(z, x, MPFR_RNDN);
    mpfr_set_zero(sum, 1);
    for (int k = 0; k < 32; k++) {
        mpfr_pow_ui(term, z, s, MPFR_RNDN);
        mpfr_ui_div(term, 1, term, MPFR_RNDN);
        mpfr_add(sum, sum, term, MPFR_RNDN);
        mpfr_add_ui(z, z, 1, MPFR_RNDN);
    }
    add_zeta_tail(sum, s, z);
}

/* Adds `sign` times the zeta of 1 - x. */
static void add_mirrored_zeta(mpfr_t sum, long sign, long s, const mpfr_t x) {
    MPFR_DECL_INIT(mirrored, PRECISION);
    MPFR_DECL_INIT(zeta, PRECISION);
    mpfr_ui_sub(mirrored, 1, x, MPFR_RNDN);
    hurwitz_zeta(zeta, s, mirrored);
    mpfr_mul_si(zeta, zeta, sign, MPFR_RNDN);
    mpfr_add(sum, sum, zeta, MPFR_RNDN);
}

/* For x < 0: the sum over every integer k, which has period 1, less the terms with k < 0. */
static void reflected_zeta(mpfr_t sum, long s, const mpfr_t x) {
    const long parity = s % 2 == 0 ? 1 : -1;
    MPFR_DECL_INIT(offset, PRECISION);
    mpfr_round(offset, x);
    mpfr_sub(offset, x, offset, MPFR_RNDN);
    const long side = mpfr_sgn(offset) < 0 ? parity : 1;
    mpfr_abs(offset, offset, MPFR_RNDN);
    hurwitz_zeta(sum, s, offset);
    add_mirrored_zeta(sum, parity, s, offset);
    mpfr_mul_si(sum, sum, side, MPFR_RNDN);
    add_mirrored_zeta(sum, -parity, s, x);
}

int exact_polygamma(mpfr_ptr y, mpfr_srcptr x, mpfr_srcptr n, mpfr_rnd_t rounding) {
    const long order = mpfr_get_si(n, rounding);
    const bool odd = order % 2 == 1;
    const bool pole = mpfr_integer_p(x) && mpfr_cmp_ui(x, 0) <= 0;
    if (pole && odd) {
        mpfr_set_inf(y, 1);
    } else if (mpfr_zero_p(x)) {
        mpfr_set_inf(y, mpfr_signbit(x) ? 1 : -1);
    } else if (pole || mpfr_nan_p(x) || (mpfr_inf_p(x) && mpfr_signbit(x))) {
        mpfr_set_nan(y);
    } else if (order == 0) {
        mpfr_digamma(y, x, MPFR_RNDN);
    } else {
        (mpfr_signbit(x) ? reflected_zeta : hurwitz_zeta)(y, order + 1, x);
        for (long k = 2; k <= order; k++) {
            mpfr_mul_si(y, y, k, MPFR_RNDN);
        }
        mpfr_mul_si(y, y, odd ? 1 : -1, MPFR_RNDN);
    }
    return 0;
}

int exact_sigmoid(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t rounding) {
    mpfr_neg(y, x, rounding);
    mpfr_exp(y, y, rounding);
    mpfr_add_ui(y, y, 1, rounding);
    return mpfr_ui_div(y, 1, y, rounding);
}

int exact_lgamma(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t rounding) {
    int sign = 0;
    return mpfr_lgamma(y, &sign, x, rounding);
}

exact_value evaluate_exactly(exact_function function, float a, float b) {
    MPFR_DECL_INIT(y, PRECISION);
    MPFR_DECL_INIT(first, 24);
    MPFR_DECL_INIT(second, 24);
    mpfr_set_flt(first, a, MPFR_RNDN);
    mpfr_set_flt(second, b, MPFR_RNDN);
    if (function.of_one != NULL) {
        function.of_one(y, first, MPFR_RNDN);
    } else {
        function.of_two(y, first, second, MPFR_RNDN);
    }
    return (exact_value){mpfr_get_flt(y, MPFR_RNDN), mpfr_get_d(y, MPFR_RNDN)};
}

void oracle_end_thread(void) {
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
}
