#include "ops/adapters.h"

/* clang-format off */

static const char *const activations[] = {"none", "relu", "relu6", "relu_n1_to_1", NULL};
static const char *const rules[] = {
    "double_rounding", "single_rounding", "float32", "float64", "dequantize", NULL};
static const char *const reductions[] = {"mean", "sum", "none", NULL};
static const char *const padding_words[] = {"valid", "same", NULL};

#define FIELD(field, kind) .name = #field, .type = (kind), .offset = offsetof(op_params, field)

static const op_param activation = {FIELD(activation, PARAM_WORD), .words = activations,
    .fallback = "none", .help = "clamps the output"};
static const op_param requantize = {FIELD(requantize, PARAM_WORD), .words = rules,
    .fallback = "double_rounding",
    .help = "how the fixed-point form rounds; float32 and float64 are for dense and convolutions"};
static const op_param multiplier = {.name = "multiplier", .type = PARAM_MULTIPLIER,
    .fallback = "from the scales", .help = "m of the factor m * 2^(s - 31): one, or one per channel"};
static const op_param shift = {.name = "shift", .type = PARAM_SHIFT,
    .fallback = "from the scales", .help = "s of that factor; give both or neither"};
static const op_param order = {FIELD(n, PARAM_INT), .help = "the order, from 0 (digamma) to 64"};
static const op_param min = {FIELD(min, PARAM_NUMBER), .fallback = "-inf",
    .help = "the lowest real value"};
static const op_param max = {FIELD(max, PARAM_NUMBER), .fallback = "inf",
    .help = "the highest real value"};
static const op_param alpha = {FIELD(alpha, PARAM_FLOAT), .help = "the slope below 0"};
static const op_param beta = {FIELD(beta, PARAM_FLOAT), .fallback = "1",
    .help = "multiplies x first"};
static const op_param transpose_weights = {FIELD(transpose_weights, PARAM_BOOL),
    .fallback = "false", .help = "weights are [N, K] instead of [K, N]"};
static const op_param keep_leading = {FIELD(keep_dims, PARAM_BOOL), .fallback = "false",
    .help = "the output keeps the leading sizes of x"};
static const op_param keep_reduced = {FIELD(keep_dims, PARAM_BOOL), .fallback = "false",
    .help = "the reduced axes stay, with size 1"};
static const op_param stride = {FIELD(stride, PARAM_PAIR), .lowest = 1, .fallback = "1",
    .help = "the step from one window to the next"};
static const op_param dilation = {FIELD(dilation, PARAM_PAIR), .lowest = 1, .fallback = "1",
    .help = "the step from one tap to the next"};
static const op_param window = {FIELD(window, PARAM_PAIR), .lowest = 1,
    .help = "the window's size"};
static const op_param output_size = {FIELD(output_size, PARAM_PAIR),
    .help = "the output's height and width"};
static const op_param padding = {FIELD(padding, PARAM_PADDING), .words = padding_words,
    .fallback = "valid", .help = "under same, the odd cell goes last"};
static const op_param reduction = {FIELD(reduction, PARAM_WORD), .words = reductions,
    .fallback = "mean", .help = "how the rows' losses are combined"};
static const op_param axes = {FIELD(axes, PARAM_LIST), .fallback = "all",
    .help = "the axes to reduce"};
static const op_param groups = {FIELD(groups, PARAM_INT), .lowest = 1,
    .help = "it must divide the channels"};
static const op_param channel_axis = {FIELD(axis, PARAM_INT), .lowest = -KARAT_MAX_RANK,
    .fallback = "1", .help = "the channels' axis"};
static const op_param concat_axis = {FIELD(axis, PARAM_INT), .lowest = -KARAT_MAX_RANK,
    .help = "the axis to join along"};
static const op_param new_shape = {FIELD(shape, PARAM_LIST),
    .help = "the new sizes; one may be -1"};
static const op_param perm = {FIELD(perm, PARAM_LIST),
    .help = "the output's axis i is axis perm[i] of x"};
static const op_param paddings = {FIELD(paddings, PARAM_PAIR_LIST),
    .help = "[before, after] for each axis"};
static const op_param value = {FIELD(value, PARAM_NUMBER), .fallback = "0",
    .help = "the real value to pad with"};
static const op_param start = {FIELD(start, PARAM_OPEN_LIST),
    .help = "the first index on each axis; null for an open end"};
static const op_param stop = {FIELD(stop, PARAM_OPEN_LIST),
    .help = "the index to stop before; null for an open end"};
static const op_param step = {FIELD(step, PARAM_OPEN_LIST), .fallback = "1s",
    .help = "the step on each axis; negative goes backwards"};

#define REAL "any, computed in float32"
#define REAL_OR_FIXED REAL "; fixed point for quantized int8, uint8 and int16"
#define OR_INTEGERS "; unquantized int32 and int64 as integers"
#define COPIED "any but bit; the output's must be the same"
#define IMAGE "x=[[[[1],[2],[3]],[[4],[5],[6]]]]"

/* A row starts with one of these, and goes on with params, summary, dtypes and example. */
#define OP(op, text, kind, to_shape, to_plan, required, ...)                                       \
    [op] = {.id = (op), .name = (text), .family = (kind), .shape = (to_shape),                     \
            .prepare = (to_plan), .required_inputs = (required), .inputs = {__VA_ARGS__}
#define OF_X(op, text, kind, to_shape, to_plan) OP(op, text, kind, to_shape, to_plan, 1, "x")
#define EACH_X(op, text, to_plan) OF_X(op, text, FAMILY_UNARY, shape_of_broadcast, to_plan)
#define UNARY(op, text, which) EACH_X(op, text, prepare_unary), .variant = (which)
#define OF_A_B(op, text, kind, which)                                                              \
    OP(op, text, kind, shape_of_broadcast, prepare_binary, 2, "a", "b"), .variant = (which),       \
    .example = "a=[1,2,3] b=2"
#define BINARY(op, text, which) OF_A_B(op, text, FAMILY_BINARY, which)
#define ARITHMETIC(op, text, which)                                                                \
    BINARY(op, text, which), .params = {&activation, &requantize},                                 \
    .dtypes = REAL_OR_FIXED OR_INTEGERS
#define COMPARISON(op, text, which)                                                                \
    OF_A_B(op, text, FAMILY_COMPARISON, which),                                                    \
    .dtypes = REAL OR_INTEGERS "; the output is bool or bit"
#define LINEAR(op, text, to_shape, to_plan)                                                        \
    OP(op, text, FAMILY_LINEAR, to_shape, to_plan, 2, "x", "weights", "bias"),                     \
    .dtypes = REAL_OR_FIXED
#define EPILOGUE &activation, &requantize, &multiplier, &shift
#define POOL(op, text, to_plan)                                                                    \
    OF_X(op, text, FAMILY_POOL, shape_of_pool2d, to_plan), .dtypes = REAL_OR_FIXED,                \
    .params = {&window, &stride, &padding, &activation, &requantize},                              \
    .example = IMAGE " -p window=2"
#define LAYOUT(op, text, to_shape, to_plan)                                                        \
    OF_X(op, text, FAMILY_LAYOUT, to_shape, to_plan), .dtypes = COPIED

const op_def op_table[OP_COUNT] = {
    OP(OP_WHERE, "where", FAMILY_WHERE, shape_of_broadcast, prepare_where, 3, "mask", "a", "b"),
        .data_input = 1, .summary = "a where the mask is above 0, else b",
        .dtypes = "any mask; a, b and the output alike",
        .example = "mask=[true,false] a=[1,2] b=[3,4]"},
    OP(OP_WHERE_ZEROS, "where_zeros", FAMILY_WHERE, shape_of_broadcast, prepare_where_zeros, 2,
       "mask", "x"),
        .data_input = 1, .summary = "x where the mask is above 0, else real 0",
        .dtypes = "any mask; x and the output alike", .example = "mask=[true,false] x=[1,2]"},

    ARITHMETIC(OP_ADD, "add", KARAT_ADD), .summary = "a + b"},
    ARITHMETIC(OP_SUB, "sub", KARAT_SUB), .summary = "a - b"},
    ARITHMETIC(OP_MUL, "mul", KARAT_MUL), .summary = "a * b"},
    BINARY(OP_DIV, "div", KARAT_DIV), .summary = "a / b", .dtypes = REAL},
    BINARY(OP_POW, "pow", KARAT_POW), .summary = "a to the power b, as C's powf", .dtypes = REAL},
    BINARY(OP_MINIMUM, "minimum", KARAT_MINIMUM),
        .summary = "the lower of a and b; NaN passes on, -0 is below +0",
        .dtypes = REAL OR_INTEGERS},
    BINARY(OP_MAXIMUM, "maximum", KARAT_MAXIMUM),
        .summary = "the higher of a and b; NaN passes on, -0 is below +0",
        .dtypes = REAL OR_INTEGERS},

    COMPARISON(OP_EQUAL, "equal", KARAT_EQUAL), .summary = "a == b"},
    COMPARISON(OP_NOT_EQUAL, "not_equal", KARAT_NOT_EQUAL), .summary = "a != b"},
    COMPARISON(OP_LESS, "less", KARAT_LESS), .summary = "a < b"},
    COMPARISON(OP_LESS_EQUAL, "less_equal", KARAT_LESS_EQUAL), .summary = "a <= b"},
    COMPARISON(OP_GREATER, "greater", KARAT_GREATER), .summary = "a > b"},
    COMPARISON(OP_GREATER_EQUAL, "greater_equal", KARAT_GREATER_EQUAL), .summary = "a >= b"},

    UNARY(OP_NEG, "neg", KARAT_NEG), .summary = "-x", .dtypes = REAL OR_INTEGERS,
        .example = "x=[1,-2]"},
    UNARY(OP_ABS, "abs", KARAT_ABSOLUTE), .summary = "the magnitude of x",
        .dtypes = REAL OR_INTEGERS, .example = "x=[1,-2]"},
    UNARY(OP_CEIL, "ceil", KARAT_CEIL), .summary = "x rounded up", .dtypes = REAL,
        .example = "x=[1.5,-1.5]"},
    UNARY(OP_FLOOR, "floor", KARAT_FLOOR), .summary = "x rounded down", .dtypes = REAL,
        .example = "x=[1.5,-1.5]"},
    UNARY(OP_SQRT, "sqrt", KARAT_SQRT), .summary = "the square root", .dtypes = REAL,
        .example = "x=[2,9]"},
    UNARY(OP_EXP, "exp", KARAT_EXP), .summary = "e to the power x", .dtypes = REAL,
        .example = "x=[0,1]"},
    UNARY(OP_LOG, "log", KARAT_LOG), .summary = "the natural logarithm", .dtypes = REAL,
        .example = "x=[1,10]"},
    UNARY(OP_TANH, "tanh", KARAT_TANH), .summary = "the hyperbolic tangent", .dtypes = REAL,
        .example = "x=[0,1]"},
    UNARY(OP_SIGMOID, "sigmoid", KARAT_SIGMOID), .summary = "1 / (1 + exp(-x))", .dtypes = REAL,
        .example = "x=[0,1]"},
    UNARY(OP_LGAMMA, "lgamma", KARAT_LGAMMA),
        .summary = "the logarithm of the gamma function's magnitude; +inf at a pole",
        .dtypes = REAL, .example = "x=[0.5,5]"},
    UNARY(OP_DIGAMMA, "digamma", KARAT_DIGAMMA),
        .summary = "the derivative of lgamma; -inf at +0, +inf at -0, NaN at other poles",
        .dtypes = REAL, .example = "x=[0.5,5]"},
    UNARY(OP_POLYGAMMA, "polygamma", KARAT_POLYGAMMA), .params = {&order},
        .summary = "the nth derivative of digamma; at a pole +inf for odd n, else as digamma",
        .dtypes = REAL, .example = "x=[0.5,5] -p n=1"},
    EACH_X(OP_CLAMP, "clamp", prepare_clamp), .params = {&min, &max},
        .summary = "x held between min and max; NaN passes on", .dtypes = REAL OR_INTEGERS,
        .example = "x=[-1,3,9] -p min=0 -p max=6"},
    EACH_X(OP_LEAKY_RELU, "leaky_relu", prepare_leaky_relu), .params = {&alpha, &requantize},
        .summary = "x above 0, else alpha * x", .dtypes = REAL_OR_FIXED,
        .example = "x=[-2,2] -p alpha=0.25"},
    EACH_X(OP_CONVERT, "convert", prepare_convert), .params = {&requantize},
        .summary = "x in the output's dtype and quantization: cast, quantize, dequantize",
        .dtypes = REAL_OR_FIXED "; exact and saturating between unquantized integers",
        .example = "x=[-1,0.26] --output '{dtype: int8, scale: 0.1}'"},

    LINEAR(OP_FULLY_CONNECTED, "fully_connected", shape_of_fully_connected,
           prepare_fully_connected),
        .params = {&transpose_weights, &keep_leading, EPILOGUE},
        .summary = "x, read as [size / K, K], times weights [K, N], plus the bias",
        .example = "x=[[1,2]] weights=[[1,2,3],[4,5,6]] bias=[0,0,1]"},
    LINEAR(OP_CONV2D, "conv2d", shape_of_conv2d, prepare_conv2d),
        .params = {&stride, &dilation, &padding, EPILOGUE},
        .summary = "convolution of NHWC x with OHWI weights, in C / I groups",
        .example = IMAGE " weights=[[[[1],[-1]]]]"},
    LINEAR(OP_DEPTHWISE_CONV2D, "depthwise_conv2d", shape_of_depthwise_conv2d,
           prepare_depthwise_conv2d),
        .params = {&stride, &dilation, &padding, EPILOGUE},
        .summary = "convolution with weights [1, H, W, C * m]; output c * m + j reads channel c",
        .example = IMAGE " weights=[[[[1,2],[-1,2]]]]"},
    LINEAR(OP_TRANSPOSE_CONV2D, "transpose_conv2d", shape_of_transpose_conv2d,
           prepare_transpose_conv2d),
        .params = {&output_size, &stride, &padding, EPILOGUE},
        .summary = "transposed convolution with OHWI weights; padding is from the output back to x",
        .example = IMAGE " weights=[[[[1],[-1]]]] -p output_size=[2,4]"},

    POOL(OP_MAX_POOL2D, "max_pool2d", prepare_max_pool2d),
        .summary = "the highest value in each window of NHWC x, padding left out"},
    POOL(OP_AVG_POOL2D, "avg_pool2d", prepare_avg_pool2d),
        .summary = "the mean of each window of NHWC x, padding left out"},

    OF_X(OP_SOFTMAX, "softmax", FAMILY_SOFTMAX, shape_of_broadcast, prepare_softmax),
        .params = {&beta, &requantize}, .summary = "softmax over the last axis",
        .dtypes = REAL "; fixed point from int8 to int8 with scale 1/256 and zero point -128",
        .example = "x=[1,2,3]"},
    OF_X(OP_LOG_SOFTMAX, "log_softmax", FAMILY_SOFTMAX, shape_of_broadcast, prepare_log_softmax),
        .summary = "the logarithm of softmax over the last axis", .dtypes = REAL,
        .example = "x=[1,2,3]"},
    OP(OP_NLL_LOSS, "nll_loss", FAMILY_LOSS, shape_of_nll_loss, prepare_nll_loss, 2, "x", "target"),
        .params = {&reduction}, .summary = "-x[i, target[i]] for x [N, C] and target [N]",
        .dtypes = REAL "; targets are whole numbers",
        .example = "x=[[-1,-2],[-3,-4]] target='{\"dtype\":\"int32\",\"data\":[1,0]}'"},
    OF_X(OP_SUM, "sum", FAMILY_REDUCE, shape_of_reduce, prepare_sum),
        .params = {&axes, &keep_reduced}, .summary = "the sum over some axes", .dtypes = REAL,
        .example = "x=[[1,2],[3,4]] -p axes=[1]"},
    OF_X(OP_MEAN, "mean", FAMILY_REDUCE, shape_of_reduce, prepare_mean),
        .params = {&axes, &keep_reduced, &requantize}, .summary = "the mean over some axes",
        .dtypes = REAL_OR_FIXED, .example = "x=[[1,2],[3,4]] -p axes=[1]"},

    LAYOUT(OP_CHANNEL_SHUFFLE, "channel_shuffle", shape_of_broadcast, prepare_channel_shuffle),
        .params = {&groups, &channel_axis},
        .summary = "moves channel g * (C / groups) + j to j * groups + g",
        .example = "x=[[0,1,2,3,4,5]] -p groups=2"},
    LAYOUT(OP_RESHAPE, "reshape", shape_of_reshape, prepare_reshape), .params = {&new_shape},
        .summary = "the same elements in another shape", .example = "x=[1,2,3,4] -p shape=[2,-1]"},
    LAYOUT(OP_TRANSPOSE, "transpose", shape_of_transpose, prepare_transpose), .params = {&perm},
        .summary = "reorders the axes", .example = "x=[[1,2],[3,4]] -p perm=[1,0]"},
    LAYOUT(OP_PAD, "pad", shape_of_pad, prepare_pad), .params = {&paddings, &value},
        .summary = "adds cells before and after on each axis",
        .example = "x=[1,2] -p paddings=[[1,2]]"},
    LAYOUT(OP_SLICE, "slice", shape_of_slice, prepare_slice), .params = {&start, &stop, &step},
        .summary = "a Python slice on each axis",
        .example = "x=[0,1,2,3,4] -p start=[1] -p stop=[null] -p step=[2]"},
    OP(OP_CONCAT, "concat", FAMILY_LAYOUT, shape_of_concat, prepare_concat, 1, NULL),
        .params = {&concat_axis}, .summary = "joins the inputs along an axis", .dtypes = COPIED,
        .example = "x0=[1,2] x1=[3] -p axis=0"},
};

/* clang-format on */
