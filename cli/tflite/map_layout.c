/* Operators that move or repeat stored values. */
#include "tflite/mapping.h"
#include <string.h>

void map_reshape(mapping *map) {
    map_copied(map, 0);
}

/* Every shape is fixed, so this is a constant: the call copies it. */
void map_shape(mapping *map) {
    const karat_shape of = map_operand(map, 0).shape;
    karat_tensor *sizes = map_filled(map, map->declared.dtype, (karat_shape){1, {of.rank}}, 0);
    for (size_t axis = 0; axis < tensor_count(sizes); axis++) {
        tensor_set(sizes, axis, (double)of.sizes[axis]);
    }
    map->call->params.shape = (op_list){1, {(int32_t)of.rank}};
    map->call->output.quantization = sizes->quantization;
}

static size_t extend_with_ones(mapping *map, size_t position) {
    map_begin(map, OP_PAD);
    const size_t missing = tensor_count(&map->declared) - tensor_count(map_copied(map, position));
    map->call->params.paddings =
        (op_pair_list){1, {{missing <= KARAT_MAX_RANK ? (int32_t)missing : -1, 0}}};
    map->call->params.value = (op_number){1, 1, true};
    return map_end(map);
}

/* Each size is the first shape's, unless that is 1. */
void map_broadcast_args(mapping *map) {
    const size_t a = extend_with_ones(map, 0);
    const size_t b = extend_with_ones(map, 1);
    map_begin(map, OP_NOT_EQUAL);
    map_tensor(map, a);
    map_filled(map, map->declared.dtype, (karat_shape){0}, 1);
    map->call->output = (karat_tensor){.dtype = KARAT_BOOL};
    map_then(map, OP_WHERE);
    map_tensor(map, a);
    map_tensor(map, b);
    map->call->output = map->declared;
}

void map_transpose(mapping *map) {
    op_list *perm = &map->call->params.perm;
    map_copied(map, 0);
    perm->count = (int32_t)map_integers(map, 1, perm->values, KARAT_MAX_RANK);
}

void map_depth_blocks(mapping *map) {
    const bool to_depth = map_is(map, "SPACE_TO_DEPTH");
    karat_tensor *x = map_copied(map, 0);
    const size_t block = (size_t)KARAT_MAX(map_option(map, 0, 4, 0), 1);
    const size_t *s = x->shape.sizes;
    map_view(map, x,
             to_depth ? (karat_shape){6, {s[0], s[1] / block, block, s[2] / block, block, s[3]}}
                      : (karat_shape){6, {s[0], s[1], s[2], block, block, s[3] / block / block}});
    map->call->params.perm = (op_list){6, {0, 1, 3, 2, 4, 5}};
}

/* What SPACE_TO_BATCH_ND and its inverse take. An input of three axes is an image 1 wide. */
typedef struct blocks {
    size_t image[4];
    size_t height;
    size_t width;
    int32_t margins[4]; /* top, bottom, left, right */
    bool has_margins;
} blocks;

static blocks read_blocks(mapping *map) {
    const karat_shape from = map_operand(map, 0).shape;
    const size_t *s = from.sizes;
    int32_t block[2] = {1, 1};
    blocks read = {.image = {s[0], s[1], from.rank == 4 ? s[2] : 1, from.rank == 4 ? s[3] : s[2]}};
    if (map_integers(map, 1, block, 2) + 2 != from.rank || block[0] < 1 || block[1] < 1 ||
        map_integers(map, 2, read.margins, 4) != 2 * (from.rank - 2) || from.rank < 3) {
        map_refuse(map, "it does not move blocks of one or two axes");
        block[0] = block[1] = 1;
    }
    read.height = (size_t)block[0];
    read.width = (size_t)block[1];
    for (size_t i = 0; i < 4; i++) {
        read.has_margins |= read.margins[i] != 0;
        if (read.margins[i] < 0) {
            map_refuse(map, "a margin is negative");
        }
    }
    return read;
}

static void pad_with_stored(mapping *map, const karat_tensor *x, double stored) {
    if (karat_dtype_is_integer(x->dtype) && !karat_tensor_is_quantized(x)) {
        const int64_t whole = stored >= 0x1p63 ? INT64_MAX : (int64_t)stored;
        map->call->params.value = (op_number){whole, (float)stored, true};
    } else if (stored != x->quantization.zero_point) {
        const float scale = karat_tensor_is_quantized(x) ? x->quantization.scale : 1;
        map->call->params.value =
            (op_number){.real = (float)(stored - x->quantization.zero_point) * scale};
    }
}

void map_space_to_batch(mapping *map) {
    const blocks b = read_blocks(map);
    const karat_shape image = {4, {b.image[0], b.image[1], b.image[2], b.image[3]}};
    if (!b.has_margins) {
        map_begin(map, OP_TRANSPOSE);
    }
    karat_tensor *x = map_copied(map, 0);
    map_view(map, x, image);
    if (b.has_margins) {
        const int32_t *m = b.margins;
        const bool is_offset = x->quantization.zero_point != 0;
        map->call->params.paddings = (op_pair_list){4, {{0, 0}, {m[0], m[1]}, {m[2], m[3]}}};
        pad_with_stored(map, x, 0);
        x = map_then(map, OP_TRANSPOSE);
        map->node.quirk = is_offset ? "it pads with a stored 0, not with the zero point" : NULL;
    }
    const size_t *s = x->shape.sizes;
    map_view(map, x,
             (karat_shape){6, {s[0], s[1] / b.height, b.height, s[2] / b.width, b.width, s[3]}});
    map->call->params.perm = (op_list){6, {2, 4, 0, 1, 3, 5}};
}

void map_batch_to_space(mapping *map) {
    const blocks b = read_blocks(map);
    const size_t *s = b.image;
    const size_t batch = s[0] / b.height / b.width;
    map_view(map, map_copied(map, 0),
             (karat_shape){6, {b.height, b.width, batch, s[1], s[2], s[3]}});
    map->call->params.perm = (op_list){6, {2, 3, 0, 4, 1, 5}};
    if (b.has_margins && map->refusal == NULL) {
        const karat_shape whole = {4, {batch, s[1] * b.height, s[2] * b.width, s[3]}};
        const int32_t *m = b.margins;
        const int32_t open = KARAT_SLICE_OPEN;
        map_view(map, map_then(map, OP_SLICE), whole);
        map->call->params.start = (op_list){4, {open, m[0], m[2], open}};
        map->call->params.stop =
            (op_list){4, {open, m[1] ? -m[1] : open, m[3] ? -m[3] : open, open}};
    }
}

static const karat_tensor *read_paddings(mapping *map) {
    op_pair_list *paddings = &map->call->params.paddings;
    int32_t cells[2 * KARAT_MAX_RANK] = {0};
    paddings->count = (int32_t)map_integers(map, 1, cells, COUNT_OF(cells)) / 2;
    memcpy(paddings->values, cells, sizeof cells);
    return map_copied(map, 0);
}

/* A value that is known only as the model runs goes where a mask, padded alike, is false. */
static void pad_as_it_runs(mapping *map) {
    const karat_shape inside = read_paddings(map)->shape;
    const op_pair_list paddings = map->call->params.paddings;
    const karat_quantization quantization = map->call->output.quantization;
    const size_t padded = map_end(map);
    map_begin(map, OP_PAD);
    map_filled(map, KARAT_BOOL, inside, true);
    map->call->output = (karat_tensor){.dtype = KARAT_BOOL};
    map->call->params.paddings = paddings;
    map_then(map, OP_WHERE);
    map->call->output = (karat_tensor){map->declared.dtype, .quantization = quantization};
    map_tensor(map, padded);
    karat_tensor *value = map_input(map, 2);
    map_view(map, value, (karat_shape){0});
    value->quantization = quantization;
}

void map_pad(mapping *map) {
    if (map_has_operand(map, 2) && map_operand(map, 2).data == NULL) {
        pad_as_it_runs(map);
        return;
    }
    const karat_tensor *x = read_paddings(map);
    const int32_t zero_point = map->declared.quantization.zero_point;
    const karat_tensor value = map_has_operand(map, 2) ? map_known(map, 2) : (karat_tensor){0};
    if (tensor_count(&value) != 1 || x->quantization.scales != NULL ||
        (value.data != NULL && value.dtype != x->dtype)) {
        map_refuse(map, "it does not pad with one value of its input's type");
    } else if (value.data != NULL) {
        pad_with_stored(map, x, tensor_get(&value, 0));
        if (x->dtype == KARAT_INT64 && map->call->params.value.is_integer) {
            map->call->params.value.integer = tensor_get_integer(&value, 0);
        }
    } else if (karat_dtype_bits(x->dtype) > 8 && zero_point != 0) {
        pad_with_stored(map, x, 0);
        map->node.quirk = "it pads with a stored 0, not with the zero point";
    } else {
        pad_with_stored(map, x, zero_point);
    }
}

void map_mirror_pad(mapping *map) {
    read_paddings(map);
    map->call->params.mode = map_option(map, 0, 1, 0) != 0;
}

/* TFLite Micro joins the stored values of int16, and refuses 8-bit ones whose scales differ. */
void map_concat(mapping *map) {
    const karat_quantization joined = map->declared.quantization;
    for (size_t i = 0; i < map->source->inputs.count; i++) {
        karat_tensor *x = map_input(map, i);
        if (karat_dtype_bits(x->dtype) > 8 && x->quantization.scale != joined.scale) {
            x->quantization = joined;
            map->node.quirk = "it joins stored values although their scales differ";
        }
    }
    map->call->params.axis = map_option(map, 0, 4, 0);
    if (map_option(map, 1, 1, 0) != 0) {
        map_refuse(map, "it has a fused activation");
    }
}

void map_pack(mapping *map) {
    karat_shape slab = map->declared.shape;
    const size_t axis = map_axis(map, map_option(map, 1, 4, 0), slab.rank);
    slab.sizes[axis] = 1;
    for (size_t i = 0; i < map->source->inputs.count; i++) {
        karat_tensor *x = map_input(map, i);
        map_view(map, x, slab);
        x->quantization = map->declared.quantization;
    }
    map->call->params.axis = (int32_t)axis;
}

/* A mask that is true throughout repeats x by broadcasting. Returns x. */
static karat_tensor *add_repeated(mapping *map, karat_shape repeats, size_t position) {
    map_filled(map, KARAT_BOOL, repeats, true);
    return map_copied(map, position);
}

void map_broadcast(mapping *map) {
    const size_t position = map_is(map, "FILL") ? 1 : 0;
    const karat_shape from = map_operand(map, position).shape;
    karat_shape repeats = map->declared.shape;
    for (size_t i = 1; i <= KARAT_MIN(from.rank, repeats.rank); i++) {
        if (from.sizes[from.rank - i] == repeats.sizes[repeats.rank - i]) {
            repeats.sizes[repeats.rank - i] = 1;
        }
    }
    add_repeated(map, repeats, position);
}

void map_zeros_like(mapping *map) {
    map_filled(map, KARAT_BOOL, (karat_shape){0}, false);
    karat_quantization *read = &map_input(map, 0)->quantization;
    karat_quantization *written = &map->call->output.quantization;
    if (written->zero_point != 0) {
        map->node.quirk = "it writes a stored 0, not the zero point";
    }
    written->zero_point = 0;
    *read = *written;
}

/* Each repeated axis gets one of size 1 before it; the axes that follow it merge into it. */
void map_tile(mapping *map) {
    const karat_shape from = map_operand(map, 0).shape;
    const karat_shape *to = &map->declared.shape;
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
    map_view(map, add_repeated(map, repeats, 0), view);
}

/* TFLite Micro's integer RESIZE_BILINEAR rounds its step to 10 bits, and never checks the end. */
static bool steps_past_image(size_t from, size_t to, const op_params *params) {
    const size_t cut = params->align_corners && to > 1;
    if (from == 0 || to == 0) {
        return false;
    }
    const size_t step = (1024 * (from - cut) + (to - cut) / 2) / (to - cut);
    const size_t last = (to - 1) * step;
    return params->half_pixel_centers ? last + step / 2 >= 1024 * from + 512 : last >= 1024 * from;
}

void map_resize(mapping *map) {
    const bool is_bilinear = map_is(map, "RESIZE_BILINEAR");
    const karat_tensor *x = map_copied(map, 0);
    op_params *params = &map->call->params;
    params->align_corners = map_option(map, is_bilinear ? 2 : 0, 1, 0) != 0;
    params->half_pixel_centers = map_option(map, is_bilinear ? 3 : 1, 1, 0) != 0;
    for (size_t axis = 1; axis <= 2; axis++) {
        const size_t size = map->declared.shape.sizes[axis];
        params->output_size[axis - 1] = (int32_t)size;
        if (is_bilinear && karat_dtype_is_integer(x->dtype) &&
            steps_past_image(x->shape.sizes[axis], size, params)) {
            map->node.inexact = "its rounded step runs past the image, where Karat holds the edge";
        }
    }
}
