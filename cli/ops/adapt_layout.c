#include "ops/adapters.h"

karat_status prepare_channel_shuffle(const op_call *call, karat_setup *setup) {
    const karat_channel_shuffle_params params = {sizeof params, call->params.groups,
                                                 call->params.axis};
    return karat_channel_shuffle_prepare(&params, call->inputs, &call->output, setup);
}

static karat_reshape_params reshape_params(const op_call *call) {
    karat_reshape_params params = {.struct_size = sizeof params,
                                   .rank = (size_t)call->params.shape.count};
    karat_copy_bytes(params.sizes, call->params.shape.values, sizeof params.sizes);
    return params;
}

karat_status shape_of_reshape(const op_call *call, karat_shape *shape) {
    const karat_reshape_params params = reshape_params(call);
    return karat_reshape_shape(&params, &call->inputs[0].shape, shape);
}

karat_status prepare_reshape(const op_call *call, karat_setup *setup) {
    const karat_reshape_params params = reshape_params(call);
    return karat_reshape_prepare(&params, call->inputs, &call->output, setup);
}

static karat_transpose_params transpose_params(const op_call *call) {
    karat_transpose_params params = {.struct_size = sizeof params,
                                     .rank = (size_t)call->params.perm.count};
    karat_copy_bytes(params.perm, call->params.perm.values, sizeof params.perm);
    return params;
}

karat_status shape_of_transpose(const op_call *call, karat_shape *shape) {
    const karat_transpose_params params = transpose_params(call);
    return karat_transpose_shape(&params, &call->inputs[0].shape, shape);
}

karat_status prepare_transpose(const op_call *call, karat_setup *setup) {
    const karat_transpose_params params = transpose_params(call);
    return karat_transpose_prepare(&params, call->inputs, &call->output, setup);
}

static karat_pad_params pad_params(const op_call *call) {
    karat_pad_params params = {
        .struct_size = sizeof params,
        .rank = (size_t)call->params.paddings.count,
        .value = call->params.value.real,
        .integer_value = op_number_whole(call->params.value, 0),
    };
    karat_copy_bytes(params.paddings, call->params.paddings.values, sizeof params.paddings);
    return params;
}

karat_status shape_of_pad(const op_call *call, karat_shape *shape) {
    const karat_pad_params params = pad_params(call);
    return karat_pad_shape(&params, &call->inputs[0].shape, shape);
}

karat_status prepare_pad(const op_call *call, karat_setup *setup) {
    const karat_pad_params params = pad_params(call);
    return karat_pad_prepare(&params, call->inputs, &call->output, setup);
}

static karat_slice_params slice_params(const op_call *call) {
    const op_params *given = &call->params;
    karat_slice_params params = {.struct_size = sizeof params, .rank = (size_t)given->start.count};
    for (size_t axis = 0; axis < KARAT_MAX_RANK; axis++) {
        params.start[axis] = given->start.values[axis];
        params.stop[axis] = given->stop.values[axis];
        const bool unit = given->step.count < 0 || given->step.values[axis] == KARAT_SLICE_OPEN;
        params.step[axis] = unit ? 1 : given->step.values[axis];
    }
    return params;
}

karat_status shape_of_slice(const op_call *call, karat_shape *shape) {
    const int32_t rank = call->params.start.count;
    if (call->params.stop.count != rank ||
        (call->params.step.count >= 0 && call->params.step.count != rank)) {
        return KARAT_ERROR_PER_AXIS;
    }
    const karat_slice_params params = slice_params(call);
    return karat_slice_shape(&params, &call->inputs[0].shape, shape);
}

karat_status prepare_slice(const op_call *call, karat_setup *setup) {
    const karat_slice_params params = slice_params(call);
    return karat_slice_prepare(&params, call->inputs, &call->output, setup);
}

karat_status shape_of_concat(const op_call *call, karat_shape *shape) {
    const karat_concat_params params = {sizeof params, call->params.axis};
    return karat_concat_shape(&params, call->inputs, call->input_count, shape);
}

karat_status prepare_concat(const op_call *call, karat_setup *setup) {
    const karat_concat_params params = {sizeof params, call->params.axis};
    return karat_concat_prepare(&params, call->inputs, call->input_count, &call->output, setup);
}
