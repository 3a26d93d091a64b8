#include "tflite/mapping.h"
#include <math.h>
#include <string.h>

static const char fixed_point_differs[] =
    "Karat computes this in float32, and TFLite Micro in fixed point or from a table";

static void add_operands(mapping *map) {
    const size_t count = map->call->op->required_inputs;
    if (map->source->inputs.count != count) {
        map_refuse(map, "it has %zu inputs, and %s takes %zu", map->source->inputs.count,
                   map->call->op->name, count);
    }
    for (size_t i = 0; i < count; i++) {
        map_input(map, map_operand(map, i));
    }
}

/* Dequantizing is the one real op on quantized tensors that TFLite Micro does as Karat does. */
void map_plain(mapping *map) {
    add_operands(map);
    const op_call *call = map->call;
    const bool dequantizes = call->op->id == OP_CONVERT && karat_dtype_is_float(call->output.dtype);
    if (karat_tensor_is_quantized(&call->inputs[0]) && !call_is_fixed(call) && !dequantizes) {
        map->inexact = fixed_point_differs;
    } else if (call->op->id == OP_ADD && call_is_fixed(call) &&
               strcmp(map->source->name, "ADD_N") == 0) {
        map->inexact = "TFLite Micro's ADD_N scales its inputs otherwise than its ADD";
    }
}

void map_arithmetic(mapping *map) {
    map_plain(map);
    map_activation(map, 0);
    const karat_tensor *a = &map->call->inputs[0];
    if (map->call->op->id == OP_DIV && !karat_dtype_is_float(a->dtype) &&
        !karat_tensor_is_quantized(a)) {
        map_refuse(map, "it divides integers, which Karat does not");
    }
}

/* TFLite Micro picks among stored values. */
void map_stored(mapping *map) {
    add_operands(map);
    op_call *call = map->call;
    const karat_tensor *data = &call->inputs[call->op->data_input];
    karat_tensor *last = &call->inputs[call->input_count - 1];
    if (last->dtype == data->dtype && data->quantization.scales == NULL) {
        last->quantization = data->quantization;
    }
    map_copy_quantization(map);
}

/* SELECT, unlike SELECT_V2, lays a list of conditions along the first axis. */
void map_select(mapping *map) {
    map_stored(map);
    karat_tensor *mask = &map->call->inputs[0];
    const size_t rank = map->call->inputs[1].shape.rank;
    if (strcmp(map->source->name, "SELECT") == 0 && mask->shape.rank == 1 && rank > 1) {
        map_view(map, mask, (karat_shape){rank, {mask->shape.sizes[0], 1, 1, 1, 1, 1}});
    }
}

void map_relu(mapping *map) {
    const char *name = map->source->name;
    const bool plain = strcmp(name, "RELU") == 0;
    const bool six = strcmp(name, "RELU6") == 0;
    op_call *call = map->call;
    const karat_quantization from = map_operand(map, 0).quantization;
    const karat_quantization to = call->output.quantization;
    const bool rescales = from.scale != to.scale || from.zero_point != to.zero_point;
    if (plain && rescales) {
        /* With a slope of 0 this is RELU's own arithmetic, float32 multiplier and all. */
        call->op = op_of(OP_LEAKY_RELU);
        add_operands(map);
        return;
    }
    add_operands(map);
    call->params.min = (op_number){.real = strcmp(name, "RELU_N1_TO_1") == 0 ? -1.0F : 0.0F};
    call->params.max = (op_number){.real = plain ? INFINITY : six ? 6.0F : 1.0F};
    if (six) {
        map_copy_quantization(map);
    } else if (rescales) {
        map->inexact = fixed_point_differs;
    }
}

void map_leaky_relu(mapping *map) {
    map->call->params.alpha = flat_float(map->source->options, 0);
    map_plain(map);
}

void map_prelu(mapping *map) {
    map_input(map, map_operand(map, 0));
    const karat_tensor alpha = map_operand(map, 1);
    bool shared = tensor_count(&alpha) > 0 && alpha.quantization.scales == NULL;
    for (size_t i = 1; shared && i < tensor_count(&alpha); i++) {
        shared = tensor_get(&alpha, i) == tensor_get(&alpha, 0);
    }
    if (!shared) {
        map_refuse(map, "its slopes differ, and leaky_relu has only one");
        return;
    }
    map->call->params.alpha =
        (float)(tensor_get(&alpha, 0) - alpha.quantization.zero_point) * tensor_scale_at(&alpha, 0);
    if (karat_tensor_is_quantized(&alpha)) {
        map->inexact = "TFLite Micro's PRELU multiplies by the stored slope before it scales";
    }
}

/* C's cast truncates and wraps, where convert rounds and saturates: only some data agree. */
void map_cast(mapping *map) {
    add_operands(map);
    karat_tensor *x = &map->call->inputs[0];
    karat_tensor *y = &map->call->output;
    x->quantization = y->quantization = (karat_quantization){0};
    for (size_t i = 0; karat_dtype_is_integer(y->dtype) && i < tensor_count(x); i++) {
        const double value = tensor_get(x, i);
        if (trunc(value) != round(value) || value < (double)karat_dtype_lowest(y->dtype) ||
            value > (double)karat_dtype_highest(y->dtype)) {
            map_refuse(map, "it truncates or wraps this input, where convert rounds and saturates");
            return;
        }
    }
}

void map_square(mapping *map) {
    map_input(map, *map_input(map, map_operand(map, 0)));
}

void map_rsqrt(mapping *map) {
    const karat_tensor *x = map_input(map, map_operand(map, 0));
    map_input(map, map_scalar(map, &(karat_tensor){.dtype = KARAT_FLOAT32}, -0.5));
    map->inexact = karat_tensor_is_quantized(x) ? fixed_point_differs
                                                : "pow rounds once, and 1 / sqrt(x) twice";
}

void map_logical_not(mapping *map) {
    map_input(map, map_scalar(map, map_input(map, map_operand(map, 0)), 0));
}
