#include "ops/rows.h"

static const karat_tensor *bias_of(const op_call *call) {
    return call->input_count > 2 ? &call->inputs[2] : NULL;
}

static karat_fully_connected_params dense_params(const op_call *call) {
    return (karat_fully_connected_params){
        .struct_size = sizeof(karat_fully_connected_params),
        .transpose_weights = call->params.transpose_weights,
        .keep_dims = call->params.keep_dims,
        .activation = call->params.activation,
        .requantize = call->params.requantize,
        .multipliers = call->multipliers,
    };
}

static karat_status shape_of_fully_connected(const op_call *call, karat_shape *shape) {
    const karat_fully_connected_params params = dense_params(call);
    return karat_fully_connected_shape(&params, &call->inputs[0].shape, &call->inputs[1].shape,
                                       shape);
}

static karat_status prepare_fully_connected(const op_call *call, karat_setup *setup) {
    const karat_fully_connected_params params = dense_params(call);
    return karat_fully_connected_prepare(&params, &call->inputs[0], &call->inputs[1], bias_of(call),
                                         &call->output, setup);
}

static karat_conv2d_params conv_params(const op_call *call) {
    return (karat_conv2d_params){
        .struct_size = sizeof(karat_conv2d_params),
        .window = window_of(&call->params),
        .output_size = {call->params.output_size[0], call->params.output_size[1]},
        .activation = call->params.activation,
        .requantize = call->params.requantize,
        .multipliers = call->multipliers,
    };
}

static karat_status shape_of_conv2d(const op_call *call, karat_shape *shape) {
    const karat_conv2d_params params = conv_params(call);
    return karat_conv2d_shape(&params, &call->inputs[0].shape, &call->inputs[1].shape, shape);
}

static karat_status prepare_conv2d(const op_call *call, karat_setup *setup) {
    const karat_conv2d_params params = conv_params(call);
    return karat_conv2d_prepare(&params, &call->inputs[0], &call->inputs[1], bias_of(call),
                                &call->output, setup);
}

static karat_status shape_of_depthwise_conv2d(const op_call *call, karat_shape *shape) {
    const karat_conv2d_params params = conv_params(call);
    return karat_depthwise_conv2d_shape(&params, &call->inputs[0].shape, &call->inputs[1].shape,
                                        shape);
}

static karat_status prepare_depthwise_conv2d(const op_call *call, karat_setup *setup) {
    const karat_conv2d_params params = conv_params(call);
    return karat_depthwise_conv2d_prepare(&params, &call->inputs[0], &call->inputs[1],
                                          bias_of(call), &call->output, setup);
}

static karat_status shape_of_transpose_conv2d(const op_call *call, karat_shape *shape) {
    const karat_conv2d_params params = conv_params(call);
    return karat_transpose_conv2d_shape(&params, &call->inputs[0].shape, &call->inputs[1].shape,
                                        shape);
}

static karat_status prepare_transpose_conv2d(const op_call *call, karat_setup *setup) {
    const karat_conv2d_params params = conv_params(call);
    return karat_transpose_conv2d_prepare(&params, &call->inputs[0], &call->inputs[1],
                                          bias_of(call), &call->output, setup);
}

/* clang-format off */

static const op_param multiplier = {.name = "multiplier", .type = PARAM_MULTIPLIER,
    .fallback = "from the scales",
    .help = "m of the factor m * 2^(s - 31): one, or one per channel"};
static const op_param shift = {.name = "shift", .type = PARAM_SHIFT,
    .fallback = "from the scales", .help = "s of that factor; give both or neither"};
static const op_param transpose_weights = {FIELD(transpose_weights, PARAM_BOOL),
    .fallback = "false", .help = "weights are [N, K] instead of [K, N]"};
static const op_param keep_leading = {FIELD(keep_dims, PARAM_BOOL), .fallback = "false",
    .help = "the output keeps the leading sizes of x"};
static const op_param dilation = {FIELD(dilation, PARAM_PAIR), .lowest = 1, .fallback = "1",
    .help = "the step from one tap to the next"};
static const op_param output_size = {FIELD(output_size, PARAM_PAIR),
    .help = "the output's height and width"};

#define LINEAR(op, text, to_shape, to_plan, more)                                                  \
    ROW(op, text, FAMILY_LINEAR, to_shape, to_plan, 2, "x", "weights", "bias"),                    \
    .dtypes = REAL_OR_FIXED, .traits = COMPUTES | HAS_WEIGHTS | FOLDS_TERMS | SUMS_TERMS |         \
                                       MULTIPLIES | HAS_ACTIVATION | RESCALED_FORM | (more)
#define CONVOLUTION (HAS_WINDOW | CONVOLVES)
#define EPILOGUE &param_activation, &param_requantize, &multiplier, &shift

const op_def linear_rows[] = {
    {LINEAR(OP_FULLY_CONNECTED, "fully_connected", shape_of_fully_connected,
           prepare_fully_connected, IS_GEMM),
        .params = {&transpose_weights, &keep_leading, EPILOGUE},
        .summary = "x, read as [size / K, K], times weights [K, N], plus the bias",
        .example = "x=[[1,2]] weights=[[1,2,3],[4,5,6]] bias=[0,0,1]"},
    {LINEAR(OP_CONV2D, "conv2d", shape_of_conv2d, prepare_conv2d,
           IS_GEMM | CONVOLUTION | HAS_DILATION),
        .params = {&param_stride, &dilation, &param_padding, EPILOGUE},
        .summary = "convolution of NHWC x with OHWI weights, in C / I groups",
        .example = IMAGE " weights=[[[[1],[-1]]]]"},
    {LINEAR(OP_DEPTHWISE_CONV2D, "depthwise_conv2d", shape_of_depthwise_conv2d,
           prepare_depthwise_conv2d, CONVOLUTION | HAS_DILATION),
        .params = {&param_stride, &dilation, &param_padding, EPILOGUE},
        .summary = "convolution with weights [1, H, W, C * m]; output c * m + j reads channel c",
        .example = IMAGE " weights=[[[[1,2],[-1,2]]]]"},
    {LINEAR(OP_TRANSPOSE_CONV2D, "transpose_conv2d", shape_of_transpose_conv2d,
           prepare_transpose_conv2d, CONVOLUTION),
        .params = {&output_size, &param_stride, &param_padding, EPILOGUE},
        .summary = "transposed convolution with OHWI weights; padding is from the output back to x",
        .example = IMAGE " weights=[[[[1],[-1]]]] -p output_size=[2,4]"},
    {0},
};

/* clang-format on */
