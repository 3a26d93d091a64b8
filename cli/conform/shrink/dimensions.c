/* Which axes of an op's tensors have to be cut together. */
#include "conform/shrink/cut.h"
#include "oracle/resolved.h"

const shrinker *shrinker_of(const op_call *call) {
    static const shrinker none = {0};
    const shrinker *own = family_shrinkers[call->op->family];
    return own != NULL ? own : &none;
}

dimension *add_dimension(listing *found, size_t size) {
    dimension *next = &found->list[found->count++];
    *next = (dimension){.size = size};
    return next;
}

void link_repeats(dimension *along, size_t tensor, size_t axis, size_t step) {
    along->links[along->link_count++] = (axis_link){tensor, axis, step, false};
}

void link_ends(dimension *along, size_t tensor, size_t axis, size_t step) {
    along->links[along->link_count++] = (axis_link){tensor, axis, step, true};
}

dimension *add_input_axis(listing *found, size_t input, size_t axis) {
    dimension *along = add_dimension(found, found->call->inputs[input].shape.sizes[axis]);
    link_repeats(along, input, axis, 1);
    return along;
}

void list_broadcast(listing *found, size_t axes) {
    const op_call *call = found->call;
    const karat_shape *y = &call->output.shape;
    for (size_t axis = 0; axis < axes; axis++) {
        dimension *along = add_dimension(found, y->sizes[axis]);
        link_repeats(along, THE_OUTPUT, axis, 1);
        for (size_t i = 0; i < call->input_count; i++) {
            const karat_shape *x = &call->inputs[i].shape;
            if (axis + x->rank >= y->rank && x->sizes[axis + x->rank - y->rank] == along->size) {
                link_repeats(along, i, axis + x->rank - y->rank, 1);
            }
        }
    }
}

void list_window(listing *found, size_t image) {
    const op_call *call = found->call;
    const size_t places = image == 0 ? THE_OUTPUT : 0;
    const karat_shape *image_shape = image == 0 ? &call->inputs[0].shape : &call->output.shape;
    const karat_shape *place_shape = image == 0 ? &call->output.shape : &call->inputs[0].shape;
    link_repeats(add_input_axis(found, 0, 0), THE_OUTPUT, 0, 1);
    for (size_t axis = 1; axis <= 2; axis++) {
        dimension *along = add_dimension(found, place_shape->sizes[axis]);
        link_repeats(along, places, axis, 1);
        link_ends(along, image, axis, (size_t)call->params.stride[axis - 1]);
        if (call_has(call, HAS_WEIGHTS)) {
            along = add_input_axis(found, 1, axis);
        } else {
            along = add_dimension(found, (size_t)call->params.window[axis - 1]);
            along->param = offsetof(op_params, window) + (axis - 1) * sizeof(int32_t);
        }
        if (call->params.padding.mode != KARAT_PADDING_SAME) {
            link_ends(along, image, axis, (size_t)call->params.dilation[axis - 1]);
        }
        link_ends(add_dimension(found, image_shape->sizes[axis]), image, axis, 1);
    }
}

static void list_reduction(listing *found) {
    const op_call *call = found->call;
    SCOPED pool scratch = {0};
    const resolved params = resolve_parameters(call, &scratch);
    for (size_t axis = 0, kept = 0; axis < call->inputs[0].shape.rank; axis++) {
        dimension *along = add_input_axis(found, 0, axis);
        if (!params.reduced[axis]) {
            link_repeats(along, THE_OUTPUT, call->params.keep_dims ? axis : kept++, 1);
        }
    }
}

/* Knowing nothing, each axis of the first inputs goes with all others of its size, and alone. */
static void list_by_size(listing *found) {
    const op_call *call = found->call;
    const karat_shape *y = &call->output.shape;
    for (size_t input = 0; input < KARAT_MIN(call->input_count, (size_t)3); input++) {
        for (size_t axis = 0; axis < call->inputs[input].shape.rank; axis++) {
            dimension *alone = add_input_axis(found, input, axis);
            dimension *along = add_dimension(found, alone->size);
            for (size_t i = 0; i < call->input_count; i++) {
                const karat_shape *x = &call->inputs[i].shape;
                for (size_t j = 0; j < x->rank && along->link_count < OP_MAX_INPUTS; j++) {
                    if (x->sizes[j] == along->size) {
                        link_repeats(along, i, j, 1);
                    }
                }
            }
            if (input == 0 && axis < y->rank && y->sizes[axis] == along->size) {
                link_repeats(alone, THE_OUTPUT, axis, 1);
                link_repeats(along, THE_OUTPUT, axis, 1);
            }
        }
    }
}

size_t list_dimensions(const op_call *call, dimension list[MOST_DIMENSIONS]) {
    listing found = {call, list, 0};
    const shrinker *own = shrinker_of(call);
    if (own->list != NULL) {
        own->list(&found);
    } else if (call_has(call, IS_POOL)) {
        link_repeats(add_input_axis(&found, 0, 3), THE_OUTPUT, 3, 1);
        list_window(&found, 0);
    } else if (op_param_named(call->op, "axes") != NULL) {
        list_reduction(&found);
    } else if (call_has(call, IS_ELEMENTWISE | NORMALIZES_ROWS)) {
        list_broadcast(&found, call->output.shape.rank);
    } else {
        list_by_size(&found);
    }
    return found.count;
}
