#include "ops/pieces.h"

#include "ops/layout/walk.h"

static karat_status reshaped(const op_call *call, karat_shape *shape) {
    const op_list *sizes = &call->params.shape;
    const size_t count = tensor_count(&call->inputs[0]);
    size_t *open = NULL;
    double given = 1;
    *shape = (karat_shape){.rank = (size_t)KARAT_MAX(sizes->count, 0)};
    for (size_t axis = 0; axis < shape->rank; axis++) {
        if (sizes->values[axis] < (open == NULL ? -1 : 0)) {
            return KARAT_ERROR_PARAMETER;
        }
        open = sizes->values[axis] < 0 ? &shape->sizes[axis] : open;
        shape->sizes[axis] = sizes->values[axis] < 0 ? 1 : (size_t)sizes->values[axis];
        given *= (double)shape->sizes[axis];
    }
    if (open != NULL && given > 0) {
        *open = (size_t)((double)count / given);
        given *= (double)*open;
    }
    return given == (double)count && (open == NULL || count > 0 || *open == 0)
               ? KARAT_OK
               : KARAT_ERROR_ELEMENT_COUNT;
}

static karat_status joined(const op_call *call, karat_shape *shape) {
    if (!axis_exists(call->params.axis, shape->rank)) {
        return KARAT_ERROR_AXIS;
    }
    const size_t along = axis_from_front(call->params.axis, shape->rank);
    for (size_t i = 1; i < call->input_count; i++) {
        const karat_shape *next = &call->inputs[i].shape;
        for (size_t axis = 0; axis < shape->rank; axis++) {
            if (next->rank != shape->rank ||
                (axis != along && next->sizes[axis] != shape->sizes[axis])) {
                return KARAT_ERROR_SHAPE;
            }
        }
        shape->sizes[along] += next->sizes[along];
    }
    return KARAT_OK;
}

static karat_status shuffled(const op_call *call, const karat_shape *shape) {
    if (!axis_exists(call->params.axis, shape->rank)) {
        return KARAT_ERROR_AXIS;
    }
    const size_t channels = shape->sizes[axis_from_front(call->params.axis, shape->rank)];
    const int32_t groups = call->params.groups;
    return groups > 0 && channels % (size_t)groups == 0 ? KARAT_OK : KARAT_ERROR_GROUPS;
}

/* The index that a slice's start or stop means, or `open` if it is left out. */
static int64_t slice_index(const op_list *given, size_t axis, int64_t size, int64_t open) {
    const int64_t index = given->count < 0 ? KARAT_SLICE_OPEN : given->values[axis];
    return index == KARAT_SLICE_OPEN ? open : index < 0 ? index + size : index;
}

axis_walk resolve_walk(const op_call *call, size_t output_axis) {
    const op_params *params = &call->params;
    const karat_shape *x = &call->inputs[0].shape;
    axis_walk walk = {.axis = output_axis, .step = 1};
    if (call->op->id == OP_TRANSPOSE) {
        walk.axis = axis_from_front(params->perm.values[output_axis], x->rank);
    } else if (call->op->id == OP_PAD) {
        walk.first = -(int64_t)params->paddings.values[output_axis][0];
    } else if (call->op->id == OP_SLICE) {
        const int64_t size = (int64_t)x->sizes[output_axis];
        walk.step = slice_index(&params->step, output_axis, 0, 1);
        walk.first = clamp_integer(
            slice_index(&params->start, output_axis, size, walk.step > 0 ? 0 : size - 1), 0,
            size - 1);
    }
    return walk;
}

/* Counts the indices from start on that are within the axis and have not reached stop. */
static size_t slice_length(const op_params *params, size_t axis, int64_t size, int64_t step) {
    int64_t start = slice_index(&params->start, axis, size, step > 0 ? 0 : size - 1);
    int64_t stop = slice_index(&params->stop, axis, size, step > 0 ? size : -1);
    if (step < 0) {
        start = size - 1 - start;
        stop = size - 1 - stop;
        step = -step;
    }
    start = KARAT_MAX(start, (int64_t)0);
    stop = KARAT_MIN(stop, size);
    return start < stop ? (size_t)((stop - start - 1) / step + 1) : 0;
}

static karat_status walked(const op_call *call, karat_shape *shape) {
    const op_params *params = &call->params;
    const karat_shape *x = &call->inputs[0].shape;
    const op_id op = call->op->id;
    const int32_t rank = (int32_t)x->rank;
    if (op == OP_SLICE ? params->start.count != rank || params->stop.count != rank ||
                             (params->step.count >= 0 && params->step.count != rank)
                       : (op == OP_PAD ? params->paddings.count : params->perm.count) != rank) {
        return KARAT_ERROR_PER_AXIS;
    }
    bool taken[KARAT_MAX_RANK] = {0};
    for (size_t axis = 0; axis < x->rank; axis++) {
        const axis_walk walk = resolve_walk(call, axis);
        const int32_t *cells = params->paddings.values[axis];
        if (walk.axis >= x->rank || taken[walk.axis]) {
            return KARAT_ERROR_PERMUTATION;
        }
        if (walk.step == 0 || cells[0] < 0 || cells[1] < 0) {
            return walk.step == 0 ? KARAT_ERROR_STEP : KARAT_ERROR_PARAMETER;
        }
        taken[walk.axis] = true;
        shape->sizes[axis] = op == OP_SLICE
                                 ? slice_length(params, axis, (int64_t)x->sizes[axis], walk.step)
                                 : x->sizes[walk.axis] + (size_t)cells[0] + (size_t)cells[1];
    }
    return KARAT_OK;
}

static karat_status measure(const op_call *call, resolved *result) {
    result->shape = call->inputs[0].shape;
    switch (call->op->id) {
    case OP_RESHAPE:
        return reshaped(call, &result->shape);
    case OP_CONCAT:
        return joined(call, &result->shape);
    case OP_CHANNEL_SHUFFLE:
        return shuffled(call, &result->shape);
    default:
        return walked(call, &result->shape);
    }
}

static karat_status check(const op_call *call) {
    return call->inputs[0].dtype == KARAT_BIT ? KARAT_ERROR_DTYPE : check_alike(call);
}

static size_t walked_place(const op_call *call, const size_t *coordinates) {
    const karat_shape *x = &call->inputs[0].shape;
    size_t place = 0;
    for (size_t axis = 0; axis < x->rank; axis++) {
        axis_walk walk = resolve_walk(call, axis);
        int64_t position = walk.first + (int64_t)coordinates[axis] * walk.step;
        if (position < 0 || position >= (int64_t)x->sizes[walk.axis]) {
            return NOWHERE;
        }
        place += (size_t)position * shape_product(x, walk.axis + 1, x->rank);
    }
    return place;
}

static void locate(const reference *oracle, element *work) {
    const op_call *call = &oracle->call;
    const karat_shape *y = &call->output.shape;
    size_t coordinates[KARAT_MAX_RANK];
    size_t axis = axis_from_front(call->params.axis, y->rank);
    shape_coordinates(y, work->index, coordinates);
    if (call->op->id == OP_RESHAPE) {
        work->at[0][0] = work->index;
    } else if (call->op->id == OP_CHANNEL_SHUFFLE) {
        size_t groups = (size_t)call->params.groups;
        size_t channel = coordinates[axis];
        coordinates[axis] = channel % groups * (y->sizes[axis] / groups) + channel / groups;
        work->at[0][0] = shape_index(y, coordinates);
    } else if (call->op->id == OP_CONCAT) {
        while (coordinates[axis] >= call->inputs[work->source].shape.sizes[axis]) {
            coordinates[axis] -= call->inputs[work->source++].shape.sizes[axis];
        }
        work->at[0][0] = shape_index(&call->inputs[work->source].shape, coordinates);
    } else {
        work->at[0][0] = walked_place(call, coordinates);
    }
}

static void list_walks(field_list *list) {
    const op_call *call = list->call;
    const bool slices = call->op->id == OP_SLICE;
    const size_t rank = call->inputs[0].shape.rank;
    int32_t first[KARAT_MAX_RANK];
    int32_t step[KARAT_MAX_RANK];
    for (size_t axis = 0; axis < rank; axis++) {
        axis_walk walk = resolve_walk(call, axis);
        first[axis] = (int32_t)(slices ? walk.first : (int64_t)walk.axis);
        step[axis] = (int32_t)walk.step;
    }
    if (slices) {
        add_list(list, "start", first, rank);
        add_list(list, "step", step, rank);
    } else if (call->op->id == OP_TRANSPOSE) {
        add_list(list, "perm", first, rank);
    }
}

const definition layout_definition = {
    .measure = measure,
    .check = check,
    .locate = locate,
    .list_arithmetic = list_walks,
};
