#include "ops/adapters.h"

karat_status shape_of_broadcast(const op_call *call, karat_shape *shape) {
    karat_status status = KARAT_OK;
    *shape = call->inputs[0].shape;
    for (size_t i = 1; i < call->input_count && status == KARAT_OK; i++) {
        status = karat_shape_broadcast(shape, &call->inputs[i].shape, shape);
    }
    return status;
}

karat_status prepare_where(const op_call *call, karat_setup *setup) {
    const karat_tensor *in = call->inputs;
    return karat_where_prepare(&in[0], &in[1], &in[2], &call->output, setup);
}

karat_status prepare_where_zeros(const op_call *call, karat_setup *setup) {
    return karat_where_zeros_prepare(&call->inputs[0], &call->inputs[1], &call->output, setup);
}

karat_status prepare_binary(const op_call *call, karat_setup *setup) {
    const karat_binary_params params = {sizeof params, call->op->variant, call->params.activation,
                                        call->params.requantize};
    return karat_binary_prepare(&params, &call->inputs[0], &call->inputs[1], &call->output, setup);
}

karat_status prepare_unary(const op_call *call, karat_setup *setup) {
    const karat_unary_params params = {sizeof params, call->op->variant, call->params.n};
    return karat_unary_prepare(&params, call->inputs, &call->output, setup);
}

karat_status prepare_clamp(const op_call *call, karat_setup *setup) {
    const karat_clamp_params params = {sizeof params, call->params.min.real, call->params.max.real,
                                       op_number_whole(call->params.min, 1),
                                       op_number_whole(call->params.max, -1)};
    return karat_clamp_prepare(&params, call->inputs, &call->output, setup);
}

karat_status prepare_leaky_relu(const op_call *call, karat_setup *setup) {
    const karat_leaky_relu_params params = {sizeof params, call->params.alpha,
                                            call->params.requantize};
    return karat_leaky_relu_prepare(&params, call->inputs, &call->output, setup);
}

karat_status prepare_convert(const op_call *call, karat_setup *setup) {
    const karat_convert_params params = {sizeof params, call->params.requantize};
    return karat_convert_prepare(&params, call->inputs, &call->output, setup);
}
