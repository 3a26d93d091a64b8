#include "conform/faults/kinds.h"

#include <math.h>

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

static void round_by_cast(const reference *oracle, element *work) {
    float x = work->terms[0][0];
    bool up = oracle->call.op->id == OP_CEIL;
    bool steps = variant_of(oracle) != 0 && (up ? x > 0 : x < 0);
    work->real = truncf(x) + (steps ? copysignf(1, x) : 0);
}

static void round_through_int32(const reference *oracle, element *work) {
    combine_terms(oracle, work);
    if (isfinite(work->real) && fabs(work->real) >= 0x1p31) {
        work->real = variant_of(oracle) > 0 && work->real > 0 ? 0x1p31 : -0x1p31;
    }
}

static void divide_overflowed(const reference *oracle, element *work) {
    double exponent = work->terms[0][0] * (oracle->call.op->id == OP_TANH ? 2.0 : 1.0);
    combine_terms(oracle, work);
    work->real = isinf((float)portable_exp(exponent)) ? NAN : work->real;
}

static void miss_poles(const reference *oracle, element *work) {
    float x = work->terms[0][0];
    combine_terms(oracle, work);
    work->real = x <= 0 && x == floorf(x) && isfinite(x) ? 0x1p24 : work->real;
}

static void branch_on_stored_sign(const reference *oracle, element *work) {
    const resolved *params = &oracle->params;
    bool negative = work->integer - params->input_offsets[0] < 0;
    int64_t sign = negative && oracle->call.params.alpha < 0 ? -1 : 1;
    work->scaled.integer =
        sign * scaling_apply(negative ? &params->alpha_scaling : params->scalings, work->integer);
}

/* The branch for inputs above 0 is taken to be the identity. */
static void copy_positive(const reference *oracle, element *work) {
    scale_result(oracle, work);
    work->scaled.integer = work->integer >= 0 ? work->integer : work->scaled.integer;
}

#define GAMMAS OP_LGAMMA, OP_DIGAMMA, OP_POLYGAMMA

static const fault faults[] = {
    {"An error of 32 ULP on the binade from 2^#", EVERY_OP, FLOATS, RARE,
     OWN(accuracy_faults, OP_LOG, OP_SQRT, OP_LGAMMA, OP_DIGAMMA),
     .variants = {-100, -40, 20, 64, 100}, .steps.combine = spoil_binade},
    {"An error of 32 ULP for negative inputs", EVERY_OP, FLOATS, RARE,
     OWN(accuracy_faults, OP_EXP, OP_TANH, OP_SIGMOID, GAMMAS), .steps.combine = spoil_negative},
    {"An error of 32 ULP beside the borders of the range reduction", EVERY_OP, FLOATS, RARE,
     OWN(accuracy_faults, OP_EXP, OP_LOG, OP_SIGMOID), .steps.combine = spoil_reduction_borders},
    {"Cancellation near the function's zeros", EVERY_OP, FLOATS, PLAIN,
     OWN(accuracy_faults, OP_LOG, OP_TANH, OP_SIGMOID, OP_LGAMMA, OP_DIGAMMA),
     .steps.combine = cancel},
    {"Reflecting a negative input with a rounded pi * x", EVERY_OP, FLOATS, RARE,
     OWN(accuracy_faults, GAMMAS), .steps.combine = reflect_carelessly},
    {"Rounding the exponent to float32, as a fast exp or pow does,", EVERY_OP, FLOATS, PLAIN,
     OWN(accuracy_faults, OP_EXP), .steps.combine = round_exponent},
    {"Casting to an integer, which rounds toward zero,", EVERY_OP, FLOATS, COMMON,
     OWN(rounding_faults, OP_CEIL, OP_FLOOR), .steps.combine = round_by_cast},
    {"Stepping on from a cast even for a whole number", EVERY_OP, FLOATS, COMMON,
     OWN(rounding_faults, OP_CEIL, OP_FLOOR), .variants = {1}, .steps.combine = round_by_cast},
    {"Rounding by way of an int32", EVERY_OP, FLOATS, COMMON,
     OWN(overflow_faults, OP_CEIL, OP_FLOOR), .variants = {-1, 1},
     .steps.combine = round_through_int32},
    {"Dividing two exponentials that have overflowed", EVERY_OP, X_FLOAT, COMMON,
     OWN(special_value_faults, OP_TANH, OP_SIGMOID), .steps.combine = divide_overflowed},
    {"Giving a finite value at the poles", EVERY_OP, X_FLOAT | Y_FLOAT, RARE,
     OWN(special_value_faults, GAMMAS), .steps.combine = miss_poles},
    {"Reading -0 as +0", EVERY_OP, REAL | FLOATS, PLAIN, OWN(special_value_faults, OP_DIGAMMA),
     .variants = {UNSIGNED_ZERO}, .steps.load = misread_inputs},
    {"Giving NaN for a negative input", EVERY_OP, X_FLOAT | Y_FLOAT, COMMON,
     OWN(special_value_faults, GAMMAS), .steps.combine = refuse_negative},
    {"Ignoring the input's sign", EVERY_OP, X_FLOAT | Y_FLOAT, PLAIN,
     OWN(special_value_faults, OP_LOG, OP_SQRT), .steps.combine = ignore_sign},
    {"Ignoring the clamp's #", EVERY_OP, ANY, COMMON, OWN(saturation_faults, OP_CLAMP),
     .variants = {ABOVE, BELOW, EITHER}, .words = range_ends, .plant = lift_limits},
    {"Testing the stored value's sign, without the zero point,", EVERY_OP, FIXED, COMMON,
     OWN(zero_point_faults, OP_LEAKY_RELU), .unless = X_INT16,
     .steps.scale = branch_on_stored_sign},
    {"Copying the values above 0 without rescaling them", EVERY_OP, FIXED, COMMON,
     OWN(rounding_faults, OP_LEAKY_RELU), .steps.scale = copy_positive},
};

static const exemption exemptions[] = {
    {OP_TANH, "Writing an infinity"},      {OP_SIGMOID, "Writing an infinity"},
    {OP_CEIL, "Writing a subnormal"},      {OP_FLOOR, "Writing a subnormal"},
    {OP_SQRT, "Writing a subnormal"},      {OP_LOG, "Writing a subnormal"},
    {OP_SIGMOID, "Writing a subnormal"},   {OP_LGAMMA, "Writing a subnormal"},
    {OP_DIGAMMA, "Writing a subnormal"},   {OP_POLYGAMMA, "Writing a subnormal"},
    {OP_EXP, "Reading a subnormal"},       {OP_SIGMOID, "Reading a subnormal"},
    {OP_POLYGAMMA, "Reading a subnormal"}, {0},
};

const family_faults unary_family_faults = {faults, COUNT_OF(faults), .exemptions = exemptions};
