/* Approximations that are poor on part of their range, and arithmetic in too few bits. */
#include "conform/faults/kinds.h"

#include <math.h>

/* 32 to 64 ULP: far more than any tolerance, and too little to see in print. */
static const double SLIGHT = 0x1p-18;

static void spoil_if(element *work, bool affected) {
    work->real *= affected ? 1 + SLIGHT : 1;
}

static void spoil_binade(const reference *oracle, element *work) {
    combine_terms(oracle, work);
    double low = ldexp(1, variant_of(oracle));
    spoil_if(work, fabsf(work->terms[0][0]) >= low && fabsf(work->terms[0][0]) < 2 * low);
}

static void spoil_negative(const reference *oracle, element *work) {
    combine_terms(oracle, work);
    spoil_if(work, work->terms[0][0] < 0);
}

/* The last 64th of each interval between multiples of log(2), or between powers of two. */
static void spoil_reduction_borders(const reference *oracle, element *work) {
    float x = work->terms[0][0];
    int exponent = 0;
    double turns = oracle->call.op->id == OP_LOG ? 2 * frexpf(x, &exponent) : x * M_LOG2E + 0.5;
    combine_terms(oracle, work);
    spoil_if(work, turns - floor(turns) > 63.0 / 64);
}

/* A difference of two terms near 1 keeps their absolute error, however small it is. */
static void cancel(const reference *oracle, element *work) {
    combine_terms(oracle, work);
    work->real = fabs(work->real) < 1 ? round(work->real * 0x1p24) / 0x1p24 : work->real;
}

/* pi * x is rounded before its sine or tangent is taken. */
static void reflect_carelessly(const reference *oracle, element *work) {
    float x = work->terms[0][0];
    work->terms[0][0] = x < 0 && x != floorf(x) ? nextafterf(x, 0) : x;
    combine_terms(oracle, work);
}

/* The exponent is rounded to float32 on its way to exp2 or exp. */
static void round_exponent(const reference *oracle, element *work) {
    combine_terms(oracle, work);
    if (isnormal((float)work->real)) {
        double power = portable_log(fabs(work->real)) * M_LOG2E;
        work->real = copysign(portable_exp((float)power * M_LN2), work->real);
    }
}

static const char *const halves[] = {[KARAT_FLOAT16] = "float16", [KARAT_BFLOAT16] = "bfloat16"};

static void shorten_result(const reference *oracle, element *work) {
    scale_result(oracle, work);
    work->scaled.real = round_to_dtype(work->scaled.real, variant_of(oracle));
}

static void shorten_inputs(const reference *oracle, element *work) {
    load_terms(oracle, work);
    for (size_t input = 0; input < 2; input++) {
        for (size_t k = 0; k < work->count; k++) {
            work->terms[input][k] =
                (float)round_to_dtype(work->terms[input][k], variant_of(oracle));
        }
    }
}

static void shorten_sum(const reference *oracle, element *work) {
    bool linear = oracle->call.op->family == FAMILY_LINEAR;
    double sum = work->bias.real;
    for (size_t k = 0; k < work->count; k++) {
        double term = (double)work->terms[0][k] * (linear ? work->terms[1][k] : 1);
        sum = round_to_dtype(sum + term, variant_of(oracle));
    }
    work->real = sum;
}

static void multiply_by_reciprocal(const reference *oracle, element *work) {
    (void)oracle;
    work->real = work->terms[0][0] * (1 / work->terms[1][0]);
}

#define HALVES .variants = {KARAT_FLOAT16, KARAT_BFLOAT16}, .words = halves
#define INEXACT (APPROXIMATED | SUMS | SOFTMAXES | OPS(OP_ADD, OP_DIV) | OP(OP_NLL_LOSS))

static const fault faults[] = {
    {"An error of 32 ULP on the binade from 2^#", APPROXIMATED, FLOATS, RARE,
     .variants = {0, -1, 1, 2, 3, 5, -4, -12}, .steps.combine = spoil_binade},
    {"An error of 32 ULP on the binade from 2^#",
     OP(OP_LOG) | OP(OP_SQRT) | OP(OP_LGAMMA) | OP(OP_DIGAMMA), FLOATS, RARE,
     .variants = {-100, -40, 20, 64, 100}, .steps.combine = spoil_binade},
    {"An error of 32 ULP for negative inputs", FUNCTIONS & ~OP(OP_LOG), FLOATS, RARE,
     .steps.combine = spoil_negative},
    {"An error of 32 ULP beside the borders of the range reduction",
     OP(OP_EXP) | OP(OP_LOG) | OP(OP_SIGMOID), FLOATS, RARE,
     .steps.combine = spoil_reduction_borders},
    {"Cancellation near the function's zeros",
     OP(OP_LOG) | OP(OP_TANH) | OP(OP_SIGMOID) | OP(OP_LGAMMA) | OP(OP_DIGAMMA), FLOATS, PLAIN,
     .steps.combine = cancel},
    {"Reflecting a negative input with a rounded pi * x", GAMMAS, FLOATS, RARE,
     .steps.combine = reflect_carelessly},
    {"Rounding the exponent to float32, as a fast exp or pow does,", OP(OP_EXP) | OP(OP_POW),
     FLOATS, PLAIN, .steps.combine = round_exponent},
    {"Rounding the result to #", INEXACT, REAL | FLOATS, PLAIN, HALVES,
     .steps.scale = shorten_result},
    {"Rounding the inputs to #", INEXACT, REAL | FLOATS, PLAIN, HALVES,
     .steps.load = shorten_inputs},
    {"Accumulating in #", SUMS, REAL | FLOATS, PLAIN, HALVES, .steps.combine = shorten_sum},
    {"Multiplying by the reciprocal", OP(OP_DIV), FLOATS, COMMON,
     .steps.combine = multiply_by_reciprocal},
};

const fault_kind accuracy_faults = {"accuracy", faults, COUNT_OF(faults)};
