/* The two-input ops. docs/rounding.md describes their fixed forms. */
#include "ops/fixed_math.h"
#include "ops/pieces.h"

#include <math.h>
#include <stdlib.h>

static karat_status check(const op_call *call) {
    const bool is_truth = dtype_is_truth(call->output.dtype);
    if (call_has(call, COMPARES) && !is_truth) {
        return KARAT_ERROR_OUTPUT_DTYPE;
    }
    const bool of_int8 = call->inputs[0].dtype == KARAT_INT8 &&
                         call->inputs[1].dtype == KARAT_INT8 &&
                         (is_truth || call->output.dtype == KARAT_INT8);
    return call_is_fixed(call) && call_has(call, FIXED_IF_ASKED) && !of_int8
               ? KARAT_ERROR_INTEGER_FORM
               : KARAT_OK;
}

/* div has an integer form too, if it is asked for. */
static op_form form(const op_call *call, op_form usual) {
    const bool integer = call->op->id == OP_DIV && asks_for_integers(call) &&
                         is_large_integer(&call->inputs[0]) && is_large_integer(&call->inputs[1]) &&
                         is_large_integer(&call->output);
    return integer ? FORM_INTEGER : usual;
}

static approximation approximates(op_id op) {
    (void)op;
    return (approximation){{.of_two = mpfr_pow}, ELEMENTARY_ULPS, 0};
}

/* `order` is negative, 0 or positive as a is below, equal to or above b. */
static bool comparison_holds(op_id op, int order) {
    switch (op) {
    case OP_EQUAL:
        return order == 0;
    case OP_NOT_EQUAL:
        return order != 0;
    case OP_LESS:
        return order < 0;
    case OP_LESS_EQUAL:
        return order <= 0;
    case OP_GREATER:
        return order > 0;
    default:
        return order >= 0;
    }
}

/* From 2^24 on, every float is whole. Below, float64 tells a quotient from the whole next to it. */
static float floored_quotient(float a, float b) {
    return fabsf(a / b) < 0x1p24F ? (float)floor((double)a / b) : a / b;
}

static float floored_remainder(float a, float b) {
    const float left = fmodf(a, b);
    return left != 0 && signbit(left) != signbit(b) ? left + b : left;
}

static float real_result(op_id op, float a, float b) {
    switch (op) {
    case OP_ADD:
        return a + b;
    case OP_SUB:
        return a - b;
    case OP_MUL:
        return a * b;
    case OP_DIV:
        return a / b;
    case OP_MINIMUM:
        return -real_larger(-a, -b);
    case OP_MAXIMUM:
        return real_larger(a, b);
    case OP_SQUARED_DIFFERENCE:
        return (a - b) * (a - b);
    case OP_PRELU:
        return a >= 0 ? a : a * b;
    case OP_FLOOR_DIV:
        return floored_quotient(a, b);
    case OP_FLOOR_MOD:
        return floored_remainder(a, b);
    case OP_POW:
        return evaluate_exactly(approximates(op).exact, a, b).rounded;
    default:
        return isunordered(a, b) ? op == OP_NOT_EQUAL : comparison_holds(op, (a > b) - (a < b));
    }
}

static void combine_real(const reference *oracle, element *work) {
    work->real = real_result(oracle->call.op->id, work->terms[0][0], work->terms[1][0]);
}

static __int128 floored_integer(__int128 a, __int128 b) {
    const __int128 quotient = a / b;
    return (quotient * b - a) * b > 0 ? quotient - 1 : quotient;
}

/* Unsigned, so that it wraps. */
static uint64_t integer_result(op_id op, int64_t a, int64_t b) {
    switch (op) {
    case OP_ADD:
        return (uint64_t)a + (uint64_t)b;
    case OP_SUB:
        return (uint64_t)a - (uint64_t)b;
    case OP_MUL:
        return (uint64_t)a * (uint64_t)b;
    case OP_SQUARED_DIFFERENCE:
        return ((uint64_t)a - (uint64_t)b) * ((uint64_t)a - (uint64_t)b);
    case OP_DIV:
        return b == 0 ? 0 : (uint64_t)((__int128)a / b);
    case OP_FLOOR_DIV:
        return b == 0 ? 0 : (uint64_t)floored_integer(a, b);
    case OP_FLOOR_MOD:
        return b == 0 ? 0 : (uint64_t)(a - floored_integer(a, b) * b);
    case OP_MINIMUM:
    case OP_MAXIMUM:
        return (uint64_t)((a < b) == (op == OP_MINIMUM) ? a : b);
    default:
        return comparison_holds(op, (a > b) - (a < b));
    }
}

static void combine_integer(const reference *oracle, element *work) {
    const op_call *call = &oracle->call;
    const uint64_t result =
        integer_result(call->op->id, work->operands[0].integer, work->operands[1].integer);
    work->integer = wrap_to_bits((int64_t)result, call->output.dtype == KARAT_INT64 ? 64 : 32);
}

/* Brings both inputs to twice the larger scale, and returns that. sub divides in float32. */
static double resolve_common_scale(const op_call *call, int32_t left_shift, resolved *result) {
    const float larger =
        fmaxf(call->inputs[0].quantization.scale, call->inputs[1].quantization.scale);
    result->left_shift = left_shift;
    for (size_t i = 0; i < 2; i++) {
        const float own = call->inputs[i].quantization.scale;
        const double factor = call->op->id == OP_SUB ? own / (2 * larger) : own / (2.0 * larger);
        result->input_scalings[result->input_scaling_count++] =
            scaling_of(factor, call->params.requantize);
    }
    return 2.0 * larger;
}

static void resolve_fixed(const op_call *call, resolved *result) {
    const karat_requantize rule = call->params.requantize;
    const float a = call->inputs[0].quantization.scale;
    const float b = call->inputs[1].quantization.scale;
    const float y = call->output.quantization.scale;
    const op_id op = call->op->id;
    const bool reads_int16 =
        call->inputs[0].dtype == KARAT_INT16 || call->inputs[1].dtype == KARAT_INT16;
    double factor = 1;
    if (op == OP_ADD || op == OP_SUB) {
        const int32_t shift = reads_int16 || call->output.dtype == KARAT_INT16 ? 15 : 20;
        const double common = resolve_common_scale(call, shift, result);
        factor = op == OP_SUB ? (float)common / ldexpf(y, shift) : common / ldexp(y, shift);
    } else if (op == OP_SQUARED_DIFFERENCE) {
        const double common = resolve_common_scale(call, reads_int16 ? 0 : 7, result);
        factor = common * common / ldexp(y, 2 * result->left_shift);
    } else if (op == OP_MUL) {
        factor = (double)a * b / y;
    } else if (op == OP_DIV) {
        factor = a / (b * y);
    } else if (op == OP_PRELU) {
        /* An element's channel picks one: 0 from x = 0 up, and 1 below. */
        factor = (double)a / y;
        result->scalings[result->scaling_count++] = scaling_of((double)a * b / y, rule);
    } else {
        result->left_shift = 8;
        result->input_scalings[result->input_scaling_count++] = scaling_of(a, rule);
        result->input_scalings[result->input_scaling_count++] = scaling_of(b, rule);
    }
    result->scalings[0] = scaling_of(factor, rule);
}

/* On the inputs' common scale, if the op has one. */
static int64_t scaled_term(const reference *oracle, const element *work, size_t input) {
    const resolved *params = &oracle->params;
    const int64_t raised = (int64_t)work->terms[input][0] * ((int64_t)1 << params->left_shift);
    return params->input_scaling_count > 0 ? scaling_apply(&params->input_scalings[input], raised)
                                           : raised;
}

/* Already scaled, since the shift depends on both inputs. A divisor of 0 saturates. */
static int64_t quotient(const scaling *how, int64_t a, int64_t b) {
    if (a == 0 || b == 0) {
        return a * 256;
    }
    const int64_t dividend = b < 0 ? -a : a;
    int room = 0;
    while (fixed_raised(dividend, room + 1) == dividend * ((int64_t)2 << room)) {
        room++;
    }
    const uint64_t divisor = (uint64_t)llabs(b);
    return fixed_scaled(
        rounded_high_product(fixed_raised(dividend, room), fixed_reciprocal(divisor)),
        how->multiplier, how->shift - highest_bit(divisor) - room, how->rule);
}

static void combine_fixed(const reference *oracle, element *work) {
    const op_id op = oracle->call.op->id;
    const int64_t a = scaled_term(oracle, work, 0);
    const int64_t b = scaled_term(oracle, work, 1);
    if (op == OP_MUL) {
        fixed_combine(oracle, work);
    } else if (op == OP_DIV) {
        work->integer = quotient(oracle->params.scalings, a, b);
    } else if (op == OP_PRELU) {
        work->channel = a < 0;
        work->integer = wrap_to_bits(a < 0 ? a * b : a, 32);
    } else {
        work->integer = wrap_to_bits((int64_t)integer_result(op, a, b), 32);
    }
}

const definition binary_definition = {
    .measure = measure_broadcast,
    .check = check,
    .form = form,
    .resolve_fixed = resolve_fixed,
    .locate = locate_broadcast,
    .steps[FORM_REAL].combine = combine_real,
    .steps[FORM_FIXED].combine = combine_fixed,
    .steps[FORM_INTEGER].combine = combine_integer,
    .approximates = approximates,
};
