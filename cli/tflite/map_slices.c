/* Operators that take or replace a part. An axis that a slice drops stays, with size 1. */
#include "tflite/mapping.h"

/* Starts as the whole of that input. */
static const karat_shape *begin_slice(mapping *map, size_t position) {
    const karat_shape *shape = &map_copied(map, position)->shape;
    op_params *params = &map->call->params;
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

/* The indices that a slice takes on one axis, from a start that is known only as the model runs. */
static size_t indices_from_start(mapping *map, size_t axis) {
    map_begin(map, OP_SLICE);
    begin_slice(map, 1);
    map->call->output = (karat_tensor){.dtype = map->call->inputs[0].dtype};
    take(map, 0, (int64_t)axis, 1);
    const karat_dtype dtype = map_then(map, OP_ADD)->dtype;
    karat_tensor *offsets =
        map_filled(map, dtype, (karat_shape){1, {map->declared.shape.sizes[axis]}}, 0);
    for (size_t i = 0; i < tensor_count(offsets); i++) {
        tensor_set(offsets, i, (double)i);
    }
    return map_end(map);
}

/* A gather for each axis that is cut. The last call only names the result. */
static void slice_as_it_runs(mapping *map) {
    const karat_shape from = map_operand(map, 0).shape;
    size_t taken = map_find_operand(map, 0);
    for (size_t axis = 0; axis < from.rank; axis++) {
        if (map->declared.shape.sizes[axis] != from.sizes[axis]) {
            const size_t indices = indices_from_start(map, axis);
            map_begin(map, OP_GATHER);
            map_tensor(map, taken)->quantization = map->declared.quantization;
            map_tensor(map, indices);
            map->call->params.axis = (int32_t)axis;
            taken = map_end(map);
        }
    }
    map_begin(map, OP_RESHAPE);
    map_tensor(map, taken)->quantization = map->declared.quantization;
}

/* The output's declared shape gives the sizes, which so need not be constants. */
void map_slice(mapping *map) {
    if (map_operand(map, 1).data == NULL) {
        slice_as_it_runs(map);
        return;
    }
    const karat_shape *shape = begin_slice(map, 0);
    int32_t first[KARAT_MAX_RANK] = {0};
    map_integers(map, 1, first, KARAT_MAX_RANK);
    for (size_t axis = 0; axis < shape->rank; axis++) {
        take(map, axis, first[axis], (int64_t)map->declared.shape.sizes[axis]);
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
void map_split(mapping *map) {
    const bool has_sizes = map_is(map, "SPLIT_V");
    const size_t rank = begin_slice(map, has_sizes ? 0 : 1)->rank;
    int32_t given = 0;
    map_integers(map, has_sizes ? 2 : 0, &given, 1);
    const size_t axis = map_axis(map, given, rank);
    int64_t first = 0;
    for (size_t part = 0; part <= map->part; part++) {
        const tflite_tensor *output = tflite_tensor_at(map->subgraph, map->source->outputs, part);
        const int64_t count = output == NULL ? 0 : (int64_t)output->value.shape.sizes[axis];
        take(map, axis, first, count);
        first += count;
    }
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
    const size_t rank = map_copied(map, 0)->shape.rank;
    map_stored(map, 1);
    const int32_t batch_dims = map_option(map, 1, 4, 0);
    map->call->params.axis = (int32_t)map_axis(map, map_option(map, 0, 4, 0), rank);
    map->call->params.batch_dims =
        batch_dims + (batch_dims < 0 ? (int32_t)map->call->inputs[1].shape.rank : 0);
}

void map_gather_nd(mapping *map) {
    map_copied(map, 0);
    map_stored(map, 1);
}

/* Rows of an int8 table are dequantized if the output is float. */
void map_embedding_lookup(mapping *map) {
    karat_tensor *table = map_input(map, 1);
    map_first_channel(map, table);
    map_stored(map, 0);
    map->call->params.axis = 0;
    map->call->output = (karat_tensor){.dtype = table->dtype, .quantization = table->quantization};
    if (table->dtype != map->declared.dtype) {
        const char *quirk = map->node.quirk;
        map_then(map, OP_CONVERT);
        map->call->output = map->declared;
        map->node.quirk = quirk;
    }
}

void map_update_slice(mapping *map) {
    const karat_tensor *x = map_copied(map, 0);
    map_input(map, 1)->quantization = x->quantization;
    map_stored(map, 2);
}
