/*
 * How far a sound float32 kernel can be from the oracle; docs/tolerances.md has the derivations.
 * Each op bounds the error of its float32 result, and both ends of that interval are then
 * activated and encoded as the result is.
 */
#include "oracle/forms.h"
#include "oracle/oracle.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* The largest relative error of one rounding, and the spacing of the subnormals. */
static const double UNIT = 0x1p-24;
static const double TINY = 0x1p-149;

enum { ELEMENTARY_ULPS = 4, GAMMA_ULPS = 8 };

typedef struct estimate {
    reference oracle;
    double grain;     /* every term is a multiple of this; 0 if that is of no help */
    double extra;     /* roundings of each term besides that of its product */
    size_t row;       /* the softmax row that `row_error` is of */
    double row_error; /* of its sum, relative */
} estimate;

static uint64_t function_ulps(op_id op) {
    switch (op) {
    case OP_EXP:
    case OP_LOG:
    case OP_TANH:
    case OP_SIGMOID:
    case OP_POW:
        return ELEMENTARY_ULPS;
    case OP_LGAMMA:
    case OP_DIGAMMA:
    case OP_POLYGAMMA:
        return GAMMA_ULPS;
    default:
        return 0;
    }
}

/* 1 / (1 + exp(-x)) reaches 0 where the exponential overflows, a little early. */
static double function_floor(op_id op) {
    return op == OP_SIGMOID ? 0x1p-127 : 0;
}

/* The largest power of two, up to 2^64, that divides every finite value of an input. */
static double input_grain(const reference *oracle, size_t input) {
    int lowest = 64;
    for (size_t i = 0; i < oracle->counts[input]; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &oracle->values[input][i], sizeof bits);
        int exponent = (int)(bits >> 23 & 0xff);
        int last_bit = (exponent > 0 ? exponent : 1) - 150 + __builtin_ctz(bits | 1U << 23);
        lowest = bits << 1 != 0 && last_bit < lowest ? last_bit : lowest;
    }
    return ldexp(1, lowest);
}

static void survey_terms(estimate *state) {
    const reference *oracle = &state->oracle;
    const op_call *call = &oracle->call;
    bool linear = call->op->family == FAMILY_LINEAR;
    state->grain = input_grain(oracle, 0);
    if (linear) {
        state->grain = fmin(state->grain * input_grain(oracle, 1), input_grain(oracle, 2));
    }
    for (size_t i = 0; i < (linear ? call->input_count : 1); i++) {
        /* A kernel may apply a scale to the sum instead of to each term. */
        bool has_scale = karat_tensor_is_quantized(&call->inputs[i]) ||
                         (i == 2 && karat_dtype_is_integer(call->inputs[i].dtype));
        state->extra += has_scale ? 2 : 0;
    }
    state->extra += call_averages(call) ? 2 : 0;
    if (state->extra > 0 || state->grain < TINY) {
        state->grain = 0;
    }
}

static double sum_error(const estimate *state, const element *work) {
    const op_call *call = &state->oracle.call;
    bool linear = call->op->family == FAMILY_LINEAR;
    double total = work->bias.real;
    double magnitude = fabs(total);
    size_t nonzero = total != 0;
    for (size_t k = 0; k < work->count; k++) {
        double term = (double)work->terms[0][k] * (linear ? work->terms[1][k] : 1);
        total += term;
        magnitude += fabs(term);
        nonzero += term != 0;
    }

    /* No partial sum, in any order, exceeds the terms of one sign together. */
    double one_sign = (magnitude + fabs(total)) / 2;
    if (nonzero == 0 || one_sign <= state->grain / UNIT) {
        return 0;
    }
    double terms = (double)nonzero;
    double roundings = state->extra + (linear ? 1 : 0);
    double peak = fmin(magnitude, one_sign + (terms + roundings) * UNIT * magnitude);
    double error = UNIT * ((terms - 1) * peak + roundings * magnitude) * (1 + 0x1p-10);
    error /= call_averages(call) ? (double)work->divisor : 1;
    return error + (roundings > 0 ? terms * TINY : 0);
}

/* The absolute error of what is given to exp, which is the relative error that it adds. */
static double exponent_error(const reference *oracle, float value, float pivot) {
    const op_call *call = &oracle->call;
    double error = 3 * fabs(softmax_exponent(oracle, value, pivot));

    /* beta may be applied before the subtraction, and the scale after it. */
    double apart =
        fabs(softmax_exponent(oracle, value, 0)) + fabs(softmax_exponent(oracle, pivot, 0));
    error += call->op->id == OP_SOFTMAX && call->params.beta != 1 ? apart : 0;
    error += karat_tensor_is_quantized(&call->inputs[0]) ? apart : 0;
    return UNIT * error;
}

static double exponential_error(const reference *oracle, float value, float pivot) {
    return portable_exp(fmin(exponent_error(oracle, value, pivot), 64)) - 1 +
           2 * ELEMENTARY_ULPS * UNIT;
}

static double row_error(const reference *oracle, const element *work) {
    double error = (double)work->count * UNIT;
    for (size_t k = 0; k < work->count; k++) {
        float value = work->terms[0][k];
        double share = portable_exp(softmax_exponent(oracle, value, work->pivot)) / work->real;
        error += share > 0 ? share * exponential_error(oracle, value, work->pivot) : 0;
    }
    return error;
}

static double softmax_error(estimate *state, const element *work) {
    const reference *oracle = &state->oracle;
    if (state->row != oracle->summed_row) {
        state->row = oracle->summed_row;
        state->row_error = row_error(oracle, work);
    }
    double result = fabs(work->scaled.real);
    if (oracle->call.op->id == OP_SOFTMAX) {
        double own = exponential_error(oracle, softmax_input(oracle, work), work->pivot);
        return result * (own + state->row_error + 3 * UNIT) * (1 + state->row_error) + FLT_MIN;
    }

    /* x - (pivot + log(sum)) rounds at the size of the pivot. */
    double logarithm = portable_log(work->real);
    return state->row_error +
           UNIT * ((2 * ELEMENTARY_ULPS + 1) * logarithm + 3 * result + 2 * fabsf(work->pivot));
}

static double result_error(estimate *state, const element *work) {
    const op_def *op = state->oracle.call.op;
    if (op->family == FAMILY_SOFTMAX) {
        return softmax_error(state, work);
    }
    if (function_ulps(op->id) > 0) {
        double spacing = fmax(2 * UNIT * fabs(work->scaled.real), TINY);
        return (double)function_ulps(op->id) * spacing + function_floor(op->id);
    }
    return sum_error(state, work);
}

static float stored_error(estimate *state, const karat_tensor *want, size_t index) {
    const reference *oracle = &state->oracle;
    const element *work = reference_compute(&state->oracle, index);
    double error = result_error(state, work);
    double own = cell_number(work->stored, want->dtype);
    if (!isfinite(work->scaled.real) || !isfinite(own) || !(error > 0)) {
        return 0;
    }
    if (want->dtype == KARAT_BOOL || want->dtype == KARAT_BIT) {
        return fabs(work->scaled.real) <= error;
    }
    double low = cell_number(finish_real(oracle, index, work->scaled.real - error), want->dtype);
    double high = cell_number(finish_real(oracle, index, work->scaled.real + error), want->dtype);

    /* A wanted value that no sound kernel gives must not stretch the bound. */
    double wanted = tensor_get(want, index);
    double centre = isfinite(wanted) && wanted >= low && wanted <= high ? wanted : own;
    double widest = fmax(isfinite(low) ? fabs(centre - low) : 2 * error,
                         isfinite(high) ? fabs(high - centre) : 2 * error);
    float bound = (float)fmin(widest, FLT_MAX);
    return bound < widest && bound < FLT_MAX ? nextafterf(bound, INFINITY) : bound;
}

static bool sums_terms(const op_def *op) {
    return op->family == FAMILY_LINEAR || op->family == FAMILY_REDUCE ||
           op->family == FAMILY_LOSS || op->id == OP_AVG_POOL2D;
}

tolerance oracle_tolerance(const op_call *call, const karat_tensor *want, pool *memory) {
    const op_def *op = call->op;
    uint64_t ulps = function_ulps(op->id);
    if (call_form(call) != FORM_REAL ||
        !(ulps > 0 || sums_terms(op) || op->family == FAMILY_SOFTMAX)) {
        return (tolerance){0};
    }
    if (ulps > 0 && want->dtype == KARAT_FLOAT32) {
        return (tolerance){.ulp = ulps, .abs = function_floor(op->id)};
    }
    pool scratch = {0};
    estimate state = {.oracle = reference_open(call, &scratch), .row = NOWHERE};
    if (sums_terms(op)) {
        survey_terms(&state);
    }
    tolerance limits = {.bound = {.dtype = KARAT_FLOAT32, .shape = want->shape}};
    float *bounds = tensor_allocate(&limits.bound, memory);
    size_t count = tensor_count(want);
    for (size_t i = 0; i < count; i++) {
        bounds[i] = stored_error(&state, want, i);
        limits.has_bound |= bounds[i] > 0;
    }
    pool_free(&scratch);
    return limits.has_bound ? limits : (tolerance){0};
}
