#include "ops/pieces.h"

#include "ops/indexing/places.h"
#include <inttypes.h>

gather_axes gather_axes_of(const op_call *call) {
    const karat_shape *indices = &call->inputs[1].shape;
    if (call->op->id == OP_GATHER_ND) {
        return (gather_axes){.end = indices->rank - 1, .depth = shape_last(indices)};
    }
    return (gather_axes){(size_t)call->params.batch_dims, indices->rank,
                         axis_from_front(call->params.axis, call->inputs[0].shape.rank), 1};
}

static karat_status gathered(const op_call *call, karat_shape *shape) {
    const karat_shape *x = &call->inputs[0].shape;
    const karat_shape *indices = &call->inputs[1].shape;
    if (call->op->id == OP_GATHER_ND && indices->rank == 0) {
        return KARAT_ERROR_RANK;
    }
    const gather_axes axes = gather_axes_of(call);
    if (call->op->id == OP_GATHER &&
        (axes.axis >= x->rank || axes.batch > axes.axis || axes.batch > indices->rank)) {
        return KARAT_ERROR_AXIS;
    }
    if (axes.depth > x->rank) {
        return KARAT_ERROR_SHAPE;
    }
    const size_t picks = axes.end - axes.batch;
    shape->rank = x->rank - axes.depth + picks;
    REQUIRE(shape->rank <= KARAT_MAX_RANK ? KARAT_OK : KARAT_ERROR_RANK);
    for (size_t axis = 0; axis < shape->rank; axis++) {
        if (axis < axes.batch && x->sizes[axis] != indices->sizes[axis]) {
            return KARAT_ERROR_SHAPE;
        }
        shape->sizes[axis] = axis < axes.axis ? x->sizes[axis]
                             : axis < axes.axis + picks
                                 ? indices->sizes[axis - axes.axis + axes.batch]
                                 : x->sizes[axis - picks + axes.depth];
    }
    return KARAT_OK;
}

static karat_status updated(const op_call *call, const karat_shape *shape) {
    const karat_shape *update = &call->inputs[1].shape;
    const karat_shape *start = &call->inputs[2].shape;
    size_t fitting = 0;
    while (fitting < update->rank && update->sizes[fitting] <= shape->sizes[fitting]) {
        fitting++;
    }
    return update->rank == shape->rank && fitting == shape->rank && start->rank == 1 &&
                   start->sizes[0] == shape->rank
               ? KARAT_OK
               : KARAT_ERROR_SHAPE;
}

static karat_status mirrored(const op_call *call, karat_shape *shape) {
    const op_pair_list *paddings = &call->params.paddings;
    REQUIRE(paddings->count == (int32_t)shape->rank ? KARAT_OK : KARAT_ERROR_PER_AXIS);
    for (size_t axis = 0; axis < shape->rank; axis++) {
        const int32_t *ends = paddings->values[axis];
        const int64_t most =
            (int64_t)shape->sizes[axis] - (call->params.mode == KARAT_MIRROR_REFLECT ? 1 : 0);
        if (KARAT_MIN(ends[0], ends[1]) < 0 ||
            KARAT_MAX(ends[0], ends[1]) > KARAT_MAX(most, (int64_t)0)) {
            return KARAT_ERROR_MIRROR;
        }
        shape->sizes[axis] += (size_t)ends[0] + (size_t)ends[1];
    }
    return KARAT_OK;
}

static karat_status measure(const op_call *call, resolved *result) {
    karat_shape *shape = &result->shape;
    if (call_gathers(call)) {
        return gathered(call, shape);
    }
    *shape = call->inputs[0].shape;
    return call_has(call, TAKES_INDICES) ? updated(call, shape) : mirrored(call, shape);
}

static bool check_indices(const op_call *call, problem *why) {
    if (!call_gathers(call) || tensor_count(&call->output) == 0) {
        return true;
    }
    const gather_axes axes = gather_axes_of(call);
    for (size_t i = 0; i < tensor_count(&call->inputs[1]); i++) {
        const size_t axis = axes.axis + i % axes.depth;
        const size_t size = call->inputs[0].shape.sizes[axis];
        const int64_t index = tensor_get_integer(&call->inputs[1], i);
        if (index < 0 || index >= (int64_t)size) {
            return FAIL(why,
                        "element %zu of indices is %" PRId64 ", but axis %zu of x has size %zu", i,
                        index, axis, size);
        }
    }
    return true;
}

static void locate_gathered(const op_call *call, const size_t *in_y, element *work) {
    const gather_axes axes = gather_axes_of(call);
    const karat_shape *x = &call->inputs[0].shape;
    const karat_tensor *indices = &call->inputs[1];
    size_t in_indices[KARAT_MAX_RANK] = {0};
    for (size_t axis = 0; axis < axes.end; axis++) {
        in_indices[axis] = in_y[axis < axes.batch ? axis : axis - axes.batch + axes.axis];
    }
    const size_t first = shape_index(&indices->shape, in_indices);
    size_t in_x[KARAT_MAX_RANK];
    for (size_t axis = 0; axis < x->rank; axis++) {
        in_x[axis] = axis < axes.axis ? in_y[axis]
                     : axis < axes.axis + axes.depth
                         ? (size_t)tensor_get_integer(indices, first + axis - axes.axis)
                         : in_y[axis - axes.depth + axes.end - axes.batch];
    }
    work->at[0][0] = shape_index(x, in_x);
}

static void locate_updated(const op_call *call, size_t *coordinates, element *work) {
    const karat_shape *update = &call->inputs[1].shape;
    bool inside = true;
    for (size_t axis = 0; axis < update->rank; axis++) {
        const size_t room = call->output.shape.sizes[axis] - update->sizes[axis];
        coordinates[axis] -=
            (size_t)clamp_integer(tensor_get_integer(&call->inputs[2], axis), 0, (int64_t)room);
        inside &= coordinates[axis] < update->sizes[axis];
    }
    work->source = inside;
    work->at[0][0] = inside ? shape_index(update, coordinates) : work->index;
}

/* The mirrors stand on the first and last elements, or half a step outside them. */
static void locate_mirrored(const op_call *call, size_t *coordinates, element *work) {
    const karat_shape *x = &call->inputs[0].shape;
    const int64_t outside = call->params.mode == KARAT_MIRROR_SYMMETRIC;
    for (size_t axis = 0; axis < x->rank; axis++) {
        const int64_t last = (int64_t)x->sizes[axis] - 1;
        const int64_t place = (int64_t)coordinates[axis] - call->params.paddings.values[axis][0];
        coordinates[axis] = (size_t)(place < 0      ? -place - outside
                                     : place > last ? 2 * last + outside - place
                                                    : place);
    }
    work->at[0][0] = shape_index(x, coordinates);
}

static void locate(const reference *oracle, element *work) {
    const op_call *call = &oracle->call;
    size_t coordinates[KARAT_MAX_RANK];
    shape_coordinates(&call->output.shape, work->index, coordinates);
    if (call_gathers(call)) {
        locate_gathered(call, coordinates, work);
    } else if (call_has(call, TAKES_INDICES)) {
        locate_updated(call, coordinates, work);
    } else {
        locate_mirrored(call, coordinates, work);
    }
}

const definition indexing_definition = {
    .measure = measure,
    .check = check_copied,
    .check_data = check_indices,
    .locate = locate,
};
