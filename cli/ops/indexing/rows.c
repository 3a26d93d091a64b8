#include "ops/rows.h"

static karat_gather_params gather_params(const op_call *call) {
    return (karat_gather_params){sizeof(karat_gather_params), call->params.axis,
                                 call->params.batch_dims};
}

static karat_status shape_of_gather(const op_call *call, karat_shape *shape) {
    const karat_gather_params params = gather_params(call);
    return karat_gather_shape(&params, &call->inputs[0].shape, &call->inputs[1].shape, shape);
}

static karat_status prepare_gather(const op_call *call, karat_setup *setup) {
    const karat_gather_params params = gather_params(call);
    return karat_gather_prepare(&params, &call->inputs[0], &call->inputs[1], &call->output, setup);
}

static karat_status shape_of_gather_nd(const op_call *call, karat_shape *shape) {
    return karat_gather_nd_shape(&call->inputs[0].shape, &call->inputs[1].shape, shape);
}

static karat_status prepare_gather_nd(const op_call *call, karat_setup *setup) {
    return karat_gather_nd_prepare(&call->inputs[0], &call->inputs[1], &call->output, setup);
}

static karat_status prepare_update_slice(const op_call *call, karat_setup *setup) {
    return karat_update_slice_prepare(&call->inputs[0], &call->inputs[1], &call->inputs[2],
                                      &call->output, setup);
}

static karat_mirror_pad_params mirror_params(const op_call *call) {
    karat_mirror_pad_params params = {.struct_size = sizeof params,
                                      .mode = call->params.mode,
                                      .rank = (size_t)call->params.paddings.count};
    karat_copy_bytes(params.paddings, call->params.paddings.values, sizeof params.paddings);
    return params;
}

static karat_status shape_of_mirror_pad(const op_call *call, karat_shape *shape) {
    const karat_mirror_pad_params params = mirror_params(call);
    return karat_mirror_pad_shape(&params, &call->inputs[0].shape, shape);
}

static karat_status prepare_mirror_pad(const op_call *call, karat_setup *setup) {
    const karat_mirror_pad_params params = mirror_params(call);
    return karat_mirror_pad_prepare(&params, call->inputs, &call->output, setup);
}

/* clang-format off */

static const char *const modes[] = {"reflect", "symmetric", NULL};

static const op_param axis = {FIELD(axis, PARAM_INT), .lowest = -KARAT_MAX_RANK,
    .help = "the axis of x that the indices pick along"};
static const op_param batch_dims = {FIELD(batch_dims, PARAM_INT), .fallback = "0",
    .help = "the number of leading axes that x and indices share"};
static const op_param paddings = {FIELD(paddings, PARAM_PAIR_LIST),
    .help = "[before, after] for each axis, no more than there is to mirror"};
static const op_param mode = {FIELD(mode, PARAM_WORD), .words = modes, .fallback = "reflect",
    .help = "symmetric repeats the edge, and reflect does not"};

#define INDEXED .traits = MOVES_DATA | TAKES_INDICES, .dtypes = COPIED_PER_TENSOR "; indices are int32 or int64"
#define INTEGERS(data) "'{\"dtype\":\"int32\",\"data\":" data "}'"

const op_def indexing_rows[] = {
    {ROW(OP_GATHER, "gather", FAMILY_INDEXING, shape_of_gather, prepare_gather, 2, "x", "indices"),
        INDEXED, .params = {&axis, &batch_dims},
        .summary = "the slices of x at some indices of one axis",
        .example = "x=[[1,2],[3,4],[5,6]] indices=" INTEGERS("[2,0]") " -p axis=0"},
    {ROW(OP_GATHER_ND, "gather_nd", FAMILY_INDEXING, shape_of_gather_nd, prepare_gather_nd, 2,
         "x", "indices"),
        INDEXED, .summary = "the slices of x at the places that the last axis of indices holds",
        .example = "x=[[1,2],[3,4],[5,6]] indices=" INTEGERS("[[2,1],[0,0]]")},
    {ROW(OP_UPDATE_SLICE, "update_slice", FAMILY_INDEXING, shape_of_x, prepare_update_slice, 3,
         "x", "update", "start"),
        INDEXED, .summary = "x with update written at start, which moves to where it fits",
        .example = "x=[1,2,3,4] update=[8,9] start=" INTEGERS("[1]")},
    {ROW(OP_MIRROR_PAD, "mirror_pad", FAMILY_INDEXING, shape_of_mirror_pad, prepare_mirror_pad, 1,
         "x"),
        .traits = MOVES_DATA, .dtypes = COPIED_PER_TENSOR, .params = {&paddings, &mode},
        .summary = "adds the mirror image of x before and after on each axis",
        .example = "x=[1,2,3] -p paddings=[[2,1]]"},
    {0},
};

/* clang-format on */
