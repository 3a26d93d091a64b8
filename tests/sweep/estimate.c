#include "sweep/estimate.h"

/* Below this, a term or two of a series is exact to a double. Half of all floats are. */
#define TINY 0x1p-30

#define EULER_GAMMA 0.57721566490153286

/* B(2j) / (2j)! for j from 1. */
static const double bernoulli[] = {
    1 / 12.0,          -1 / 720.0,     1 / 30240.0,
    -1 / 1209600.0,    1 / 47900160.0, -691 / 1307674368000.0,
    1 / 74724249600.0,
};
enum { SERIES = sizeof bernoulli / sizeof bernoulli[0] };

static estimate plain(double value) {
    return (estimate){value, fabs(value)};
}

static double power(double x, int n) {
    double result = 1;
    for (; n > 0; n /= 2, x *= x) {
        result *= n % 2 == 1 ? x : 1;
    }
    return result;
}

/* The sum of (x + k)^-s over k >= 0, for x > 0. For s = 1, -digamma(x). */
static double zeta(int s, double x) {
    double sum = 0;
    for (; x < 10 + 2 * s; x++) {
        sum += power(1 / x, s);
    }
    const double inverse = 1 / x;
    double series = 0;
    for (int j = x < 0x1p24 ? SERIES : 1; j > 0; j--) {
        series = bernoulli[j - 1] + series * (inverse * inverse * (s + 2 * j - 1) * (s + 2 * j));
    }
    const double integral = s == 1 ? -log(x) : power(inverse, s - 1) / (s - 1);
    return sum + integral + power(inverse, s) * (0.5 + s * series * inverse);
}

/* The sum of (offset + k)^-s over every integer k, for 0 < offset <= 1/2. */
static estimate periodic_zeta(int s, double offset) {
    if (s % 2 == 1 && offset == 0.5) {
        return plain(0);
    }
    if (s == 1) {
        return plain(M_PI / tan(M_PI * offset));
    }
    if (s == 2) {
        return plain(power(M_PI / sin(M_PI * offset), 2));
    }
    const double first = zeta(s, offset);
    return (estimate){first + power(-1, s) * zeta(s, 1 - offset), 2 * first};
}

static estimate polygamma(int order, double factorial, double x) {
    const int s = order + 1;
    const double parity = s % 2 == 0 ? 1 : -1;
    if (fabs(x) < TINY) {
        return plain(factorial * power(-1 / x, s) - (order == 0 ? EULER_GAMMA : 0));
    }
    if (x > 0) {
        const double value = parity * factorial * zeta(s, x);
        return (estimate){value, fabs(value) + (order == 0)};
    }
    if (!isfinite(x) || x < -0x1p23 || x == rint(x)) {
        return plain(parity > 0 && isfinite(x) ? INFINITY : NAN);
    }
    const double offset = x - rint(x);
    const estimate periodic = periodic_zeta(s, fabs(offset));
    const double mirrored = zeta(s, 1 - x);
    return (estimate){factorial * ((offset < 0 ? 1 : parity) * periodic.value - mirrored),
                      factorial * (periodic.scale + fabs(mirrored) + (order == 0))};
}

/* The C library, but for the ranges that it is slow to find trivial. */
static double quick_exp(double x) {
    if (fabs(x) < TINY) {
        return 1 + x;
    }
    return x > 200 ? INFINITY : x < -200 ? 0 : exp(x);
}

static double quick_lgamma(double x) {
    if (fabs(x) < TINY) {
        return -log(fabs(x)) - EULER_GAMMA * x;
    }
    return x < -0x1p23 ? INFINITY : lgamma(x);
}

static double elementary(op_id op, double a, double b) {
    switch (op) {
    case OP_EXP:
        return quick_exp(a);
    case OP_LOG:
        return a < 0 ? NAN : log(a);
    case OP_TANH:
        return fabs(a) < TINY ? a : fabs(a) > 30 ? copysign(1, a) : tanh(a);
    case OP_SIGMOID:
        return 1 / (1 + quick_exp(-a));
    case OP_LGAMMA:
        return quick_lgamma(a);
    default:
        return pow(a, b);
    }
}

void estimate_all(math_subject subject, const float *a, const float *b, estimate *y, size_t n) {
    const bool derivative = subject.op == OP_DIGAMMA || subject.op == OP_POLYGAMMA;
    const double factorial = tgamma(subject.order + 1);
    for (size_t i = 0; i < n; i++) {
        y[i] = derivative ? polygamma(subject.order, factorial, a[i])
                          : plain(elementary(subject.op, a[i], b[i]));
    }
}
