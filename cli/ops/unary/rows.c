#include "ops/rows.h"

static karat_status prepare_unary(const op_call *call, karat_setup *setup) {
    const karat_unary_params params = {sizeof params, call->op->variant, call->params.n,
                                       call->params.requantize, call->params.arithmetic};
    return karat_unary_prepare(&params, call->inputs, &call->output, setup);
}

static karat_status prepare_clamp(const op_call *call, karat_setup *setup) {
    const karat_clamp_params params = {sizeof params, call->params.min.real, call->params.max.real,
                                       op_number_whole(call->params.min, 1),
                                       op_number_whole(call->params.max, -1)};
    return karat_clamp_prepare(&params, call->inputs, &call->output, setup);
}

static karat_status prepare_leaky_relu(const op_call *call, karat_setup *setup) {
    const karat_leaky_relu_params params = {sizeof params, call->params.alpha,
                                            call->params.requantize};
    return karat_leaky_relu_prepare(&params, call->inputs, &call->output, setup);
}

static karat_status prepare_convert(const op_call *call, karat_setup *setup) {
    const karat_convert_params params = {sizeof params, call->params.requantize,
                                         call->params.arithmetic};
    return karat_convert_prepare(&params, call->inputs, &call->output, setup);
}

static karat_status prepare_cast(const op_call *call, karat_setup *setup) {
    return karat_cast_prepare(call->inputs, &call->output, setup);
}

/* clang-format off */

static const op_param order = {FIELD(n, PARAM_INT), .help = "the order, from 0 (digamma) to 64"};
static const op_param min = {FIELD(min, PARAM_NUMBER), .fallback = "-inf",
    .help = "the lowest real value"};
static const op_param max = {FIELD(max, PARAM_NUMBER), .fallback = "inf",
    .help = "the highest real value"};
static const op_param alpha = {FIELD(alpha, PARAM_FLOAT), .help = "the slope below 0"};

#define EACH_X(op, text, to_plan, more)                                                            \
    ROW(op, text, FAMILY_UNARY, shape_of_x, to_plan, 1, "x"),                                      \
    .traits = COMPUTES | IS_ELEMENTWISE | IS_UNARY | (more)
#define UNARY(op, text, which, more) EACH_X(op, text, prepare_unary, more), .variant = (which)
#define FUNCTION(op, text, which) UNARY(op, text, which, APPROXIMATES)
#define LOGISTIC(op, text, which, of_int8)                                                         \
    UNARY(op, text, which, APPROXIMATES | ASKED_FORM), .params = {ASKED_PARAMS},                   \
    .dtypes = REAL IF_ASKED("from int8 to int8 with scale " of_int8                                \
                            ", and from int16 to int16 with scale 2^-15 and no zero points"),      \
    .example = "x=[0,1]"
#define TABULATED(op, text, which)                                                                 \
    UNARY(op, text, which, APPROXIMATES | HAS_FIXED_FORM), .params = {&param_requantize},          \
    .dtypes = REAL OR_FIXED_INT8

const op_def unary_rows[] = {
    {UNARY(OP_NEG, "neg", KARAT_NEG, HAS_INTEGER_FORM),
        .summary = "-x", .dtypes = REAL OR_INTEGERS, .example = "x=[1,-2]"},
    {UNARY(OP_ABS, "abs", KARAT_ABSOLUTE, HAS_INTEGER_FORM | ASKED_FORM | RESCALES),
        .params = {ASKED_PARAMS}, .summary = "the magnitude of x",
        .dtypes = REAL OR_INTEGERS IF_ASKED("for quantized int8, uint8 and int16"),
        .example = "x=[1,-2]"},
    {UNARY(OP_CEIL, "ceil", KARAT_CEIL, 0), .summary = "x rounded up", .dtypes = REAL,
        .example = "x=[1.5,-1.5]"},
    {UNARY(OP_FLOOR, "floor", KARAT_FLOOR, 0), .summary = "x rounded down", .dtypes = REAL,
        .example = "x=[1.5,-1.5]"},
    {FUNCTION(OP_SQRT, "sqrt", KARAT_SQRT), .summary = "the square root", .dtypes = REAL,
        .example = "x=[2,9]"},
    {FUNCTION(OP_EXP, "exp", KARAT_EXP), .summary = "e to the power x", .dtypes = REAL,
        .example = "x=[0,1]"},
    {FUNCTION(OP_LOG, "log", KARAT_LOG), .summary = "the natural logarithm", .dtypes = REAL,
        .example = "x=[1,10]"},
    {LOGISTIC(OP_TANH, "tanh", KARAT_TANH, "1/128 and zero point 0"),
        .summary = "the hyperbolic tangent"},
    {LOGISTIC(OP_SIGMOID, "sigmoid", KARAT_SIGMOID, "1/256 and zero point -128"),
        .summary = "1 / (1 + exp(-x))"},
    {FUNCTION(OP_LGAMMA, "lgamma", KARAT_LGAMMA),
        .summary = "the logarithm of the gamma function's magnitude; +inf at a pole",
        .dtypes = REAL, .example = "x=[0.5,5]"},
    {FUNCTION(OP_DIGAMMA, "digamma", KARAT_DIGAMMA),
        .summary = "the derivative of lgamma; -inf at +0, +inf at -0, NaN at other poles",
        .dtypes = REAL, .example = "x=[0.5,5]"},
    {FUNCTION(OP_POLYGAMMA, "polygamma", KARAT_POLYGAMMA), .params = {&order},
        .summary = "the nth derivative of digamma; at a pole +inf for odd n, else as digamma",
        .dtypes = REAL, .example = "x=[0.5,5] -p n=1"},
    {EACH_X(OP_CLAMP, "clamp", prepare_clamp, HAS_INTEGER_FORM), .params = {&min, &max},
        .summary = "x held between min and max; NaN passes on", .dtypes = REAL OR_INTEGERS,
        .example = "x=[-1,3,9] -p min=0 -p max=6"},
    {EACH_X(OP_LEAKY_RELU, "leaky_relu", prepare_leaky_relu, RESCALED_FORM),
        .params = {&alpha, &param_requantize},
        .summary = "x above 0, else alpha * x", .dtypes = REAL_OR_FIXED,
        .example = "x=[-2,2] -p alpha=0.25"},
    {EACH_X(OP_CONVERT, "convert", prepare_convert, CONVERTS | RESCALED_FORM | HAS_INTEGER_FORM),
        .params = {&param_requantize, &param_arithmetic},
        .summary = "x in the output's dtype and quantization: cast, quantize, dequantize",
        .dtypes = REAL_OR_FIXED "; exact and saturating between unquantized integers"
                  IF_ASKED("for quantized int32 too"),
        .example = "x=[-1,0.26] --output '{dtype: int8, scale: 0.1}'"},
    {TABULATED(OP_RSQRT, "rsqrt", KARAT_RSQRT), .summary = "1 / sqrt(x)", .example = "x=[4,2]"},
    {TABULATED(OP_ELU, "elu", KARAT_ELU), .summary = "x from 0 up, else exp(x) - 1",
        .example = "x=[-1,2]"},
    {TABULATED(OP_HARD_SWISH, "hard_swish", KARAT_HARD_SWISH),
        .summary = "x * min(max(x + 3, 0), 6) / 6", .example = "x=[-4,1,4]"},
    {FUNCTION(OP_SIN, "sin", KARAT_SIN), .summary = "the sine", .dtypes = REAL,
        .example = "x=[0,1]"},
    {FUNCTION(OP_COS, "cos", KARAT_COS), .summary = "the cosine", .dtypes = REAL,
        .example = "x=[0,1]"},
    {UNARY(OP_ROUND, "round", KARAT_ROUND, 0), .summary = "the nearest whole number, ties to even",
        .dtypes = REAL, .example = "x=[1.5,2.5,-0.7]"},
    {EACH_X(OP_CAST, "cast", prepare_cast, 0),
        .summary = "C's cast of the stored values: it cuts fractions off, and wraps",
        .dtypes = "any; quantization is ignored",
        .example = "x=[-1.7,300] --output '{dtype: int8}'"},
    {0},
};

/* clang-format on */
