/* Operators that move or repeat stored values. */
#include "tflite/mapping.h"
#include <string.h>

static karat_tensor *add_copied(mapping *map, size_t position) {
    karat_tensor *x = map_input(map, map_operand(map, position));
    map_copy_quantization(map);
    return x;
}

static op_list list_of(const karat_shape *shape) {
    op_list list = {.count = (int32_t)shape->rank};
    for (size_t axis = 0; axis < shape->rank; axis++) {
        list.values[axis] = (int32_t)shape->sizes[axis];
    }
    return list;
}

void map_reshape(mapping *map) {
    map->call->params.shape = list_of(&map->call->output.shape);
    add_copied(map, 0);
}

/* Every shape is fixed, so this is a constant: the case copies it. */
void map_shape(mapping *map) {
    const model_tensor *of = model_tensor_at(map->graph, map->source->inputs, 0);
    if (of == NULL || of->unusable != NULL) {
        map_operand(map, 0);
        return;
    }
    karat_tensor *sizes = map_input(map, (karat_tensor){.dtype = map->call->output.dtype,
                                                        .shape = {1, {of->value.shape.rank}}});
    tensor_allocate(sizes, map->graph->memory);
    for (size_t axis = 0; axis < of->value.shape.rank; axis++) {
        tensor_set_integer(sizes, axis, (int64_t)of->value.shape.sizes[axis]);
    }
    map->call->params.shape = list_of(&sizes->shape);
    map_copy_quantization(map);
}

void map_transpose(mapping *map) {
    op_list *perm = &map->call->params.perm;
    add_copied(map, 0);
    perm->count = (int32_t)map_integers(map, 1, perm->values, KARAT_MAX_RANK);
}

static void swap_block_axes(mapping *map, bool to_depth) {
    karat_tensor *x = add_copied(map, 0);
    const size_t block = (size_t)KARAT_MAX(map_option(map, 0, 4, 0), 1);
    const size_t *s = x->shape.sizes;
    map_view(map, x,
             to_depth ? (karat_shape){6, {s[0], s[1] / block, block, s[2] / block, block, s[3]}}
                      : (karat_shape){6, {s[0], s[1], s[2], block, block, s[3] / block / block}});
    map->call->params.perm = (op_list){6, {0, 1, 3, 2, 4, 5}};
}

void map_space_to_depth(mapping *map) {
    swap_block_axes(map, true);
}

void map_depth_to_space(mapping *map) {
    swap_block_axes(map, false);
}

void map_pad(mapping *map) {
    op_params *params = &map->call->params;
    const karat_quantization declared = map->call->output.quantization;
    const karat_tensor *x = add_copied(map, 0);
    int32_t cells[2 * KARAT_MAX_RANK] = {0};
    params->paddings.count = (int32_t)map_integers(map, 1, cells, COUNT_OF(cells)) / 2;
    memcpy(params->paddings.values, cells, sizeof cells);
    const bool has_value = model_tensor_at(map->graph, map->source->inputs, 2) != NULL;
    const karat_tensor stored =
        has_value ? map_operand(map, 2) : map_scalar(map, x, declared.zero_point);
    if (tensor_count(&stored) != 1 || x->quantization.scales != NULL) {
        map_refuse(map, "it does not pad with one value");
    } else if (karat_dtype_is_integer(stored.dtype) && !karat_tensor_is_quantized(x)) {
        params->value =
            (op_number){tensor_get_integer(&stored, 0), (float)tensor_get(&stored, 0), true};
    } else if (tensor_get(&stored, 0) != x->quantization.zero_point) {
        params->value =
            (op_number){.real = (float)(tensor_get(&stored, 0) - x->quantization.zero_point) *
                                tensor_scale_at(x, 0)};
    }
}

void map_concat(mapping *map) {
    for (size_t i = 0; i < map->source->inputs.count; i++) {
        map_input(map, map_operand(map, i));
    }
    map->call->params.axis = map_option(map, 0, 4, 0);
    map_activation(map, 1);
}

void map_pack(mapping *map) {
    karat_shape slab = map->call->output.shape;
    const size_t axis = map_axis(map, map_option(map, 1, 4, 0), slab.rank);
    slab.sizes[axis] = 1;
    for (size_t i = 0; i < map->source->inputs.count; i++) {
        karat_tensor *x = map_input(map, map_operand(map, i));
        map_view(map, x, slab);
        x->quantization = map->call->output.quantization;
    }
    map->call->params.axis = (int32_t)axis;
}

/* A mask that is the same throughout repeats x by broadcasting. Returns x. */
static karat_tensor *add_repeated(mapping *map, karat_shape repeats, bool keep, size_t position) {
    problem unused;
    if (!shape_within_limit(&repeats, &unused)) {
        map_refuse(map, "it repeats its input too often");
        repeats = (karat_shape){0};
    }
    karat_tensor *mask = map_input(map, (karat_tensor){.dtype = KARAT_BOOL, .shape = repeats});
    memset(tensor_allocate(mask, map->graph->memory), keep, tensor_count(mask));
    return add_copied(map, position);
}

void map_broadcast(mapping *map) {
    const char *name = map->source->name;
    add_repeated(map, map->call->output.shape, strcmp(name, "ZEROS_LIKE") != 0,
                 strcmp(name, "FILL") == 0);
}

/* Each repeated axis gets one of size 1 before it; the axes that follow it merge into it. */
void map_tile(mapping *map) {
    const karat_shape from = map_operand(map, 0).shape;
    const karat_shape *to = &map->call->output.shape;
    karat_shape view = {1, {1}};
    karat_shape repeats = {1, {1}};
    for (size_t axis = 0; axis < from.rank; axis++) {
        if (to->sizes[axis] != from.sizes[axis]) {
            if (view.rank + 2 > KARAT_MAX_RANK || from.sizes[axis] == 0) {
                map_refuse(map, "it repeats more than two axes, or an empty one");
                return;
            }
            repeats.sizes[view.rank] = to->sizes[axis] / from.sizes[axis];
            view.sizes[view.rank] = view.sizes[view.rank + 1] = repeats.sizes[view.rank + 1] = 1;
            repeats.rank = view.rank += 2;
        }
        view.sizes[view.rank - 1] *= from.sizes[axis];
    }
    map_view(map, add_repeated(map, repeats, true, 0), view);
}

void map_resize_nearest(mapping *map) {
    const karat_shape from = map_operand(map, 0).shape;
    const size_t *s = from.sizes;
    const size_t *to = map->call->output.shape.sizes;
    if (map_option(map, 0, 1, 0) != 0 || s[1] * s[2] == 0 || to[1] % s[1] != 0 ||
        to[2] % s[2] != 0) {
        map_refuse(map, "only enlarging by whole factors, without align_corners, repeats pixels");
        return;
    }
    karat_tensor *x =
        add_repeated(map, (karat_shape){6, {1, 1, to[1] / s[1], 1, to[2] / s[2], 1}}, true, 0);
    map_view(map, x, (karat_shape){6, {s[0], s[1], 1, s[2], 1, s[3]}});
}
