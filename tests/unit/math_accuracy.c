/* The math functions against MPFR: a seeded sample, and the inputs that are hardest. */
#include "support/math_subject.h"

#include <criterion/criterion.h>
#include <float.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static const math_subject unary[] = {
    {OP_EXP, 0},       {OP_LOG, 0},       {OP_TANH, 0},       {OP_SIGMOID, 0},
    {OP_LGAMMA, 0},    {OP_DIGAMMA, 0},   {OP_POLYGAMMA, 0},  {OP_POLYGAMMA, 1},
    {OP_POLYGAMMA, 2}, {OP_POLYGAMMA, 3}, {OP_POLYGAMMA, 63}, {OP_POLYGAMMA, 64},
};
static const math_subject power = {OP_POW, 0};

/* Each is tried with both signs. */
static const float special[] = {
    0,        FLT_TRUE_MIN, 1e-40F,   FLT_MIN, 0x1p-70F,   0x1p-40F,   0.5F,    1,       1.5F,
    2,        2.5F,         3,        64,      8000000.5F, 8388607.5F, 0x1p23F, 8388609, 0x1p24F,
    0x1p100F, FLT_MAX,      INFINITY, NAN,
};

static double error_at(math_subject subject, float a, float b) {
    const double truth = math_truth(subject, a, b);
    return math_error(math_call_scalar(subject, a, b), truth);
}

static void expect_within_one_ulp(math_subject subject, float a, float b) {
    const double error = error_at(subject, a, b);
    cr_assert(error < 1, "op %d of order %d is %g ULP off at %a, %a", subject.op, subject.order,
              error, a, b);
}

static void expect_around(math_subject subject, float x) {
    for (int32_t step = -4; step <= 4; step++) {
        expect_within_one_ulp(subject, math_float_from_bits(math_bits(x) + (uint32_t)step), 0);
    }
}

static void expect_sample(math_subject subject, size_t count) {
    rng source = rng_for((uint64_t)subject.order, "math accuracy");
    for (size_t i = 0; i < count; i++) {
        float a;
        float b;
        math_draw(subject, &source, &a, &b, 1);
        expect_within_one_ulp(subject, a, b);
    }
}

Test(math_accuracy, the_measure_sees_every_kind_of_error) {
    cr_expect(math_error(1 + 0x1p-23F, 1) == 1);
    cr_expect(math_error(1, 1 - 0x1p-25) == 0.5);
    cr_expect(math_error(0, 0x1p-149) == 1);
    cr_expect(math_error(FLT_MAX, 0x1p128) == INFINITY);
    cr_expect(math_error(INFINITY, FLT_MAX) == INFINITY);
    cr_expect(math_error(0, -0.0) == INFINITY);
    cr_expect(math_error(1, NAN) == INFINITY);
    cr_expect(math_error(NAN, 1) == INFINITY);
    cr_expect(math_error(-NAN, NAN) == 0);
}

Test(math_accuracy, seeded_sample) {
    for (size_t i = 0; i < COUNT(unary); i++) {
        expect_sample(unary[i], unary[i].op < OP_LGAMMA ? 10000 : 1000);
    }
    expect_sample(power, 20000);
}

Test(math_accuracy, seeded_sample_of_every_order) {
    for (int32_t order = 4; order <= KARAT_MAX_POLYGAMMA_ORDER; order++) {
        expect_sample((math_subject){OP_POLYGAMMA, order}, 100);
    }
}

Test(math_accuracy, worst_inputs_keep_their_documented_error) {
    static const struct {
        math_subject subject;
        float a, b;
        double error;
    } worst[] = {
        {{OP_EXP, 0}, -0x1.765026p+2F, 0, 0.892},
        {{OP_LOG, 0}, 0x1.91059cp+0F, 0, 0.920},
        {{OP_TANH, 0}, 0x1.c548aap-1F, 0, 0.886},
        {{OP_SIGMOID, 0}, -0x1.196b3ep+6F, 0, 0.870},
        {{OP_LGAMMA, 0}, -0x1.3aac6ep+1F, 0, 0.694},
        {{OP_DIGAMMA, 0}, -0x1.4e317cp+1F, 0, 0.618},
        {{OP_POLYGAMMA, 1}, 0x1.847b86p+126F, 0, 0.751},
        {{OP_POLYGAMMA, 37}, 0x1.1d9c44p+7F, 0, 0.751},
        {{OP_POW, 0}, 0x1.0fe5d4p+0F, -0x1.6af9f4p+10F, 0.775},
        {{OP_POW, 0}, 0x1.10076ap+0F, -0x1.67bda2p+10F, 0.818},
    };
    for (size_t i = 0; i < COUNT(worst); i++) {
        cr_expect_leq(error_at(worst[i].subject, worst[i].a, worst[i].b), worst[i].error, "row %zu",
                      i);
    }
}

Test(math_accuracy, special_values) {
    for (size_t i = 0; i < 2 * COUNT(special); i++) {
        const float a = i % 2 == 0 ? special[i / 2] : -special[i / 2];
        for (size_t k = 0; k < COUNT(unary); k++) {
            expect_within_one_ulp(unary[k], a, 0);
        }
        for (size_t k = 0; k < COUNT(special); k++) {
            expect_within_one_ulp(power, a, special[k]);
            expect_within_one_ulp(power, a, -special[k]);
        }
    }
}

Test(math_accuracy, poles_have_the_documented_values) {
    cr_expect(karat_lgammaf(-3) == INFINITY && karat_lgammaf(-INFINITY) == INFINITY);
    cr_expect(karat_digammaf(0.0F) == -INFINITY && karat_digammaf(-0.0F) == INFINITY);
    cr_expect(isnan(karat_digammaf(-3)) && isnan(karat_digammaf(-INFINITY)));
    cr_expect(karat_polygammaf(1, -3) == INFINITY && karat_polygammaf(3, -0.0F) == INFINITY);
    cr_expect(karat_polygammaf(2, 0.0F) == -INFINITY && karat_polygammaf(2, -0.0F) == INFINITY);
    cr_expect(isnan(karat_polygammaf(2, -3)) && isnan(karat_polygammaf(1, -INFINITY)));
}

Test(math_accuracy, edges_of_overflow_and_underflow) {
    const float exp_edges[] = {88.72284F, 87, -87, -87.33655F, -103.97208F};
    for (size_t i = 0; i < COUNT(exp_edges); i++) {
        expect_around((math_subject){OP_EXP, 0}, exp_edges[i]);
        expect_around((math_subject){OP_SIGMOID, 0}, exp_edges[i]);
    }
    expect_around((math_subject){OP_LGAMMA, 0}, 4.085003e36F);
    expect_around((math_subject){OP_DIGAMMA, 0}, 0x1p-128F);
    for (int32_t n = 1; n <= KARAT_MAX_POLYGAMMA_ORDER; n++) {
        expect_around((math_subject){OP_POLYGAMMA, n},
                      (float)pow(tgamma(n + 1) / FLT_MAX, 1.0 / (n + 1)));
    }
}

/* Halves the span from `low` to `high`, over which the function changes sign once. */
static float root_between(math_subject subject, float low, float high) {
    const bool low_sign = signbit(math_call_scalar(subject, low, 0));
    for (int i = 0; i < 40; i++) {
        const float middle = (low + high) / 2;
        const bool middle_sign = signbit(math_call_scalar(subject, middle, 0));
        *(middle_sign == low_sign ? &low : &high) = middle;
    }
    return low;
}

Test(math_accuracy, beside_roots) {
    const math_subject log_gamma = {OP_LGAMMA, 0};
    expect_around(log_gamma, 1);
    expect_around(log_gamma, 2);
    expect_around((math_subject){OP_DIGAMMA, 0}, 1.4616321F);
    for (int k = 2; k < 12; k++) {
        const float middle = -0.5F - (float)k;
        expect_around(log_gamma, root_between(log_gamma, middle, middle + 0.5F));
        expect_around(log_gamma, root_between(log_gamma, middle, middle - 0.5F));
    }
    for (int32_t order = 0; order <= KARAT_MAX_POLYGAMMA_ORDER; order += order < 8 ? 2 : 14) {
        const math_subject even = {OP_POLYGAMMA, order};
        for (int k = 0; k < 1 << 21; k = 3 * k + 1) {
            expect_around(even, root_between(even, -0.25F - (float)k, -1 - (float)k));
        }
    }
}

Test(math_accuracy, powers_that_a_float_can_hold_are_exact) {
    for (int n = -149; n <= 127; n++) {
        cr_assert(karat_powf(2, (float)n) == ldexpf(1, n), "2^%d", n);
    }
    for (int base = -255; base <= 255; base++) {
        cr_assert(karat_powf((float)base, 3) == (float)(base * base * base), "%d^3", base);
        cr_assert(karat_powf((float)(base * base), 0.5F) == fabsf((float)base), "root of %d^2",
                  base);
    }
    cr_expect(karat_powf(FLT_MAX, 1) == FLT_MAX && karat_powf(2, 128) == INFINITY);
}
