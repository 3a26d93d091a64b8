#include "support/math_subject.h"

#include "oracle/definition.h"

static const struct {
    void (*array)(const float *x, float *y, size_t n);
    float (*scalar)(float x);
} unary[OP_COUNT] = {
    [OP_EXP] = {karat_exp_f32, karat_expf},
    [OP_LOG] = {karat_log_f32, karat_logf},
    [OP_TANH] = {karat_tanh_f32, karat_tanhf},
    [OP_SIGMOID] = {karat_sigmoid_f32, karat_sigmoidf},
    [OP_LGAMMA] = {karat_lgamma_f32, karat_lgammaf},
    [OP_DIGAMMA] = {karat_digamma_f32, karat_digammaf},
};

void math_call_array(math_subject subject, const float *a, const float *b, float *y, size_t n) {
    if (subject.op == OP_POW) {
        karat_pow_f32(a, b, y, n);
    } else if (subject.op == OP_POLYGAMMA) {
        karat_polygamma_f32(subject.order, a, y, n);
    } else {
        unary[subject.op].array(a, y, n);
    }
}

float math_call_scalar(math_subject subject, float a, float b) {
    if (subject.op == OP_POW) {
        return karat_powf(a, b);
    }
    return subject.op == OP_POLYGAMMA ? karat_polygammaf(subject.order, a)
                                      : unary[subject.op].scalar(a);
}

static float any_float(rng *source) {
    return math_float_from_bits((uint32_t)rng_next(source));
}

static double uniform(rng *source, double low, double high) {
    return low + (high - low) * rng_unit(source);
}

/* Up to 2^20 floats away from x, and as often very close as far. */
static float beside(rng *source, double x) {
    const int64_t reach = (int64_t)1 << rng_below(source, 21);
    return math_float_from_bits(math_bits((float)x) + (uint32_t)rng_between(source, -reach, reach));
}

static double signed_power_of_two(rng *source) {
    const double size = exp2((double)rng_below(source, 25));
    return rng_one_in(source, 2) ? size : -size;
}

static float draw_argument(math_subject subject, rng *source) {
    switch (rng_below(source, 7)) {
    case 0:
        return any_float(source);
    case 1:
        return (float)uniform(source, -110, 110);
    case 2:
        return (float)uniform(source, -12, 12);
    case 3: /* Poles are at the integers, and the roots of even orders near the halves. */
        return beside(source, (double)rng_between(source, -24, 6) / 2);
    case 4:
        return (float)-exp2(uniform(source, -8, 24));
    case 5: /* Here x + 1 starts to need another bit. */
        return beside(source, signed_power_of_two(source));
    default: /* The range in which polygamma neither overflows nor vanishes. */
        return (float)((1 + subject.order / 3.0) *
                       exp2(uniform(source, -150, 150) / (subject.order + 1)));
    }
}

static float draw_base(rng *source) {
    switch (rng_below(source, 4)) {
    case 0:
        return fabsf(any_float(source));
    case 1:
        return beside(source, 1);
    case 2: /* An error in the log counts most here. */
        return (float)uniform(source, 0.7, 1.45);
    default:
        return (float)uniform(source, 0, 20);
    }
}

/* Mostly exponents that spread the result over all floats, or put it at the edge of overflow. */
static void draw_power(rng *source, float *a, float *b) {
    *a = draw_base(source);
    const double octaves = log2((double)*a);
    switch (rng_below(source, 8)) {
    case 0:
        *a = any_float(source);
        *b = any_float(source);
        break;
    case 1:
        *a = -*a;
        *b = (float)round(uniform(source, -152, 130) / octaves);
        break;
    case 2:
        *b = (float)(128 / octaves);
        break;
    default:
        *b = (float)(uniform(source, -152, 130) / octaves);
    }
}

void math_draw(math_subject subject, rng *source, float *a, float *b, size_t n) {
    for (size_t i = 0; i < n; i++) {
        if (subject.op == OP_POW) {
            draw_power(source, &a[i], &b[i]);
        } else {
            a[i] = draw_argument(subject, source);
            b[i] = 0;
        }
    }
}

double math_truth(math_subject subject, float a, float b) {
    const approximation of =
        family_definitions[op_of(subject.op)->family]->approximates(subject.op);
    return evaluate_exactly(of.exact, a, subject.op == OP_POW ? b : (float)subject.order).precise;
}
