#include "conform/shrink/cut.h"

static void list_shuffled(listing *found, size_t axis) {
    const size_t groups = (size_t)found->call->params.groups;
    const size_t members = found->call->inputs[0].shape.sizes[axis] / groups;
    dimension *along = add_dimension(found, groups);
    along->param = offsetof(op_params, groups);
    link_repeats(along, 0, axis, members);
    link_repeats(along, THE_OUTPUT, axis, 1);
    along = add_dimension(found, members);
    link_repeats(along, 0, axis, 1);
    link_repeats(along, THE_OUTPUT, axis, groups);
}

static void list(listing *found) {
    const op_call *call = found->call;
    const op_id op = call->op->id;
    const size_t rank = call->inputs[0].shape.rank;
    for (size_t axis = 0; axis < rank; axis++) {
        const bool own = axis == axis_from_front(call->params.axis, rank);
        if (op == OP_CHANNEL_SHUFFLE && own) {
            list_shuffled(found, axis);
        } else if (op == OP_TRANSPOSE) {
            const size_t source = axis_from_front(call->params.perm.values[axis], rank);
            link_repeats(add_input_axis(found, 0, source), THE_OUTPUT, axis, 1);
        } else if (op == OP_RESHAPE || op == OP_SLICE || (op == OP_CONCAT && own)) {
            for (size_t i = 0; i < call->input_count; i++) {
                add_input_axis(found, i, axis);
            }
        } else {
            dimension *along = add_input_axis(found, 0, axis);
            for (size_t i = 1; i < call->input_count; i++) {
                link_repeats(along, i, axis, 1);
            }
            link_ends(along, THE_OUTPUT, axis, 1);
        }
    }
}

static void move_bound(int32_t *bound, size_t front, size_t back) {
    if (*bound >= 0) {
        *bound = (int32_t)KARAT_MAX(*bound - (int64_t)front, (int64_t)0);
    } else if (*bound != KARAT_SLICE_OPEN) {
        *bound = (int32_t)KARAT_MIN(*bound + (int64_t)back, (int64_t)-1);
    }
}

static void follow(op_call *call, const axis_link *link, size_t front, size_t back, pool *memory) {
    (void)memory;
    const karat_shape *x = &call->inputs[0].shape;
    op_list *shape = &call->params.shape;
    if (call->op->id == OP_SLICE) {
        move_bound(&call->params.start.values[link->axis], front, back);
        move_bound(&call->params.stop.values[link->axis], front, back);
    }
    for (int32_t i = 0; call->op->id == OP_RESHAPE && i < shape->count; i++) {
        const bool last = i + 1 == shape->count && x->rank > 1;
        shape->values[i] = i == 0 ? -1 : last ? (int32_t)x->sizes[0] : 1;
    }
}

static void unpad_axis(op_call *call, size_t axis) {
    call->params.paddings.values[axis][0] = 0;
    call->params.paddings.values[axis][1] = 0;
}

const shrinker layout_shrinker = {list, follow, unpad_axis, KARAT_MAX_RANK};
