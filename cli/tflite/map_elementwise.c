#include "oracle/resolved.h"
#include "tflite/mapping.h"
#include <math.h>

/* TFLite Micro takes wide integers as they are stored. */
static void drop_wide_quantization(karat_tensor *tensor) {
    if (karat_dtype_bits(tensor->dtype) > 16) {
        tensor->quantization = (karat_quantization){0};
    }
}

static void add_operands(mapping *map) {
    const op_def *op = map->call->op;
    const size_t count = map->source->inputs.count;
    if (op->inputs[0] != NULL && count != op->required_inputs) {
        map_refuse(map, "it has %zu inputs, and %s takes %zu", count, op->name,
                   op->required_inputs);
    }
    for (size_t i = 0; i < count; i++) {
        drop_wide_quantization(map_input(map, i));
    }
    drop_wide_quantization(&map->call->output);
}

void map_plain(mapping *map) {
    add_operands(map);
    map_note_float(map);
}

/* The input's stored value behind an element of the output, less its zero point. */
static int32_t operand_at(const karat_tensor *input, const karat_shape *output, size_t index) {
    const size_t at = broadcast_index(&input->shape, output, index);
    return (int32_t)tensor_get_integer(input, at) - input->quantization.zero_point;
}

/* TFLite Micro's int8 DIV shifts both operands to the top of a word, and the quotient back. */
static bool divides_badly(const op_call *call, const karat_tensor *output) {
    int shift = 0;
    frexpf(call->inputs[0].quantization.scale /
               (call->inputs[1].quantization.scale * output->quantization.scale),
           &shift);
    for (size_t i = 0; i < tensor_count(output); i++) {
        const int32_t a = operand_at(&call->inputs[0], &output->shape, i);
        const int32_t b = operand_at(&call->inputs[1], &output->shape, i);
        if (b == 0 || shift - ilogb(b) - __builtin_clrsb(b < 0 ? -a : a) < -31) {
            return true;
        }
    }
    return false;
}

void map_arithmetic(mapping *map) {
    map_plain(map);
    if (map_is(map, "ADD") && map->declared.dtype == KARAT_INT32 && map_option(map, 0, 1, 0) != 0) {
        map->node.quirk = "its ADD ignores the fused activation on int32";
    } else {
        map_activation(map, 0);
    }
    if (map_is(map, "DIV") && map->declared.dtype == KARAT_INT8) {
        map->node.at_edges = (graph_edge){
            divides_badly, "it divides by 0, or shifts a small quotient by more than 31 bits", 0};
    }
}

/* TFLite Micro picks among stored values, whatever quantization each tensor claims. */
static void pick_stored(mapping *map, size_t first) {
    add_operands(map);
    op_call *call = map->call;
    const karat_tensor *data = &call->inputs[first];
    karat_tensor *other = &call->inputs[first + 1];
    if (other->dtype == data->dtype && call->output.dtype == data->dtype &&
        data->quantization.scales == NULL) {
        call->output.quantization = other->quantization = data->quantization;
    }
}

static bool holds(const karat_tensor *x, bool (*is_such)(double)) {
    for (size_t i = 0; i < tensor_count(x); i++) {
        if (is_such(tensor_get(x, i))) {
            return true;
        }
    }
    return false;
}

static bool is_nan(double value) {
    return isnan(value);
}

static bool starts_with_nan(const op_call *call, const karat_tensor *output) {
    (void)output;
    return holds(&call->inputs[0], is_nan);
}

void map_extreme(mapping *map) {
    pick_stored(map, 0);
    if (karat_dtype_is_float(map->declared.dtype)) {
        map->node.at_edges =
            (graph_edge){starts_with_nan, "where a is NaN it gives b, and Karat gives NaN", 0};
    }
}

/* SELECT, unlike SELECT_V2, lays a list of conditions along the first axis. */
void map_select(mapping *map) {
    pick_stored(map, 1);
    karat_tensor *mask = &map->call->inputs[0];
    const size_t rank = map->call->inputs[1].shape.rank;
    if (map_is(map, "SELECT") && mask->shape.rank == 1 && rank > 1) {
        map_view(map, mask, (karat_shape){rank, {mask->shape.sizes[0], 1, 1, 1, 1, 1}});
    }
}

void map_relu(mapping *map) {
    const bool plain = map_is(map, "RELU");
    const bool six = map_is(map, "RELU6");
    const karat_quantization from = map_operand(map, 0).quantization;
    const karat_quantization to = map->declared.quantization;
    const bool rescales = from.scale != to.scale || from.zero_point != to.zero_point;
    if (plain && rescales) {
        /* With a slope of 0 this is RELU's own arithmetic, float32 multiplier and all. */
        map_begin(map, OP_LEAKY_RELU);
        add_operands(map);
        return;
    }
    if (rescales && !six) {
        map_plain(map);
    } else {
        map_copied(map, 0);
    }
    map->call->params.min = (op_number){.real = map_is(map, "RELU_N1_TO_1") ? -1.0F : 0.0F};
    map->call->params.max = (op_number){.real = plain ? INFINITY : six ? 6.0F : 1.0F};
    map_limit(map, six ? 6 : 0);
}

void map_leaky_relu(mapping *map) {
    map->call->params.alpha = flat_float(map->source->options, 0);
    map_plain(map);
}

static bool is_below_cutoff(double value) {
    return value < -9;
}

static bool reaches_cutoff(const op_call *call, const karat_tensor *output) {
    (void)output;
    return holds(&call->inputs[0], is_below_cutoff);
}

void map_logistic(mapping *map) {
    map_output_quantization(map, KARAT_INT8, 0x1p-8F, -128);
    map_output_quantization(map, KARAT_INT16, 0x1p-15F, 0);
    map_plain(map);
    if (map->declared.dtype == KARAT_FLOAT32) {
        /* exp(x) - sigmoid(x) < exp(2x), and exp(-18) is 1.523e-8. */
        map->node.at_edges = (graph_edge){reaches_cutoff, "below -9 it gives exp(x)", 1.6e-8};
    }
}

void map_tanh(mapping *map) {
    map_output_quantization(map, KARAT_INT8, 0x1p-7F, 0);
    map_output_quantization(map, KARAT_INT16, 0x1p-15F, 0);
    map_plain(map);
}

/* TFLite Micro first multiplies by the power of two that is next above the ratio of the scales. */
static bool overflows_shift(const op_call *call, const karat_tensor *output) {
    const karat_tensor *x = &call->inputs[0];
    int shift = 0;
    frexp((double)x->quantization.scale / output->quantization.scale, &shift);
    for (size_t i = 0; i < tensor_count(x); i++) {
        const double raised = ldexp(tensor_get(x, i) - x->quantization.zero_point, shift);
        if (raised < INT32_MIN || raised > INT32_MAX) {
            return true;
        }
    }
    return false;
}

void map_quantize(mapping *map) {
    const karat_tensor *x = map_input(map, 0);
    if (karat_tensor_is_quantized(x) && !karat_dtype_is_float(map->declared.dtype)) {
        map_note_float(map);
        /* A difference from the zero point has at most the dtype's bits, and the shift one more. */
        const double ratio = (double)x->quantization.scale / map->declared.quantization.scale;
        if (ratio >= 1 && ldexp(ratio, (int)karat_dtype_bits(x->dtype) + 1) > 0x1p31) {
            map->node.at_edges = (graph_edge){
                overflows_shift, "its left shift overflows 32 bits, where Karat saturates", 0};
        }
    }
}

void map_cast(mapping *map) {
    map->call->output.quantization = map_stored(map, 0)->quantization;
    if (tflite_tensor_at(map->subgraph, map->source->outputs, map->part)->is_uint32) {
        map_then(map, OP_FLOOR_MOD);
        map_filled(map, KARAT_INT64, (karat_shape){0}, 0x1p32);
    }
}

void map_square(mapping *map) {
    map_input(map, 0);
    map_input(map, 0);
}

void map_logical_not(mapping *map) {
    map_filled(map, map_input(map, 0)->dtype, (karat_shape){0}, 0);
}
