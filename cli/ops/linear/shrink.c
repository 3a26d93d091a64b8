#include "conform/shrink/cut.h"
#include "ops/linear/recipes.h"

enum { X, WEIGHTS, BIAS };

static void link_channels(const op_call *call, dimension *along, size_t step) {
    link_repeats(along, WEIGHTS, weights_channel_axis(call), step);
    link_repeats(along, THE_OUTPUT, call->output.shape.rank - 1, step);
    if (call->input_count > BIAS) {
        link_repeats(along, BIAS, 0, step);
    }
}

static void list_dense(listing *found) {
    const op_call *call = found->call;
    const karat_shape *x = &call->inputs[X].shape;
    const size_t out_axis = weights_channel_axis(call);
    const size_t *weights = call->inputs[WEIGHTS].shape.sizes;
    for (size_t axis = 0; axis + 1 < x->rank; axis++) {
        dimension *rows = add_input_axis(found, X, axis);
        if (x->rank == call->output.shape.rank) {
            link_repeats(rows, THE_OUTPUT, axis, 1);
        }
    }
    link_channels(call, add_dimension(found, weights[out_axis]), 1);
    if (x->rank > 0 && x->sizes[x->rank - 1] == weights[1 - out_axis]) {
        link_repeats(add_input_axis(found, X, x->rank - 1), WEIGHTS, 1 - out_axis, 1);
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
    link_repeats(groups, X, 3, group_in);
    link_channels(call, groups, out / groups->size);
    link_channels(call, add_dimension(found, out / groups->size), 1);
    if (!depthwise) {
        link_repeats(add_input_axis(found, WEIGHTS, 3), X, 3, 1);
    }
}

static void list(listing *found) {
    if (found->call->op->id == OP_FULLY_CONNECTED) {
        list_dense(found);
    } else {
        list_channels(found);
        list_window(found, found->call->op->id == OP_TRANSPOSE_CONV2D ? THE_OUTPUT : X);
    }
}

static void flatten_rows(op_call *call) {
    karat_tensor *x = &call->inputs[X];
    const size_t depth = call->inputs[WEIGHTS].shape.sizes[1 - weights_channel_axis(call)];
    if (x->quantization.scales == NULL && depth > 0 &&
        (x->shape.rank != 2 || x->shape.sizes[1] != depth)) {
        x->shape = (karat_shape){2, {tensor_count(x) / depth, depth}};
        call->params.keep_dims = false;
    }
}

/* A transposed convolution's output size has to follow its stride. */
static void drop_transposed_stride(op_call *call) {
    op_params *params = &call->params;
    for (size_t axis = 1; axis <= 2; axis++) {
        const bool same = params->padding.mode == KARAT_PADDING_SAME;
        const size_t overhang = same ? 0 : call->inputs[WEIGHTS].shape.sizes[axis] - 1;
        params->output_size[axis - 1] = (int32_t)(call->inputs[X].shape.sizes[axis] + overhang);
        params->stride[axis - 1] = 1;
    }
}

static void simplify_layer(op_call *call, size_t way) {
    (void)way;
    if (call->op->id == OP_FULLY_CONNECTED) {
        flatten_rows(call);
    } else if (call->op->id == OP_TRANSPOSE_CONV2D &&
               call->params.padding.mode != KARAT_PADDING_EXPLICIT) {
        drop_transposed_stride(call);
    }
}

const shrinker linear_shrinker = {list, NULL, simplify_layer, 1};
