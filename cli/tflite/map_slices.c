/* Operators that are a slice. An axis that they drop stays in the case, with size 1. */
#include "tflite/mapping.h"

/* Starts as the whole of that input. */
static const karat_shape *begin_slice(mapping *map, size_t position) {
    const karat_shape *shape = &map_input(map, map_operand(map, position))->shape;
    op_params *params = &map->call->params;
    map_copy_quantization(map);
    params->start.count = params->stop.count = params->step.count = (int32_t)shape->rank;
    for (size_t axis = 0; axis < shape->rank; axis++) {
        params->start.values[axis] = params->stop.values[axis] = KARAT_SLICE_OPEN;
        params->step.values[axis] = 1;
    }
    return shape;
}

static void take(mapping *map, size_t axis, int64_t first, int64_t count) {
    map->call->params.start.values[axis] = (int32_t)KARAT_CLAMP(first, 0, INT32_MAX);
    map->call->params.stop.values[axis] = (int32_t)KARAT_CLAMP(first + count, 0, INT32_MAX);
}

void map_slice(mapping *map) {
    const karat_shape *shape = begin_slice(map, 0);
    int32_t first[KARAT_MAX_RANK] = {0};
    int32_t count[KARAT_MAX_RANK] = {0};
    map_integers(map, 1, first, KARAT_MAX_RANK);
    map_integers(map, 2, count, KARAT_MAX_RANK);
    for (size_t axis = 0; axis < shape->rank; axis++) {
        take(map, axis, first[axis],
             count[axis] < 0 ? (int64_t)shape->sizes[axis] - first[axis] : count[axis]);
    }
}

/* The fields of StridedSliceOptions. */
enum { OPEN_START, OPEN_STOP, ELLIPSIS, NEW_AXIS, SHRINK, STOP_IS_OFFSET };

static bool masked(const mapping *map, size_t field, size_t entry) {
    return (uint32_t)map_option(map, field, 4, 0) >> entry & 1;
}

static void stride_axis(mapping *map, size_t entry, size_t axis, const int32_t bounds[3]) {
    op_params *params = &map->call->params;
    const int64_t size = (int64_t)map->call->inputs[0].shape.sizes[axis];
    const bool open = masked(map, OPEN_START, entry);
    const int64_t first = open ? 0 : bounds[0] + (bounds[0] < 0 ? size : 0);
    if (masked(map, SHRINK, entry)) {
        take(map, axis, first, 1);
        return;
    }
    const int64_t stop = bounds[1] + (map_option(map, STOP_IS_OFFSET, 1, 0) != 0 ? first : 0);
    params->start.values[axis] = open ? KARAT_SLICE_OPEN : bounds[0];
    params->stop.values[axis] = masked(map, OPEN_STOP, entry)
                                    ? KARAT_SLICE_OPEN
                                    : (int32_t)KARAT_CLAMP(stop, -INT32_MAX, INT32_MAX);
    params->step.values[axis] = bounds[2];
}

void map_strided_slice(mapping *map) {
    const size_t rank = begin_slice(map, 0)->rank;
    int32_t lists[3][2 * KARAT_MAX_RANK] = {{0}};
    size_t entries = 0;
    for (size_t i = 0; i < 3; i++) {
        entries = map_integers(map, i + 1, lists[i], COUNT_OF(lists[i]));
    }
    size_t indexed = 0;
    for (size_t entry = 0; entry < entries; entry++) {
        indexed += !masked(map, ELLIPSIS, entry) && !masked(map, NEW_AXIS, entry);
    }
    if (indexed > rank) {
        map_refuse(map, "it indexes more axes than its input has");
        return;
    }
    for (size_t entry = 0, axis = 0; entry < entries && axis < rank; entry++) {
        if (masked(map, ELLIPSIS, entry)) {
            axis += rank - indexed;
        } else if (!masked(map, NEW_AXIS, entry)) {
            stride_axis(map, entry, axis++,
                        (int32_t[]){lists[0][entry], lists[1][entry], lists[2][entry]});
        }
    }
}

/* The outputs' declared shapes say where each part lies. */
static void split(mapping *map, size_t data_position, size_t axis_position) {
    const size_t rank = begin_slice(map, data_position)->rank;
    int32_t given = 0;
    map_integers(map, axis_position, &given, 1);
    const size_t axis = map_axis(map, given, rank);
    int64_t first = 0;
    for (size_t part = 0; part <= map->part; part++) {
        const model_tensor *output = model_tensor_at(map->graph, map->source->outputs, part);
        const int64_t count = output == NULL ? 0 : (int64_t)output->value.shape.sizes[axis];
        take(map, axis, first, count);
        first += count;
    }
}

void map_split(mapping *map) {
    split(map, 1, 0);
}

void map_split_sized(mapping *map) {
    split(map, 0, 2);
}

void map_unstack(mapping *map) {
    const size_t rank = begin_slice(map, 0)->rank;
    take(map, map_axis(map, map_option(map, 1, 4, 0), rank), (int64_t)map->part, 1);
}

void map_reverse(mapping *map) {
    const size_t rank = begin_slice(map, 0)->rank;
    int32_t axes[KARAT_MAX_RANK];
    const size_t count = map_integers(map, 1, axes, KARAT_MAX_RANK);
    for (size_t i = 0; i < count; i++) {
        map->call->params.step.values[map_axis(map, axes[i], rank)] = -1;
    }
}

void map_gather(mapping *map) {
    const size_t rank = begin_slice(map, 0)->rank;
    int32_t index = 0;
    if (map_integers(map, 1, &index, 1) != 1 || index < 0 || map_option(map, 1, 4, 0) != 0) {
        map_refuse(map, "only gathering one index is a slice");
    }
    take(map, map_axis(map, map_option(map, 0, 4, 0), rank), index, 1);
}
