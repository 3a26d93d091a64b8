#include "ops/adapters.h"

static const karat_tensor *bias_of(const op_call *call) {
    return call->input_count > 2 ? &call->inputs[2] : NULL;
}

static karat_window window_of(const op_params *params) {
    const int32_t *cells = params->padding.cells;
    return (karat_window){
        .stride = {params->stride[0], params->stride[1]},
        .dilation = {params->dilation[0], params->dilation[1]},
        .padding = params->padding.mode,
        .cells = {cells[0], cells[1], cells[2], cells[3]},
    };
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

karat_status shape_of_fully_connected(const op_call *call, karat_shape *shape) {
    const karat_fully_connected_params params = dense_params(call);
    return karat_fully_connected_shape(&params, &call->inputs[0].shape, &call->inputs[1].shape,
                                       shape);
}

karat_status prepare_fully_connected(const op_call *call, karat_setup *setup) {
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

karat_status shape_of_conv2d(const op_call *call, karat_shape *shape) {
    const karat_conv2d_params params = conv_params(call);
    return karat_conv2d_shape(&params, &call->inputs[0].shape, &call->inputs[1].shape, shape);
}

karat_status prepare_conv2d(const op_call *call, karat_setup *setup) {
    const karat_conv2d_params params = conv_params(call);
    return karat_conv2d_prepare(&params, &call->inputs[0], &call->inputs[1], bias_of(call),
                                &call->output, setup);
}

karat_status shape_of_depthwise_conv2d(const op_call *call, karat_shape *shape) {
    const karat_conv2d_params params = conv_params(call);
    return karat_depthwise_conv2d_shape(&params, &call->inputs[0].shape, &call->inputs[1].shape,
                                        shape);
}

karat_status prepare_depthwise_conv2d(const op_call *call, karat_setup *setup) {
    const karat_conv2d_params params = conv_params(call);
    return karat_depthwise_conv2d_prepare(&params, &call->inputs[0], &call->inputs[1],
                                          bias_of(call), &call->output, setup);
}

karat_status shape_of_transpose_conv2d(const op_call *call, karat_shape *shape) {
    const karat_conv2d_params params = conv_params(call);
    return karat_transpose_conv2d_shape(&params, &call->inputs[0].shape, &call->inputs[1].shape,
                                        shape);
}

karat_status prepare_transpose_conv2d(const op_call *call, karat_setup *setup) {
    const karat_conv2d_params params = conv_params(call);
    return karat_transpose_conv2d_prepare(&params, &call->inputs[0], &call->inputs[1],
                                          bias_of(call), &call->output, setup);
}

static karat_pool2d_params pool2d_params(const op_call *call) {
    return (karat_pool2d_params){
        .struct_size = sizeof(karat_pool2d_params),
        .size = {call->params.window[0], call->params.window[1]},
        .window = window_of(&call->params),
        .activation = call->params.activation,
        .requantize = call->params.requantize,
    };
}

karat_status shape_of_pool2d(const op_call *call, karat_shape *shape) {
    const karat_pool2d_params params = pool2d_params(call);
    return karat_pool2d_shape(&params, &call->inputs[0].shape, shape);
}

karat_status prepare_max_pool2d(const op_call *call, karat_setup *setup) {
    const karat_pool2d_params params = pool2d_params(call);
    return karat_max_pool2d_prepare(&params, call->inputs, &call->output, setup);
}

karat_status prepare_avg_pool2d(const op_call *call, karat_setup *setup) {
    const karat_pool2d_params params = pool2d_params(call);
    return karat_avg_pool2d_prepare(&params, call->inputs, &call->output, setup);
}

karat_status prepare_softmax(const op_call *call, karat_setup *setup) {
    const karat_softmax_params params = {sizeof params, call->params.beta, call->params.requantize};
    return karat_softmax_prepare(&params, call->inputs, &call->output, setup);
}

karat_status prepare_log_softmax(const op_call *call, karat_setup *setup) {
    return karat_log_softmax_prepare(call->inputs, &call->output, setup);
}

karat_status shape_of_nll_loss(const op_call *call, karat_shape *shape) {
    const karat_nll_loss_params params = {sizeof params, call->params.reduction};
    return karat_nll_loss_shape(&params, &call->inputs[0].shape, shape);
}

karat_status prepare_nll_loss(const op_call *call, karat_setup *setup) {
    const karat_nll_loss_params params = {sizeof params, call->params.reduction};
    return karat_nll_loss_prepare(&params, &call->inputs[0], &call->inputs[1], &call->output,
                                  setup);
}

static karat_reduce_params reduce_params(const op_call *call) {
    const op_list *axes = &call->params.axes;
    karat_reduce_params params = {
        .struct_size = sizeof params,
        .all_axes = axes->count < 0,
        .keep_dims = call->params.keep_dims,
        .axis_count = (size_t)KARAT_MAX(axes->count, 0),
        .requantize = call->params.requantize,
    };
    karat_copy_bytes(params.axes, axes->values, sizeof params.axes);
    return params;
}

karat_status shape_of_reduce(const op_call *call, karat_shape *shape) {
    const karat_reduce_params params = reduce_params(call);
    return karat_reduce_shape(&params, &call->inputs[0].shape, shape);
}

karat_status prepare_sum(const op_call *call, karat_setup *setup) {
    const karat_reduce_params params = reduce_params(call);
    return karat_sum_prepare(&params, call->inputs, &call->output, setup);
}

karat_status prepare_mean(const op_call *call, karat_setup *setup) {
    const karat_reduce_params params = reduce_params(call);
    return karat_mean_prepare(&params, call->inputs, &call->output, setup);
}
