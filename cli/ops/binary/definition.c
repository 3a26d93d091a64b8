#include "ops/binary/compare.h"
#include "ops/binary/fixed.h"
#include "ops/pieces.h"

#include <math.h>

static karat_status check(const op_call *call) {
    const bool is_truth = call->output.dtype == KARAT_BOOL || call->output.dtype == KARAT_BIT;
    if (call_has(call, COMPARES) && !is_truth) {
        return KARAT_ERROR_OUTPUT_DTYPE;
    }
    const bool of_int8 = call->inputs[0].dtype == KARAT_INT8 &&
                         call->inputs[1].dtype == KARAT_INT8 &&
                         (is_truth || call->output.dtype == KARAT_INT8);
    return call_is_fixed(call) && call_has(call, FIXED_IF_ASKED) && !of_int8
               ? KARAT_ERROR_INTEGER_FORM
               : check_multipliers(call);
}

static op_form form(const op_call *call, op_form usual) {
    bool fixed = call_has(call, COMPARES) && call->params.requantize != KARAT_REQUANTIZE_DEQUANTIZE;
    bool integer = call->op->id == OP_DIV && holds_indices(&call->output);
    for (size_t i = 0; i < 2; i++) {
        fixed &= is_fixed_point(&call->inputs[i]) && call->inputs[i].quantization.scales == NULL;
        integer &= holds_indices(&call->inputs[i]);
    }
    return asks_for_integers(call) && integer ? FORM_INTEGER
                                              : asked_form(call, fixed ? FORM_FIXED : usual);
}

static approximation approximates(op_id op) {
    (void)op;
    return (approximation){{.of_two = mpfr_pow}, ELEMENTARY_ULPS, 0};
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
        return NAN;
    }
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
    default:
        return (uint64_t)((a < b) == (op == OP_MINIMUM) ? a : b);
    }
}

static void combine(const reference *oracle, element *work) {
    const op_call *call = &oracle->call;
    const op_id op = call->op->id;
    const bool compares = call_has(call, COMPARES);
    if (oracle->params.form == FORM_REAL) {
        const float a = work->terms[0][0];
        const float b = work->terms[1][0];
        work->real = !compares           ? real_result(op, a, b)
                     : isunordered(a, b) ? op == OP_NOT_EQUAL
                                         : comparison_holds(op, (a > b) - (a < b));
    } else if (oracle->params.form == FORM_INTEGER) {
        const int64_t a = work->operands[0].integer;
        const int64_t b = work->operands[1].integer;
        work->integer = compares ? comparison_holds(op, (a > b) - (a < b))
                                 : wrap_to_bits((int64_t)integer_result(op, a, b),
                                                (int)karat_dtype_bits(call->output.dtype));
    } else {
        combine_fixed_binary(oracle, work);
    }
}

const definition binary_definition = {
    .shape = broadcast_shape,
    .check = check,
    .form = form,
    .resolve = resolve_fixed_binary,
    .steps = {.locate = locate_broadcast, .combine = combine},
    .approximates = approximates,
    .list_arithmetic = list_fixed_binary,
};
