/* NaN, infinities, -0, subnormals, poles, and exponentials that overflow. */
#include "conform/faults/kinds.h"

#include <float.h>
#include <math.h>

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

void misread_inputs(const reference *oracle, element *work) {
    for (size_t input = 0; input < 2; input++) {
        karat_dtype dtype = oracle->call.inputs[input].dtype;
        for (size_t k = 0; k < work->count; k++) {
            work->terms[input][k] =
                (float)misread(variant_of(oracle), work->terms[input][k], dtype);
        }
    }
}

static void miswrite_output(const reference *oracle, element *work) {
    work->stored.real = misread(variant_of(oracle), work->stored.real, oracle->call.output.dtype);
}

static void skip_nan_terms(const reference *oracle, element *work) {
    (void)oracle;
    for (size_t k = 0; k < work->count; k++) {
        work->terms[0][k] = isnan(work->terms[0][k]) ? -INFINITY : work->terms[0][k];
    }
}

static void start_maximum_at_lowest(const reference *oracle, element *work) {
    (void)oracle;
    work->terms[0][work->count++] = -FLT_MAX;
}

static void clamp_nan(const reference *oracle, element *work) {
    float limit = variant_of(oracle) < 0 ? oracle->params.real_min : oracle->params.real_max;
    work->scaled.real = isnan(work->scaled.real) ? limit : work->scaled.real;
}

static void encode_nan_as_stored_zero(const reference *oracle, element *work) {
    (void)oracle;
    work->stored.integer = isnan(work->scaled.real) ? 0 : work->stored.integer;
}

void refuse_negative(const reference *oracle, element *work) {
    (void)oracle;
    work->real = work->terms[0][0] < 0 ? NAN : work->real;
}

void ignore_sign(const reference *oracle, element *work) {
    (void)oracle;
    work->terms[0][0] = fabsf(work->terms[0][0]);
}

static const fault faults[] = {
    {"Reading #", COMPUTES, REAL | X_FLOAT, COMMON,
     .scored = IS_ELEMENTWISE | IS_POOL | REDUCES_AXES, .unscored = COMPARES,
     .variants = {NAN_AS_ZERO}, .words = misreadings, .after.load = misread_inputs},
    {"Reading #", COMPUTES, REAL | X_FLOAT, COMMON, .scored = IS_ELEMENTWISE, .unscored = COMPARES,
     .variants = {SUBNORMAL_AS_ZERO}, .words = misreadings, .after.load = misread_inputs},
    {"Reading #", COMPUTES, REAL | FLOATS, PLAIN, .unscored = NEVER_SCORED,
     .variants = {UNSIGNED_ZERO}, .words = misreadings, .after.load = misread_inputs},
    {"Writing #", COMPUTES | MOVES_DATA, X_FLOAT | Y_FLOAT, COMMON,
     .scored = IS_ELEMENTWISE | HAS_WEIGHTS, .variants = {NAN_AS_ZERO}, .words = misreadings,
     .after.finish = miswrite_output},
    {"Writing #", COMPUTES | MOVES_DATA, X_FLOAT | Y_FLOAT, PLAIN, .scored = IS_ELEMENTWISE,
     .variants = {INFINITY_AS_LARGEST}, .words = misreadings, .after.finish = miswrite_output},
    {"Writing #", COMPUTES | MOVES_DATA, X_FLOAT | Y_FLOAT, COMMON, .scored = IS_ELEMENTWISE,
     .variants = {SUBNORMAL_AS_ZERO}, .words = misreadings, .after.finish = miswrite_output},
    {"Leaving NaN out of the maximum", TAKES_EXTREME, X_FLOAT | Y_FLOAT, COMMON,
     .after.load = skip_nan_terms},
    {"Starting the maximum at the lowest finite number", TAKES_EXTREME, FLOATS, PLAIN,
     .unscored = NEVER_SCORED, .after.load = start_maximum_at_lowest},
    {"Clamping NaN to a limit", COMPUTES, REAL | X_FLOAT, COMMON, .except = COMPARES,
     .scored = IS_ELEMENTWISE, .variants = {-1, 1}, .after.scale = clamp_nan},
    {"Quantizing NaN to a stored 0 instead of the zero point", CONVERTS, X_FLOAT | Y_QUANTIZED,
     COMMON, .after.finish = encode_nan_as_stored_zero},
};

const fault_kind special_value_faults = {"special_value", faults, COUNT_OF(faults)};
