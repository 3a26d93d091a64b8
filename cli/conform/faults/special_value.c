/* NaN, infinities, -0, subnormals, poles, and exponentials that overflow. */
#include "conform/faults/kinds.h"

#include <float.h>
#include <math.h>

enum { NAN_AS_ZERO = 1, INFINITY_AS_LARGEST, SUBNORMAL_AS_ZERO, UNSIGNED_ZERO };

static const char *const misreadings[] = {
    [NAN_AS_ZERO] = "NaN as 0",
    [INFINITY_AS_LARGEST] = "an infinity as the largest finite number",
    [SUBNORMAL_AS_ZERO] = "a subnormal as 0",
    [UNSIGNED_ZERO] = "-0 as +0",
};

static double misread(int how, double value, karat_dtype dtype) {
    double smallest = dtype == KARAT_FLOAT16 ? 0x1p-14 : FLT_MIN;
    double largest = dtype == KARAT_FLOAT16    ? 65504
                     : dtype == KARAT_BFLOAT16 ? 0x1.fep127
                                               : FLT_MAX;
    switch (how) {
    case NAN_AS_ZERO:
        return isnan(value) ? 0 : value;
    case INFINITY_AS_LARGEST:
        return isinf(value) ? copysign(largest, value) : value;
    case SUBNORMAL_AS_ZERO:
        return fabs(value) < smallest ? copysign(0, value) : value;
    default:
        return value == 0 ? 0 : value;
    }
}

static void misread_inputs(const reference *oracle, element *work) {
    load_terms(oracle, work);
    for (size_t input = 0; input < 2; input++) {
        karat_dtype dtype = oracle->call.inputs[input].dtype;
        for (size_t k = 0; k < work->count; k++) {
            work->terms[input][k] =
                (float)misread(variant_of(oracle), work->terms[input][k], dtype);
        }
    }
}

static void miswrite_output(const reference *oracle, element *work) {
    finish_result(oracle, work);
    work->stored.real = misread(variant_of(oracle), work->stored.real, oracle->call.output.dtype);
}

enum { FIRST = 1, SECOND, OTHER };

static const char *const winners[] = {[FIRST] = "a", [SECOND] = "b", [OTHER] = "the other input"};

static void lose_nan(const reference *oracle, element *work) {
    float a = work->terms[0][0];
    float b = work->terms[1][0];
    combine_terms(oracle, work);
    if (isunordered(a, b)) {
        work->real =
            variant_of(oracle) == FIRST || (variant_of(oracle) == OTHER && isnan(b)) ? a : b;
    }
}

static void skip_nan_terms(const reference *oracle, element *work) {
    for (size_t k = 0; k < work->count; k++) {
        work->terms[0][k] = isnan(work->terms[0][k]) ? -INFINITY : work->terms[0][k];
    }
    combine_terms(oracle, work);
}

static void start_maximum_at_lowest(const reference *oracle, element *work) {
    work->terms[0][work->count++] = -FLT_MAX;
    combine_terms(oracle, work);
}

static void clamp_nan(const reference *oracle, element *work) {
    float limit = variant_of(oracle) < 0 ? oracle->params.real_min : oracle->params.real_max;
    work->scaled.real = isnan(work->scaled.real) ? limit : work->scaled.real;
    finish_result(oracle, work);
}

static void flip_unordered(const reference *oracle, element *work) {
    combine_terms(oracle, work);
    work->real = isunordered(work->terms[0][0], work->terms[1][0]) ? 1 - work->real : work->real;
}

static void compare_bits(const reference *oracle, element *work) {
    float a = work->terms[0][0];
    float b = work->terms[1][0];
    combine_terms(oracle, work);
    if (a == 0 && b == 0) {
        work->real = comparison_holds(oracle->call.op->id, !signbit(a) - !signbit(b));
    }
}

static void encode_nan_as_stored_zero(const reference *oracle, element *work) {
    finish_result(oracle, work);
    work->stored.integer = isnan(work->scaled.real) ? 0 : work->stored.integer;
}

static void exponentials_of(const reference *oracle, element *work, float pivot) {
    work->pivot = pivot;
    softmax_sum(oracle, work);
    work->real = (float)work->real;
}

static void subtract_nothing(const reference *oracle, element *work) {
    exponentials_of(oracle, work, 0);
}

static void subtract_first(const reference *oracle, element *work) {
    exponentials_of(oracle, work, work->terms[0][0]);
}

static void subtract_at_least_zero(const reference *oracle, element *work) {
    combine_terms(oracle, work);
    exponentials_of(oracle, work, fmaxf(work->pivot, 0));
}

static void divide_in_float32(const reference *oracle, element *work) {
    scale_result(oracle, work);
    if (oracle->call.op->id == OP_SOFTMAX) {
        double exponent = softmax_exponent(oracle, softmax_input(oracle, work), work->pivot);
        work->scaled.real = (float)portable_exp(exponent) / (float)work->real;
    }
}

static void log_of_softmax(const reference *oracle, element *work) {
    scale_result(oracle, work);
    work->scaled.real = portable_log((float)portable_exp(work->scaled.real));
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

static void refuse_negative(const reference *oracle, element *work) {
    combine_terms(oracle, work);
    work->real = work->terms[0][0] < 0 ? NAN : work->real;
}

static void ignore_sign(const reference *oracle, element *work) {
    work->terms[0][0] = fabsf(work->terms[0][0]);
    combine_terms(oracle, work);
}

#define EXTREMES (OP(OP_MINIMUM) | OP(OP_MAXIMUM))
#define VALUES (UNARY | OPS(OP_ADD, OP_MAXIMUM))
#define UNBOUNDED (VALUES & ~(OP(OP_TANH) | OP(OP_SIGMOID)))

/* Where a subnormal result is not within the tolerance of 0. */
#define REACH_SUBNORMALS                                                                           \
    (VALUES & ~(OP(OP_CEIL) | OP(OP_FLOOR) | OP(OP_SQRT) | OP(OP_LOG) | OP(OP_SIGMOID) | GAMMAS))
#define FEEL_SUBNORMALS (VALUES & ~(OP(OP_EXP) | OP(OP_SIGMOID) | OP(OP_POLYGAMMA)))

static const fault faults[] = {
    {"Reading #", COMPUTING, REAL | X_FLOAT, COMMON, .unscored = ~(VALUES | POOLS | REDUCTIONS),
     .variants = {NAN_AS_ZERO}, .words = misreadings, .steps.load = misread_inputs},
    {"Reading #", COMPUTING, REAL | X_FLOAT, COMMON, .unscored = ~FEEL_SUBNORMALS,
     .variants = {SUBNORMAL_AS_ZERO}, .words = misreadings, .steps.load = misread_inputs},
    {"Reading #", COMPUTING, REAL | FLOATS, PLAIN,
     .unscored = ~(OP(OP_DIV) | OP(OP_POW) | OP(OP_DIGAMMA)), .variants = {UNSIGNED_ZERO},
     .words = misreadings, .steps.load = misread_inputs},
    {"Writing #", ALL_OPS & ~SELECTS, X_FLOAT | Y_FLOAT, COMMON, .unscored = ~(VALUES | LINEAR),
     .variants = {NAN_AS_ZERO}, .words = misreadings, .steps.finish = miswrite_output},
    {"Writing #", ALL_OPS & ~SELECTS, X_FLOAT | Y_FLOAT, PLAIN, .unscored = ~UNBOUNDED,
     .variants = {INFINITY_AS_LARGEST}, .words = misreadings, .steps.finish = miswrite_output},
    {"Writing #", ALL_OPS & ~SELECTS, X_FLOAT | Y_FLOAT, COMMON, .unscored = ~REACH_SUBNORMALS,
     .variants = {SUBNORMAL_AS_ZERO}, .words = misreadings, .steps.finish = miswrite_output},
    {"Returning # where an input is NaN", EXTREMES, X_FLOAT | Y_FLOAT, COMMON,
     .variants = {OTHER, SECOND, FIRST}, .words = winners, .steps.combine = lose_nan},
    {"Leaving NaN out of the maximum", OP(OP_MAX_POOL2D), X_FLOAT | Y_FLOAT, COMMON,
     .steps.combine = skip_nan_terms},
    {"Starting the maximum at the lowest finite number", OP(OP_MAX_POOL2D), FLOATS, PLAIN,
     .unscored = NEVER_SCORED, .steps.combine = start_maximum_at_lowest},
    {"Clamping NaN to a limit", COMPUTING & ~COMPARISONS, REAL | X_FLOAT, COMMON,
     .unscored = ~(ARITHMETIC | OP(OP_CLAMP) | OP(OP_CONVERT)), .variants = {-1, 1},
     .steps.finish = clamp_nan},
    {"Negating the opposite comparison, which is wrong for NaN,", COMPARISONS, X_FLOAT, COMMON,
     .steps.combine = flip_unordered},
    {"Comparing -0 as less than +0", COMPARISONS, X_FLOAT, PLAIN, .steps.combine = compare_bits},
    {"Quantizing NaN to a stored 0 instead of the zero point", OP(OP_CONVERT),
     X_FLOAT | Y_QUANTIZED, COMMON, .steps.finish = encode_nan_as_stored_zero},
    {"Not subtracting the row's maximum", SOFTMAXES, REAL | X_FLOAT, COMMON,
     .steps = {.combine = subtract_nothing, .scale = divide_in_float32}},
    {"Subtracting the row's first value instead of its maximum", SOFTMAXES, REAL | X_FLOAT, PLAIN,
     .steps = {.combine = subtract_first, .scale = divide_in_float32}},
    {"Starting the row's maximum at 0", SOFTMAXES, REAL | X_FLOAT, PLAIN,
     .steps = {.combine = subtract_at_least_zero, .scale = divide_in_float32}},
    {"Taking the logarithm of a softmax that has underflowed", OP(OP_LOG_SOFTMAX),
     X_FLOAT | Y_FLOAT, COMMON, .steps.scale = log_of_softmax},
    {"Dividing two exponentials that have overflowed", OP(OP_TANH) | OP(OP_SIGMOID), X_FLOAT,
     COMMON, .steps.combine = divide_overflowed},
    {"Giving a finite value at the poles", GAMMAS, X_FLOAT | Y_FLOAT, RARE,
     .steps.combine = miss_poles},
    {"Giving NaN for a negative input", GAMMAS | OP(OP_POW), X_FLOAT | Y_FLOAT, COMMON,
     .steps.combine = refuse_negative},
    {"Ignoring the input's sign", OP(OP_POW) | OP(OP_LOG) | OP(OP_SQRT), X_FLOAT | Y_FLOAT, PLAIN,
     .steps.combine = ignore_sign},
};

const fault_kind special_value_faults = {"special_value", faults, COUNT_OF(faults)};
