/* Approximations that are poor on part of their range, and arithmetic in too few bits. */
#include "conform/faults/kinds.h"

#include <math.h>

/* 32 to 64 ULP: far more than any tolerance, and too little to see in print. */
static const double SLIGHT = 0x1p-18;

void spoil_if(element *work, bool affected) {
    work->real *= affected ? 1 + SLIGHT : 1;
}

void spoil_binade(const reference *oracle, element *work) {
    double low = ldexp(1, variant_of(oracle));
    spoil_if(work, fabsf(work->terms[0][0]) >= low && fabsf(work->terms[0][0]) < 2 * low);
}

/* The exponent is rounded to float32 on its way to exp2 or exp. */
void round_exponent(const reference *oracle, element *work) {
    (void)oracle;
    if (isnormal((float)work->real)) {
        double power = portable_log(fabs(work->real)) * M_LOG2E;
        work->real = copysign(portable_exp((float)power * M_LN2), work->real);
    }
}

static const char *const halves[] = {[KARAT_FLOAT16] = "float16", [KARAT_BFLOAT16] = "bfloat16"};

static void shorten_result(const reference *oracle, element *work) {
    work->scaled.real = round_to_dtype(work->scaled.real, variant_of(oracle));
}

static void shorten_inputs(const reference *oracle, element *work) {
    for (size_t input = 0; input < 2; input++) {
        for (size_t k = 0; k < work->count; k++) {
            work->terms[input][k] =
                (float)round_to_dtype(work->terms[input][k], variant_of(oracle));
        }
    }
}

static void shorten_sum(const reference *oracle, element *work) {
    bool linear = call_has(&oracle->call, HAS_WEIGHTS);
    double sum = work->bias.real;
    for (size_t k = 0; k < work->count; k++) {
        double term = (double)work->terms[0][k] * (linear ? work->terms[1][k] : 1);
        sum = round_to_dtype(sum + term, variant_of(oracle));
    }
    work->real = sum;
}

#define HALVES .variants = {KARAT_FLOAT16, KARAT_BFLOAT16}, .words = halves
#define INEXACT (APPROXIMATES | SUMS_TERMS | NORMALIZES_ROWS | IS_BINARY)

static const fault faults[] = {
    {"An error of 32 ULP on the binade from 2^#", APPROXIMATES, FLOATS, RARE,
     .variants = {0, -1, 1, 2, 3, 5, -4, -12}, .after.combine = spoil_binade},
    {"Rounding the result to #", INEXACT, REAL | FLOATS, PLAIN, .except = COMPARES, HALVES,
     .after.scale = shorten_result},
    {"Rounding the inputs to #", INEXACT, REAL | FLOATS, PLAIN, .except = COMPARES, HALVES,
     .after.load = shorten_inputs},
    {"Accumulating in #", SUMS_TERMS, REAL | FLOATS, PLAIN, HALVES, .after.combine = shorten_sum},
};

const fault_kind accuracy_faults = {"accuracy", faults, COUNT_OF(faults)};
