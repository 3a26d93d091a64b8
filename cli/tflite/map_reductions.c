/* Operators that work along axes. Numbers are the options' fields. */
#include "oracle/resolved.h"
#include "tflite/mapping.h"

void map_softmax(mapping *map) {
    map->call->params.beta = flat_float(map->source->options, 0);
    if (map_operand(map, 0).dtype == KARAT_INT16) {
        map_output_quantization(map, KARAT_INT16, 0x1p-15F, 0);
    } else {
        map_output_quantization(map, KARAT_INT16, 0x1p-16F, INT16_MIN);
    }
    map_plain(map);
}

void map_log_softmax(mapping *map) {
    map_output_quantization(map, KARAT_INT8, 0x1p-4F, 127);
    map_plain(map);
}

void map_l2_normalize(mapping *map) {
    map_output_quantization(map, KARAT_INT8, 0x1p-7F, 0);
    map_plain(map);
    if (map_option(map, 0, 1, 0) != 0) {
        map_refuse(map, "it has a fused activation");
    }
}

/* TFLite allows an axis to be named twice. */
static void read_axes(mapping *map, size_t rank) {
    int32_t given[4 * KARAT_MAX_RANK];
    const size_t count = map_integers(map, 1, given, COUNT_OF(given));
    bool is_reduced[KARAT_MAX_RANK] = {0};
    for (size_t i = 0; i < count; i++) {
        is_reduced[map_axis(map, given[i], rank)] = true;
    }
    op_list *axes = &map->call->params.axes;
    axes->count = 0;
    for (int32_t axis = 0; axis < KARAT_MAX_RANK; axis++) {
        if (is_reduced[axis]) {
            axes->values[axes->count++] = axis;
        }
    }
    map->call->params.keep_dims = map_option(map, 0, 1, 0) != 0;
}

void map_reduce(mapping *map) {
    const karat_tensor *x = map_input(map, 0);
    read_axes(map, x->shape.rank);
    if (!karat_dtype_is_float(x->dtype) && !call_is_fixed(map->call)) {
        map->node.inexact = "it has no sound kernel for these types, and Karat adds in float32";
    }
}

void map_reduce_extreme(mapping *map) {
    read_axes(map, map_copied(map, 0)->shape.rank);
}

static void along_axis(mapping *map) {
    const size_t rank = map_input(map, 0)->shape.rank;
    int32_t axis = 0;
    map_integers(map, 1, &axis, 1);
    map->call->params.axis = (int32_t)map_axis(map, axis, rank);
}

void map_arg(mapping *map) {
    along_axis(map);
    map->call->output.quantization = (karat_quantization){0};
}

void map_cumsum(mapping *map) {
    along_axis(map);
    map->call->params.exclusive = map_option(map, 0, 1, 0) != 0;
    map->call->params.reverse = map_option(map, 1, 1, 0) != 0;
    map_note_float(map);
}
