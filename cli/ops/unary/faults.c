#include "conform/faults/kinds.h"

#include <math.h>

static void spoil_negative(const reference *oracle, element *work) {
    (void)oracle;
    spoil_if(work, work->terms[0][0] < 0);
}

/* The last 64th of each interval between multiples of log(2), or between powers of two. */
static void spoil_reduction_borders(const reference *oracle, element *work) {
    float x = work->terms[0][0];
    int exponent = 0;
    double turns = oracle->call.op->id == OP_LOG ? 2 * frexpf(x, &exponent) : x * M_LOG2E + 0.5;
    spoil_if(work, turns - floor(turns) > 63.0 / 64);
}

/* A difference of two terms near 1 keeps their absolute error, however small it is. */
static void cancel(const reference *oracle, element *work) {
    (void)oracle;
    work->real = fabs(work->real) < 1 ? round(work->real * 0x1p24) / 0x1p24 : work->real;
}

/* pi * x is rounded before its sine or tangent is taken. */
static void reflect_carelessly(const reference *oracle, element *work) {
    (void)oracle;
    float x = work->terms[0][0];
    work->terms[0][0] = x < 0 && x != floorf(x) ? nextafterf(x, 0) : x;
}

static void round_by_cast(const reference *oracle, element *work) {
    float x = work->terms[0][0];
    bool up = oracle->call.op->id == OP_CEIL;
    bool steps = variant_of(oracle) != 0 && (up ? x > 0 : x < 0);
    work->real = truncf(x) + (steps ? copysignf(1, x) : 0);
}

static void round_through_int32(const reference *oracle, element *work) {
    if (isfinite(work->real) && fabs(work->real) >= 0x1p31) {
        work->real = variant_of(oracle) > 0 && work->real > 0 ? 0x1p31 : -0x1p31;
    }
}

static void divide_overflowed(const reference *oracle, element *work) {
    double exponent = work->terms[0][0] * (oracle->call.op->id == OP_TANH ? 2.0 : 1.0);
    work->real = isinf((float)portable_exp(exponent)) ? NAN : work->real;
}

static void miss_poles(const reference *oracle, element *work) {
    (void)oracle;
    float x = work->terms[0][0];
    work->real = x <= 0 && x == floorf(x) && isfinite(x) ? 0x1p24 : work->real;
}

static void branch_on_stored_sign(const reference *oracle, element *work) {
    const resolved *params = &oracle->params;
    bool negative = work->integer - params->input_offsets[0] < 0;
    int64_t sign = negative && oracle->call.params.alpha < 0 ? -1 : 1;
    work->scaled.integer =
        sign * scaling_apply(negative ? &params->alpha_scaling : params->scalings, work->integer);
}

static void reduce_in_float32(const reference *oracle, element *work) {
    (void)oracle;
    work->terms[0][0] = fmodf(work->terms[0][0], (float)(2 * M_PI));
}

static void round_ties_otherwise(const reference *oracle, element *work) {
    const float x = work->terms[0][0];
    work->real = variant_of(oracle) != 0 ? floorf(x + 0.5F) : roundf(x);
}

static void leave_gate_open(const reference *oracle, element *work) {
    const float x = work->terms[0][0];
    work->real = (variant_of(oracle) == ABOVE ? x > 3 : x < -3) ? x * (x + 3) / 6 : work->real;
}

static void cast_to_nearest(const reference *oracle, element *work) {
    (void)oracle;
    work->operands[0].real = round(work->operands[0].real);
}

static void cast_saturating(const reference *oracle, element *work) {
    const karat_dtype dtype = oracle->call.output.dtype;
    work->operands[0].integer = clamp_integer(work->operands[0].integer, karat_dtype_lowest(dtype),
                                              karat_dtype_highest(dtype));
}

/* The table is indexed by the value plus 128, but was filled in the order of its bytes. */
static void look_up_in_other_half(const reference *oracle, element *work) {
    const float offset = (float)oracle->params.input_offsets[0];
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
    {"Reducing the angle by a float32 2 pi", OWN(accuracy_faults, OP_SIN, OP_COS), FLOATS, COMMON,
     .after.load = reduce_in_float32},
    {"Rounding ties away from zero", OWN(rounding_faults, OP_ROUND), FLOATS, COMMON,
     .after.combine = round_ties_otherwise},
    {"Adding a half and rounding down", OWN(rounding_faults, OP_ROUND), FLOATS, COMMON,
     .variants = {1}, .after.combine = round_ties_otherwise},
    {"Not clamping x + 3 at its #", OWN(saturation_faults, OP_HARD_SWISH), REAL, PLAIN,
     .variants = {ABOVE, BELOW}, .words = range_ends, .after.combine = leave_gate_open},
    {"Rounding to the nearest integer", OWN(rounding_faults, OP_CAST), X_FLOAT | Y_INTEGER, COMMON,
     .after.load = cast_to_nearest},
    {"Saturating integers that should wrap", OWN(saturation_faults, OP_CAST), Y_INT8, COMMON,
     .unless = X_FLOAT | X_INT8, .after.load = cast_saturating},
    {"Ignoring the input's zero point", OWN(zero_point_faults, TABULATED), FIXED | X_INT8, COMMON,
     .plant = ignore_offset},
    {"Looking up in the wrong half of the table", OWN(index_faults, TABULATED), FIXED | X_INT8,
     PLAIN, .after.load = look_up_in_other_half},
    {"A path for an input scale of 2^-12 that shifts one bit too far",
     OWN(accuracy_faults, LOGISTICS), FIXED | X_INT16, PLAIN, .plant = misread_power_of_two},
    {"Taking the function to be flat before it is", OWN(accuracy_faults, LOGISTICS),
     FIXED | X_INT16, PLAIN, .after.scale = flatten_early},
    {"Letting a result of 1 wrap", OWN(saturation_faults, LOGISTICS), FIXED | X_INT8, COMMON,
     .after.finish = wrap_one},
    {"An error of 32 ULP on the binade from 2^#",
     OWN(accuracy_faults, OP_LOG, OP_SQRT, OP_RSQRT, OP_LGAMMA, OP_DIGAMMA), FLOATS, RARE,
     .variants = {-100, -40, 20, 64, 100}, .after.combine = spoil_binade},
    {"An error of 32 ULP for negative inputs",
     OWN(accuracy_faults, OP_EXP, OP_TANH, OP_SIGMOID, OP_ELU, OP_SIN, OP_COS, GAMMAS), FLOATS,
     RARE, .after.combine = spoil_negative},
    {"An error of 32 ULP beside the borders of the range reduction",
     OWN(accuracy_faults, OP_EXP, OP_LOG, OP_SIGMOID), FLOATS, RARE,
     .after.combine = spoil_reduction_borders},
    {"Cancellation near the function's zeros",
     OWN(accuracy_faults, OP_LOG, OP_TANH, OP_SIGMOID, OP_ELU, OP_SIN, OP_COS, OP_LGAMMA,
         OP_DIGAMMA),
     FLOATS, PLAIN, .after.combine = cancel},
    {"Reflecting a negative input with a rounded pi * x", OWN(accuracy_faults, GAMMAS), FLOATS,
     RARE, .after.load = reflect_carelessly},
    {"Rounding the exponent to float32, as a fast exp or pow does,", OWN(accuracy_faults, OP_EXP),
     FLOATS, PLAIN, .after.combine = round_exponent},
    {"Casting to an integer, which rounds toward zero,", OWN(rounding_faults, OP_CEIL, OP_FLOOR),
     FLOATS, COMMON, .after.combine = round_by_cast},
    {"Stepping on from a cast even for a whole number", OWN(rounding_faults, OP_CEIL, OP_FLOOR),
     FLOATS, COMMON, .variants = {1}, .after.combine = round_by_cast},
    {"Rounding by way of an int32", OWN(overflow_faults, OP_CEIL, OP_FLOOR, OP_ROUND), FLOATS,
     COMMON, .variants = {-1, 1}, .after.combine = round_through_int32},
    {"Dividing two exponentials that have overflowed",
     OWN(special_value_faults, OP_TANH, OP_SIGMOID), X_FLOAT, COMMON,
     .after.combine = divide_overflowed},
    {"Giving a finite value at the poles", OWN(special_value_faults, GAMMAS), X_FLOAT | Y_FLOAT,
     RARE, .after.combine = miss_poles},
    {"Reading -0 as +0", OWN(special_value_faults, OP_DIGAMMA), REAL | FLOATS, PLAIN,
     .variants = {UNSIGNED_ZERO}, .after.load = misread_inputs},
    {"Giving NaN for a negative input", OWN(special_value_faults, GAMMAS), X_FLOAT | Y_FLOAT,
     COMMON, .after.combine = refuse_negative},
    {"Ignoring the input's sign", OWN(special_value_faults, OP_LOG, OP_SQRT, OP_RSQRT),
     X_FLOAT | Y_FLOAT, PLAIN, .after.load = ignore_sign},
    {"Ignoring the clamp's #", OWN(saturation_faults, OP_CLAMP), ANY, COMMON,
     .variants = {ABOVE, BELOW, EITHER}, .words = range_ends, .plant = lift_limits},
    {"Testing the stored value's sign, without the zero point,",
     OWN(zero_point_faults, OP_LEAKY_RELU), FIXED, COMMON, .unless = X_INT16,
     .after.scale = branch_on_stored_sign},
    {"Copying the values above 0 without rescaling them", OWN(rounding_faults, OP_LEAKY_RELU),
     FIXED, COMMON, .after.scale = copy_positive},
};

static const mistake_set exemptions[] = {
    {"Rounding the final shift to nearest (ties up)", OPS(OP_ABS)},
    {"Wrapping instead of clamping at the range's lower", OPS(OP_ABS)},
    {"Stopping one short of the range's lower", OPS(OP_RSQRT)},
    {"An error of 32 ULP on the binade from 2^-12", OPS(OP_HARD_SWISH)},
    {"Reading a subnormal", OPS(OP_COS, OP_ROUND, OP_EXP, OP_SIGMOID, OP_POLYGAMMA)},
    {"Writing a subnormal",
     OPS(OP_RSQRT, OP_COS, OP_ROUND, OP_CEIL, OP_FLOOR, OP_SQRT, OP_LOG, OP_SIGMOID, GAMMAS)},
    {"Writing an infinity", OPS(OP_SIN, OP_COS, LOGISTICS)},
    {0},
};

const family_faults unary_family_faults = {faults, COUNT_OF(faults), .exemptions = exemptions};
