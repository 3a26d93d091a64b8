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

static void reduce_in_float32(const reference *oracle, element *work) {
    work->terms[0][0] = fmodf(work->terms[0][0], (float)(2 * M_PI));
    combine_terms(oracle, work);
}

static void round_ties_otherwise(const reference *oracle, element *work) {
    const float x = work->terms[0][0];
    work->real = variant_of(oracle) != 0 ? floorf(x + 0.5F) : roundf(x);
}

static void leave_gate_open(const reference *oracle, element *work) {
    const float x = work->terms[0][0];
    combine_terms(oracle, work);
    work->real = (variant_of(oracle) == ABOVE ? x > 3 : x < -3) ? x * (x + 3) / 6 : work->real;
}

static void cast_to_nearest(const reference *oracle, element *work) {
    work->cells[0].real = round(work->cells[0].real);
    combine_terms(oracle, work);
}

static void cast_saturating(const reference *oracle, element *work) {
    const karat_dtype dtype = oracle->call.output.dtype;
    work->cells[0].integer = clamp_integer(work->cells[0].integer, karat_dtype_lowest(dtype),
                                           karat_dtype_highest(dtype));
    combine_terms(oracle, work);
}

static bool ignore_zero_point(planted *kernel) {
    kernel->oracle.params.input_offsets[0] = 0;
    return true;
}

/* The table is indexed by the value plus 128, but was filled in the order of its bytes. */
static void look_up_in_other_half(const reference *oracle, element *work) {
    const float offset = (float)oracle->params.input_offsets[0];
    load_terms(oracle, work);
    work->terms[0][0] += work->terms[0][0] - offset < 0 ? 128.0F : -128.0F;
}

static bool misread_power_of_two(planted *kernel) {
    int exponent = 0;
    own_scalings(kernel)->shift++;
    return frexpf(kernel->oracle.call.inputs[0].quantization.scale, &exponent) == 0.5F &&
           exponent == -11;
}

static void flatten_early(const reference *oracle, element *work) {
    const float real = (float)work->integer * oracle->call.inputs[0].quantization.scale;
    scale_result(oracle, work);
    if (fabsf(real) >= (oracle->call.op->id == OP_TANH ? 4.0F : 8.0F)) {
        work->scaled.integer = real > 0                         ? INT16_MAX
                               : oracle->call.op->id == OP_TANH ? -INT16_MAX
                                                                : 0;
    }
}

static void wrap_one(const reference *oracle, element *work) {
    work->stored.integer = wrap_to_bits(work->scaled.integer + oracle->params.output_offset, 8);
}

#define LOGISTICS OP_TANH, OP_SIGMOID
#define TABULATED LOGISTICS, OP_RSQRT, OP_ELU, OP_HARD_SWISH
#define GAMMAS OP_LGAMMA, OP_DIGAMMA, OP_POLYGAMMA

static const fault faults[] = {
    {"Reducing the angle by a float32 2 pi", EVERY_OP, FLOATS, COMMON,
     OWN(accuracy_faults, OP_SIN, OP_COS), .steps.combine = reduce_in_float32},
    {"Rounding ties away from zero", EVERY_OP, FLOATS, COMMON, OWN(rounding_faults, OP_ROUND),
     .steps.combine = round_ties_otherwise},
    {"Adding a half and rounding down", EVERY_OP, FLOATS, COMMON, OWN(rounding_faults, OP_ROUND),
     .variants = {1}, .steps.combine = round_ties_otherwise},
    {"Not clamping x + 3 at its #", EVERY_OP, REAL, PLAIN, OWN(saturation_faults, OP_HARD_SWISH),
     .variants = {ABOVE, BELOW}, .words = range_ends, .steps.combine = leave_gate_open},
    {"Rounding to the nearest integer", EVERY_OP, X_FLOAT | Y_INTEGER, COMMON,
     OWN(rounding_faults, OP_CAST), .steps.combine = cast_to_nearest},
    {"Saturating integers that should wrap", EVERY_OP, Y_INT8, COMMON,
     OWN(saturation_faults, OP_CAST), .unless = X_FLOAT | X_INT8, .steps.combine = cast_saturating},
    {"Ignoring the input's zero point", EVERY_OP, FIXED | X_INT8, COMMON,
     OWN(zero_point_faults, TABULATED), .plant = ignore_zero_point},
    {"Looking up in the wrong half of the table", EVERY_OP, FIXED | X_INT8, PLAIN,
     OWN(index_faults, TABULATED), .steps.load = look_up_in_other_half},
    {"A path for an input scale of 2^-12 that shifts one bit too far", EVERY_OP, FIXED | X_INT16,
     PLAIN, OWN(accuracy_faults, LOGISTICS), .plant = misread_power_of_two},
    {"Taking the function to be flat before it is", EVERY_OP, FIXED | X_INT16, PLAIN,
     OWN(accuracy_faults, LOGISTICS), .steps.scale = flatten_early},
    {"Letting a result of 1 wrap", EVERY_OP, FIXED | X_INT8, COMMON,
     OWN(saturation_faults, LOGISTICS), .steps.finish = wrap_one},
    {"An error of 32 ULP on the binade from 2^#", EVERY_OP, FLOATS, RARE,
     OWN(accuracy_faults, OP_LOG, OP_SQRT, OP_RSQRT, OP_LGAMMA, OP_DIGAMMA),
     .variants = {-100, -40, 20, 64, 100}, .steps.combine = spoil_binade},
    {"An error of 32 ULP for negative inputs", EVERY_OP, FLOATS, RARE,
     OWN(accuracy_faults, OP_EXP, OP_TANH, OP_SIGMOID, OP_ELU, OP_SIN, OP_COS, GAMMAS),
     .steps.combine = spoil_negative},
    {"An error of 32 ULP beside the borders of the range reduction", EVERY_OP, FLOATS, RARE,
     OWN(accuracy_faults, OP_EXP, OP_LOG, OP_SIGMOID), .steps.combine = spoil_reduction_borders},
    {"Cancellation near the function's zeros", EVERY_OP, FLOATS, PLAIN,
     OWN(accuracy_faults, OP_LOG, OP_TANH, OP_SIGMOID, OP_ELU, OP_SIN, OP_COS, OP_LGAMMA,
         OP_DIGAMMA),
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
     OWN(overflow_faults, OP_CEIL, OP_FLOOR, OP_ROUND), .variants = {-1, 1},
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
     OWN(special_value_faults, OP_LOG, OP_SQRT, OP_RSQRT), .steps.combine = ignore_sign},
    {"Ignoring the clamp's #", EVERY_OP, ANY, COMMON, OWN(saturation_faults, OP_CLAMP),
     .variants = {ABOVE, BELOW, EITHER}, .words = range_ends, .plant = lift_limits},
    {"Testing the stored value's sign, without the zero point,", EVERY_OP, FIXED, COMMON,
     OWN(zero_point_faults, OP_LEAKY_RELU), .unless = X_INT16,
     .steps.scale = branch_on_stored_sign},
    {"Copying the values above 0 without rescaling them", EVERY_OP, FIXED, COMMON,
     OWN(rounding_faults, OP_LEAKY_RELU), .steps.scale = copy_positive},
};

static const exemption exemptions[] = {
    {OP_ABS, "Rounding the final shift to nearest (ties up)"},
    {OP_ABS, "Wrapping instead of clamping at the range's lower"},
    {OP_RSQRT, "Writing a subnormal"},
    {OP_COS, "Writing a subnormal"},
    {OP_ROUND, "Writing a subnormal"},
    {OP_COS, "Reading a subnormal"},
    {OP_ROUND, "Reading a subnormal"},
    {OP_SIN, "Writing an infinity"},
    {OP_COS, "Writing an infinity"},
    {OP_RSQRT, "Stopping one short of the range's lower"},
    {OP_HARD_SWISH, "An error of 32 ULP on the binade from 2^-12"},
    {OP_TANH, "Writing an infinity"},
    {OP_SIGMOID, "Writing an infinity"},
    {OP_CEIL, "Writing a subnormal"},
    {OP_FLOOR, "Writing a subnormal"},
    {OP_SQRT, "Writing a subnormal"},
    {OP_LOG, "Writing a subnormal"},
    {OP_SIGMOID, "Writing a subnormal"},
    {OP_LGAMMA, "Writing a subnormal"},
    {OP_DIGAMMA, "Writing a subnormal"},
    {OP_POLYGAMMA, "Writing a subnormal"},
    {OP_EXP, "Reading a subnormal"},
    {OP_SIGMOID, "Reading a subnormal"},
    {OP_POLYGAMMA, "Reading a subnormal"},
    {0},
};

const family_faults unary_family_faults = {faults, COUNT_OF(faults), .exemptions = exemptions};
