#include "ops/rows.h"

static karat_status prepare_binary(const op_call *call, karat_setup *setup) {
    const karat_binary_params params = {sizeof params, call->op->variant, call->params.activation,
                                        call->params.requantize, call->params.arithmetic};
    return karat_binary_prepare(&params, &call->inputs[0], &call->inputs[1], &call->output, setup);
}

/* clang-format off */

#define OF_A_B(op, text, kind, which, more)                                                        \
    ROW(op, text, kind, shape_of_broadcast, prepare_binary, 2, "a", "b"), .variant = (which),      \
    .traits = COMPUTES | IS_ELEMENTWISE | IS_BINARY | (more), .example = "a=[1,2,3] b=2"
#define BINARY(op, text, which, more) OF_A_B(op, text, FAMILY_BINARY, which, more)
#define ARITHMETIC(op, text, which, more)                                                          \
    BINARY(op, text, which, HAS_ACTIVATION | RESCALED_FORM | HAS_INTEGER_FORM | (more)),           \
    .params = {&param_activation, &param_requantize}, .dtypes = REAL_OR_FIXED OR_INTEGERS
#define COMPARISON(op, text, which)                                                                \
    OF_A_B(op, text, FAMILY_COMPARISON, which, COMPARES | HAS_INTEGER_FORM | ASKED_FORM),          \
    .params = {ASKED_PARAMS},                                                                      \
    .dtypes = REAL OR_INTEGERS IF_ASKED("for quantized int8") "; the output is bool or bit"

const op_def binary_rows[] = {
    {ARITHMETIC(OP_ADD, "add", KARAT_ADD, 0), .summary = "a + b"},
    {ARITHMETIC(OP_SUB, "sub", KARAT_SUB, 0), .summary = "a - b"},
    {ARITHMETIC(OP_MUL, "mul", KARAT_MUL, MULTIPLIES), .summary = "a * b"},
    {BINARY(OP_DIV, "div", KARAT_DIV, HAS_ACTIVATION | ASKED_FORM),
        .params = {&param_activation, ASKED_PARAMS}, .summary = "a / b",
        .dtypes = REAL IF_ASKED("for quantized int8, and C's division of int32 and int64")},
    {BINARY(OP_POW, "pow", KARAT_POW, APPROXIMATES),
        .summary = "a to the power b, as C's powf", .dtypes = REAL},
    {BINARY(OP_MINIMUM, "minimum", KARAT_MINIMUM, HAS_INTEGER_FORM),
        .summary = "the lower of a and b; NaN passes on, -0 is below +0",
        .dtypes = REAL OR_INTEGERS},
    {BINARY(OP_MAXIMUM, "maximum", KARAT_MAXIMUM, HAS_INTEGER_FORM),
        .summary = "the higher of a and b; NaN passes on, -0 is below +0",
        .dtypes = REAL OR_INTEGERS},
    {BINARY(OP_SQUARED_DIFFERENCE, "squared_difference", KARAT_SQUARED_DIFFERENCE,
            RESCALED_FORM | HAS_INTEGER_FORM),
        .params = {&param_requantize}, .summary = "(a - b) * (a - b)",
        .dtypes = REAL_OR_FIXED OR_INTEGERS},
    {ROW(OP_PRELU, "prelu", FAMILY_BINARY, shape_of_broadcast, prepare_binary, 2, "x", "alpha"),
        .variant = KARAT_PRELU, .traits = COMPUTES | IS_ELEMENTWISE | IS_BINARY | RESCALED_FORM,
        .params = {&param_requantize}, .summary = "x from 0 up, else alpha * x",
        .dtypes = REAL_OR_FIXED, .example = "x=[[-2,2],[4,-4]] alpha=[0.5,0.25]"},
    {BINARY(OP_FLOOR_DIV, "floor_div", KARAT_FLOOR_DIV, HAS_INTEGER_FORM),
        .summary = "a / b rounded down", .dtypes = REAL OR_INTEGERS},
    {BINARY(OP_FLOOR_MOD, "floor_mod", KARAT_FLOOR_MOD, HAS_INTEGER_FORM),
        .summary = "what floor_div leaves over, with the sign of b", .dtypes = REAL OR_INTEGERS},

    {COMPARISON(OP_EQUAL, "equal", KARAT_EQUAL), .summary = "a == b"},
    {COMPARISON(OP_NOT_EQUAL, "not_equal", KARAT_NOT_EQUAL), .summary = "a != b"},
    {COMPARISON(OP_LESS, "less", KARAT_LESS), .summary = "a < b"},
    {COMPARISON(OP_LESS_EQUAL, "less_equal", KARAT_LESS_EQUAL), .summary = "a <= b"},
    {COMPARISON(OP_GREATER, "greater", KARAT_GREATER), .summary = "a > b"},
    {COMPARISON(OP_GREATER_EQUAL, "greater_equal", KARAT_GREATER_EQUAL), .summary = "a >= b"},
    {0},
};

/* clang-format on */
