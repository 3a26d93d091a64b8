#include "ops/rows.h"

static karat_status prepare_channel_shuffle(const op_call *call, karat_setup *setup) {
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

static karat_status shape_of_reshape(const op_call *call, karat_shape *shape) {
    const karat_reshape_params params = reshape_params(call);
    return karat_reshape_shape(&params, &call->inputs[0].shape, shape);
}

static karat_status prepare_reshape(const op_call *call, karat_setup *setup) {
    const karat_reshape_params params = reshape_params(call);
    return karat_reshape_prepare(&params, call->inputs, &call->output, setup);
}

static karat_transpose_params transpose_params(const op_call *call) {
    karat_transpose_params params = {.struct_size = sizeof params,
                                     .rank = (size_t)call->params.perm.count};
    karat_copy_bytes(params.perm, call->params.perm.values, sizeof params.perm);
    return params;
}

static karat_status shape_of_transpose(const op_call *call, karat_shape *shape) {
    const karat_transpose_params params = transpose_params(call);
    return karat_transpose_shape(&params, &call->inputs[0].shape, shape);
}

static karat_status prepare_transpose(const op_call *call, karat_setup *setup) {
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

static karat_status shape_of_pad(const op_call *call, karat_shape *shape) {
    const karat_pad_params params = pad_params(call);
    return karat_pad_shape(&params, &call->inputs[0].shape, shape);
}

static karat_status prepare_pad(const op_call *call, karat_setup *setup) {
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

static karat_status shape_of_slice(const op_call *call, karat_shape *shape) {
    const int32_t rank = call->params.start.count;
    if (call->params.stop.count != rank ||
        (call->params.step.count >= 0 && call->params.step.count != rank)) {
        return KARAT_ERROR_PER_AXIS;
    }
    const karat_slice_params params = slice_params(call);
    return karat_slice_shape(&params, &call->inputs[0].shape, shape);
}

static karat_status prepare_slice(const op_call *call, karat_setup *setup) {
    const karat_slice_params params = slice_params(call);
    return karat_slice_prepare(&params, call->inputs, &call->output, setup);
}

static karat_status shape_of_concat(const op_call *call, karat_shape *shape) {
    const karat_concat_params params = {sizeof params, call->params.axis};
    return karat_concat_shape(&params, call->inputs, call->input_count, shape);
}

static karat_status prepare_concat(const op_call *call, karat_setup *setup) {
    const karat_concat_params params = {sizeof params, call->params.axis};
    return karat_concat_prepare(&params, call->inputs, call->input_count, &call->output, setup);
}

/* clang-format off */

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

#define LAYOUT(op, text, to_shape, to_plan)                                                        \
    ROW(op, text, FAMILY_LAYOUT, to_shape, to_plan, 1, "x"), .traits = MOVES_DATA, .dtypes = COPIED

const op_def layout_rows[] = {
    {LAYOUT(OP_CHANNEL_SHUFFLE, "channel_shuffle", shape_of_x, prepare_channel_shuffle),
        .params = {&groups, &channel_axis},
        .summary = "moves channel g * (C / groups) + j to j * groups + g",
        .example = "x=[[0,1,2,3,4,5]] -p groups=2"},
    {LAYOUT(OP_RESHAPE, "reshape", shape_of_reshape, prepare_reshape), .params = {&new_shape},
        .summary = "the same elements in another shape", .example = "x=[1,2,3,4] -p shape=[2,-1]"},
    {LAYOUT(OP_TRANSPOSE, "transpose", shape_of_transpose, prepare_transpose), .params = {&perm},
        .summary = "reorders the axes", .example = "x=[[1,2],[3,4]] -p perm=[1,0]"},
    {LAYOUT(OP_PAD, "pad", shape_of_pad, prepare_pad), .params = {&paddings, &value},
        .summary = "adds cells before and after on each axis",
        .example = "x=[1,2] -p paddings=[[1,2]]"},
    {LAYOUT(OP_SLICE, "slice", shape_of_slice, prepare_slice), .params = {&start, &stop, &step},
        .summary = "a Python slice on each axis",
        .example = "x=[0,1,2,3,4] -p start=[1] -p stop=[null] -p step=[2]"},
    {ROW(OP_CONCAT, "concat", FAMILY_LAYOUT, shape_of_concat, prepare_concat, 1, NULL),
        .params = {&concat_axis}, .summary = "joins the inputs along an axis", .dtypes = COPIED,
        .traits = MOVES_DATA, .example = "x0=[1,2] x1=[3] -p axis=0"},
    {0},
};

/* clang-format on */
