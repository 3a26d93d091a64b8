/* Which axes of an op's tensors have to be cut together. */
#include "conform/shrink/cut.h"
#include "oracle/resolved.h"

enum { X, WEIGHTS, BIAS };

typedef struct listing {
    const op_call *call;
    dimension *list;
    size_t count;
} listing;

static dimension *begin(listing *found, size_t size) {
    dimension *next = &found->list[found->count++];
    *next = (dimension){.size = size};
    return next;
}

static void repeats(dimension *along, size_t tensor, size_t axis, size_t step) {
    along->ties[along->tie_count++] = (tie){tensor, axis, step, false};
}

static void ends(dimension *along, size_t tensor, size_t axis, size_t step) {
    along->ties[along->tie_count++] = (tie){tensor, axis, step, true};
}

static dimension *input_axis(listing *found, size_t input, size_t axis) {
    dimension *along = begin(found, found->call->inputs[input].shape.sizes[axis]);
    repeats(along, input, axis, 1);
    return along;
}

static void list_broadcast(listing *found) {
    const op_call *call = found->call;
    const karat_shape *y = &call->output.shape;
    for (size_t axis = 0; axis < y->rank; axis++) {
        dimension *along = begin(found, y->sizes[axis]);
        repeats(along, THE_OUTPUT, axis, 1);
        for (size_t i = 0; i < call->input_count; i++) {
            const karat_shape *x = &call->inputs[i].shape;
            if (axis + x->rank >= y->rank && x->sizes[axis + x->rank - y->rank] == along->size) {
                repeats(along, i, axis + x->rank - y->rank, 1);
            }
        }
    }
}

static void tie_channels(const op_call *call, dimension *along, size_t weights_axis, size_t step) {
    repeats(along, WEIGHTS, weights_axis, step);
    repeats(along, THE_OUTPUT, call->output.shape.rank - 1, step);
    if (call->input_count > BIAS) {
        repeats(along, BIAS, 0, step);
    }
}

static void list_dense(listing *found) {
    const op_call *call = found->call;
    const karat_shape *x = &call->inputs[X].shape;
    const size_t out_axis = call->params.transpose_weights ? 0 : 1;
    const size_t *weights = call->inputs[WEIGHTS].shape.sizes;
    for (size_t axis = 0; axis + 1 < x->rank; axis++) {
        dimension *rows = input_axis(found, X, axis);
        if (x->rank == call->output.shape.rank) {
            repeats(rows, THE_OUTPUT, axis, 1);
        }
    }
    tie_channels(call, begin(found, weights[out_axis]), out_axis, 1);
    if (x->rank > 0 && x->sizes[x->rank - 1] == weights[1 - out_axis]) {
        repeats(input_axis(found, X, x->rank - 1), WEIGHTS, 1 - out_axis, 1);
    }
}

/* The window's places, its taps, and then single cells that whole strides leave over. */
static void list_image_axis(listing *found, size_t axis) {
    const op_call *call = found->call;
    const bool transposed = call->op->id == OP_TRANSPOSE_CONV2D;
    const size_t image = transposed ? THE_OUTPUT : X;
    const karat_tensor *places = transposed ? &call->inputs[X] : &call->output;
    dimension *along = begin(found, places->shape.sizes[axis]);
    repeats(along, transposed ? X : THE_OUTPUT, axis, 1);
    ends(along, image, axis, (size_t)call->params.stride[axis - 1]);
    if (call->op->family == FAMILY_POOL) {
        along = begin(found, (size_t)call->params.window[axis - 1]);
        along->param = offsetof(op_params, window) + (axis - 1) * sizeof(int32_t);
    } else {
        along = input_axis(found, WEIGHTS, axis);
    }
    if (call->params.padding.mode != KARAT_PADDING_SAME) {
        ends(along, image, axis, (size_t)call->params.dilation[axis - 1]);
    }
    const karat_tensor *cells = transposed ? &call->output : &call->inputs[X];
    ends(begin(found, cells->shape.sizes[axis]), image, axis, 1);
}

static void list_channels(listing *found) {
    const op_call *call = found->call;
    const size_t in = call->inputs[X].shape.sizes[3];
    const size_t out = call->output.shape.sizes[3];
    if (call->op->family == FAMILY_POOL) {
        repeats(input_axis(found, X, 3), THE_OUTPUT, 3, 1);
        return;
    }
    const bool depthwise = call->op->id == OP_DEPTHWISE_CONV2D;
    const size_t group_in = depthwise ? 1 : call->inputs[WEIGHTS].shape.sizes[3];
    if (in == 0 || out == 0) {
        return;
    }
    dimension *groups = begin(found, in / group_in);
    repeats(groups, X, 3, group_in);
    tie_channels(call, groups, depthwise ? 3 : 0, out / groups->size);
    tie_channels(call, begin(found, out / groups->size), depthwise ? 3 : 0, 1);
    if (!depthwise) {
        repeats(input_axis(found, WEIGHTS, 3), X, 3, 1);
    }
}

static void list_reduction(listing *found) {
    const op_call *call = found->call;
    pool scratch = {0};
    const resolved params = resolve_parameters(call, &scratch);
    pool_free(&scratch);
    for (size_t axis = 0, kept = 0; axis < call->inputs[X].shape.rank; axis++) {
        dimension *along = input_axis(found, X, axis);
        if (!params.reduced[axis]) {
            repeats(along, THE_OUTPUT, call->params.keep_dims ? axis : kept++, 1);
        }
    }
}

static void list_shuffled(listing *found, size_t axis) {
    const size_t groups = (size_t)found->call->params.groups;
    const size_t members = found->call->inputs[X].shape.sizes[axis] / groups;
    dimension *along = begin(found, groups);
    along->param = offsetof(op_params, groups);
    repeats(along, X, axis, members);
    repeats(along, THE_OUTPUT, axis, 1);
    along = begin(found, members);
    repeats(along, X, axis, 1);
    repeats(along, THE_OUTPUT, axis, groups);
}

static void list_layout(listing *found) {
    const op_call *call = found->call;
    const op_id op = call->op->id;
    const size_t rank = call->inputs[X].shape.rank;
    for (size_t axis = 0; axis < rank; axis++) {
        const bool own = axis == axis_from_front(call->params.axis, rank);
        if (op == OP_CHANNEL_SHUFFLE && own) {
            list_shuffled(found, axis);
        } else if (op == OP_TRANSPOSE) {
            repeats(input_axis(found, X,
                               axis_from_front(call->params.perm.values[axis],
                                               call->inputs[X].shape.rank)),
                    THE_OUTPUT, axis, 1);
        } else if (op == OP_RESHAPE || op == OP_SLICE || (op == OP_CONCAT && own)) {
            for (size_t i = 0; i < call->input_count; i++) {
                input_axis(found, i, axis);
            }
        } else {
            dimension *along = input_axis(found, X, axis);
            for (size_t i = 1; i < call->input_count; i++) {
                repeats(along, i, axis, 1);
            }
            ends(along, THE_OUTPUT, axis, 1);
        }
    }
}

size_t list_dimensions(const op_call *call, dimension list[MOST_DIMENSIONS]) {
    listing found = {call, list, 0};
    const op_family family = call->op->family;
    if (call->op->id == OP_FULLY_CONNECTED) {
        list_dense(&found);
    } else if (family == FAMILY_LINEAR || family == FAMILY_POOL) {
        repeats(input_axis(&found, X, 0), THE_OUTPUT, 0, 1);
        list_channels(&found);
        list_image_axis(&found, 1);
        list_image_axis(&found, 2);
    } else if (family == FAMILY_LOSS) {
        repeats(input_axis(&found, X, 0), 1, 0, 1);
        input_axis(&found, X, 1);
    } else if (family == FAMILY_REDUCE) {
        list_reduction(&found);
    } else if (family == FAMILY_LAYOUT) {
        list_layout(&found);
    } else {
        list_broadcast(&found);
    }
    return found.count;
}
