#include "conform/shrink/cut.h"

enum { X, WEIGHTS, BIAS };

static void tie_channels(const op_call *call, dimension *along, size_t weights_axis, size_t step) {
    tie_repeats(along, WEIGHTS, weights_axis, step);
    tie_repeats(along, THE_OUTPUT, call->output.shape.rank - 1, step);
    if (call->input_count > BIAS) {
        tie_repeats(along, BIAS, 0, step);
    }
}

static void list_dense(listing *found) {
    const op_call *call = found->call;
    const karat_shape *x = &call->inputs[X].shape;
    const size_t out_axis = call->params.transpose_weights ? 0 : 1;
    const size_t *weights = call->inputs[WEIGHTS].shape.sizes;
    for (size_t axis = 0; axis + 1 < x->rank; axis++) {
        dimension *rows = add_input_axis(found, X, axis);
        if (x->rank == call->output.shape.rank) {
            tie_repeats(rows, THE_OUTPUT, axis, 1);
        }
    }
    tie_channels(call, add_dimension(found, weights[out_axis]), out_axis, 1);
    if (x->rank > 0 && x->sizes[x->rank - 1] == weights[1 - out_axis]) {
        tie_repeats(add_input_axis(found, X, x->rank - 1), WEIGHTS, 1 - out_axis, 1);
    }
}

static void list_channels(listing *found) {
    const op_call *call = found->call;
    const size_t in = call->inputs[X].shape.sizes[3];
    const size_t out = call->output.shape.sizes[3];
    const bool depthwise = call->op->id == OP_DEPTHWISE_CONV2D;
    const size_t group_in = depthwise ? 1 : call->inputs[WEIGHTS].shape.sizes[3];
    if (in == 0 || out == 0) {
        return;
    }
    dimension *groups = add_dimension(found, in / group_in);
    tie_repeats(groups, X, 3, group_in);
    tie_channels(call, groups, depthwise ? 3 : 0, out / groups->size);
    tie_channels(call, add_dimension(found, out / groups->size), depthwise ? 3 : 0, 1);
    if (!depthwise) {
        tie_repeats(add_input_axis(found, WEIGHTS, 3), X, 3, 1);
    }
}

static bool list(listing *found) {
    if (found->call->op->id == OP_FULLY_CONNECTED) {
        list_dense(found);
    } else {
        list_channels(found);
        list_window(found, found->call->op->id == OP_TRANSPOSE_CONV2D ? THE_OUTPUT : X);
    }
    return true;
}

static void follow(op_call *call, const tie *link, size_t front, size_t back, pool *memory) {
    (void)front, (void)back, (void)memory;
    for (size_t i = 0; call->op->id == OP_TRANSPOSE_CONV2D && link->tensor == THE_OUTPUT && i < 2;
         i++) {
        call->params.output_size[i] = (int32_t)call->output.shape.sizes[1 + i];
    }
}

static bool flatten_rows(op_call *call) {
    karat_tensor *x = &call->inputs[0];
    if (call->op->id != OP_FULLY_CONNECTED || x->quantization.scales != NULL) {
        return false;
    }
    const size_t depth = call->inputs[1].shape.sizes[call->params.transpose_weights ? 1 : 0];
    if (depth == 0 || (x->shape.rank == 2 && x->shape.sizes[1] == depth)) {
        return false;
    }
    x->shape = (karat_shape){2, {tensor_count(x) / depth, depth}};
    call->params.keep_dims = false;
    return true;
}

/* A transposed convolution's output size has to follow its stride. */
static bool drop_transposed_stride(op_call *call) {
    op_params *params = &call->params;
    if (call->op->id != OP_TRANSPOSE_CONV2D || params->padding.mode == KARAT_PADDING_EXPLICIT ||
        (params->stride[0] == 1 && params->stride[1] == 1)) {
        return false;
    }
    for (size_t axis = 1; axis <= 2; axis++) {
        const bool same = params->padding.mode == KARAT_PADDING_SAME;
        const size_t overhang = same ? 0 : call->inputs[WEIGHTS].shape.sizes[axis] - 1;
        params->output_size[axis - 1] = (int32_t)(call->inputs[X].shape.sizes[axis] + overhang);
        params->stride[axis - 1] = 1;
    }
    return true;
}

static bool simplify_layer(op_call *call, size_t way) {
    return way == 0 ? flatten_rows(call) : drop_transposed_stride(call);
}

const shrinker linear_shrinker = {list, follow, simplify_layer, 2};
