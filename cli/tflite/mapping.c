#include "tflite/mapping.h"
#include "graph/feed.h"
#include "graph/step.h"
#include "oracle/oracle.h"
#include "oracle/resolved.h"
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const karat_tensor empty = {.dtype = KARAT_INT32, .shape = {.rank = 1}, .data = ""};

size_t add_state(graph *made, karat_tensor like) {
    memset(tensor_allocate(&like, made->memory),
           like.dtype == KARAT_INT8 ? like.quantization.zero_point : 0, karat_tensor_bytes(&like));
    return graph_add_tensor(made, GRAPH_STATE, like);
}

size_t place_tensor(graph *made, tflite_tensor *tensor, graph_role role) {
    karat_tensor value = tensor->value;
    value.data = role == GRAPH_CONSTANT ? value.data : NULL;
    tensor->placed =
        role == GRAPH_STATE ? add_state(made, value) : graph_add_tensor(made, role, value);
    made->tensors[tensor->placed].name = tflite_text(tensor->name, made->memory);
    return tensor->placed;
}

size_t find_tensor(graph *made, tflite_tensor *tensor) {
    if (tensor == NULL || tensor->unusable != NULL) {
        return GRAPH_NONE;
    }
    if (tensor->placed == GRAPH_NONE && (tensor->is_variable || tensor->value.data != NULL)) {
        place_tensor(made, tensor, tensor->is_variable ? GRAPH_STATE : GRAPH_CONSTANT);
    }
    return tensor->placed;
}

void map_note_float(mapping *map) {
    if (karat_tensor_is_quantized(&map->call->inputs[0]) && !call_is_fixed(map->call)) {
        map->node.inexact = "it has no sound kernel for these types, and Karat computes in float32";
    }
}

void map_refuse(mapping *map, const char *format, ...) {
    char text[sizeof(problem)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (map->refusal == NULL) {
        map->refusal = pool_string(map->memory, text);
    }
}

bool map_is(const mapping *map, const char *name) {
    return strcmp(map->source->name, name) == 0;
}

bool map_has_operand(mapping *map, size_t position) {
    return tflite_tensor_at(map->subgraph, map->source->inputs, position) != NULL;
}

size_t map_find_operand(mapping *map, size_t position) {
    tflite_tensor *tensor = tflite_tensor_at(map->subgraph, map->source->inputs, position);
    const size_t found = find_tensor(map->reader->made, tensor);
    if (found == GRAPH_NONE) {
        map_refuse(map, "its input %zu %s", position,
                   tensor == NULL             ? "is missing"
                   : tensor->unusable != NULL ? tensor->unusable
                                              : "is given no value");
    }
    return found;
}

static karat_tensor value_of(const mapping *map, size_t tensor) {
    if (tensor == GRAPH_NONE) {
        return empty;
    }
    const graph_tensor *held = &map->reader->made->tensors[tensor];
    karat_tensor value = held->value;
    value.data = held->role == GRAPH_CONSTANT ? value.data : NULL;
    return value;
}

karat_tensor map_operand(mapping *map, size_t position) {
    return value_of(map, map_find_operand(map, position));
}

static bool output_is_given(const graph *model, size_t source) {
    const graph_tensor *output = graph_gap_output(model, source, 0);
    return output != NULL && output->is_given;
}

/* Its value at the one step that is fed, from running the graph so far; or NULL. */
static const void *computed_value(mapping *map, size_t tensor) {
    enum { MOST_COMPUTED = 256 };
    tflite_reader *reader = map->reader;
    graph *made = reader->made;
    problem unused;
    if (reader->fed == NULL || output_is_given(reader->fed, map->node.source) ||
        ++reader->computed_count > MOST_COMPUTED ||
        !graph_feed_like(made, reader->fed, reader->seed, &unused)) {
        return NULL;
    }
    SCOPED pool scratch = {0};
    const void **values = graph_start(made, &scratch);
    if (made->tensors[tensor].fed == NULL &&
        !graph_step(made, values, graph_oracle, NULL, &scratch, &unused)) {
        return NULL;
    }
    return pool_copy(map->memory, values[tensor], karat_tensor_bytes(&made->tensors[tensor].value));
}

karat_tensor map_known(mapping *map, size_t position) {
    const size_t tensor = map_find_operand(map, position);
    karat_tensor value = value_of(map, tensor);
    if (value.data == NULL && tensor != GRAPH_NONE && !map->reader->is_initializing) {
        value.data = computed_value(map, tensor);
    }
    if (value.data == NULL) {
        map_refuse(map, "its input %zu is computed as the model runs, and must be a constant",
                   position);
        return empty;
    }
    return value;
}

int32_t map_option(const mapping *map, size_t field, size_t bytes, int32_t fallback) {
    return (int32_t)flat_integer(map->source->options, field, bytes, fallback);
}

size_t map_integers(mapping *map, size_t position, int32_t *values, size_t most) {
    const karat_tensor tensor = map_known(map, position);
    const size_t count = tensor_count(&tensor);
    if (!karat_dtype_is_integer(tensor.dtype) || count > most) {
        map_refuse(map, "its input %zu is not a list of at most %zu integers", position, most);
        return 0;
    }
    for (size_t i = 0; i < count; i++) {
        values[i] = (int32_t)KARAT_CLAMP(tensor_get_integer(&tensor, i), -INT32_MAX, INT32_MAX);
    }
    return count;
}

size_t map_axis(mapping *map, int64_t axis, size_t rank) {
    const size_t from_front = (size_t)axis + (axis < 0 ? rank : 0);
    if (from_front >= rank) {
        map_refuse(map, "its axis is out of range");
        return 0;
    }
    return from_front;
}

void map_begin(mapping *map, op_id op) {
    map->node = (graph_call){.source = map->node.source};
    map->call = &map->node.call;
    op_call_init(map->call, op);
    map->call->output = map->declared;
    if (op_param_named(map->call->op, "arithmetic") != NULL) {
        map->call->params.arithmetic = KARAT_ARITHMETIC_INTEGER;
    }
    if (op == OP_RESHAPE) {
        op_list *shape = &map->call->params.shape;
        shape->count = (int32_t)map->declared.shape.rank;
        for (int32_t axis = 0; axis < shape->count; axis++) {
            shape->values[axis] = (int32_t)map->declared.shape.sizes[axis];
        }
    }
}

karat_tensor *map_tensor(mapping *map, size_t tensor) {
    op_call *call = map->call;
    if (call->input_count == OP_MAX_INPUTS) {
        map_refuse(map, "it has more than %d inputs", OP_MAX_INPUTS);
        call->input_count--;
    }
    map->node.inputs[call->input_count] = tensor;
    call->inputs[call->input_count] = value_of(map, tensor);
    return &call->inputs[call->input_count++];
}

/* Only a layer's weights stay packed. */
karat_tensor *map_input(mapping *map, size_t position) {
    const karat_tensor value = map_operand(map, position);
    if (value.dtype != KARAT_INT4 || value.data == NULL ||
        (call_has(map->call, HAS_WEIGHTS) && map->call->input_count == 1)) {
        return map_tensor(map, map_find_operand(map, position));
    }
    karat_tensor wide = {KARAT_INT8, value.shape, value.quantization, NULL};
    tensor_allocate(&wide, map->memory);
    for (size_t i = 0; i < tensor_count(&wide); i++) {
        tensor_set_integer(&wide, i, tensor_get_integer(&value, i));
    }
    return map_constant(map, wide);
}

karat_tensor *map_constant(mapping *map, karat_tensor value) {
    return map_tensor(map, graph_add_tensor(map->reader->made, GRAPH_CONSTANT, value));
}

karat_tensor *map_copied(mapping *map, size_t position) {
    karat_tensor *x = map_input(map, position);
    if (x->dtype == map->call->output.dtype) {
        map->call->output = (karat_tensor){x->dtype, x->shape, x->quantization, NULL};
    }
    return x;
}

karat_tensor *map_stored(mapping *map, size_t position) {
    karat_tensor *x = map_input(map, position);
    x->quantization = (karat_quantization){0};
    return x;
}

karat_tensor *map_filled(mapping *map, karat_dtype dtype, karat_shape shape, double value) {
    problem unused;
    if (!shape_within_limit(&shape, &unused)) {
        map_refuse(map, "it needs a constant that is past the limit");
    }
    karat_tensor filled = {.dtype = dtype, .shape = map->refusal == NULL ? shape : empty.shape};
    tensor_allocate(&filled, map->memory);
    for (size_t i = 0; i < tensor_count(&filled) && value != 0; i++) {
        tensor_set(&filled, i, value);
    }
    return map_constant(map, filled);
}

void map_view(mapping *map, karat_tensor *input, karat_shape shape) {
    size_t count = 0;
    if (karat_shape_count(&shape, &count) != KARAT_OK || count != tensor_count(input) ||
        input->quantization.scales != NULL) {
        map_refuse(map, "its input does not have a shape that Karat's %s can take",
                   map->call->op->name);
    } else {
        input->shape = shape;
    }
}

static bool gives_infinity(const op_call *call, const karat_tensor *output) {
    (void)call;
    for (size_t i = 0; i < tensor_count(output); i++) {
        if (isinf(tensor_get(output, i))) {
            return true;
        }
    }
    return false;
}

void map_activation(mapping *map, size_t field) {
    static const karat_activation fused[] = {KARAT_ACTIVATION_NONE, KARAT_ACTIVATION_RELU,
                                             KARAT_ACTIVATION_RELU_N1_TO_1, KARAT_ACTIVATION_RELU6};
    const size_t code = (size_t)map_option(map, field, 1, 0);
    if (code >= COUNT_OF(fused) || (code != 0 && !call_has(map->call, HAS_ACTIVATION))) {
        map_refuse(map, "%s does not have its fused activation", map->call->op->name);
        return;
    }
    map->call->params.activation = fused[code];
    map_limit(map, (const float[]){0, 0, 1, 6}[code]);
    if (map->declared.dtype == KARAT_FLOAT32) {
        map->node.at_edges =
            (graph_edge){gives_infinity, "it gives the largest finite float for an infinity", 0};
    }
}

/* An op that lacks the rule stays as it is. */
static void apply_rule(op_call *call, karat_requantize rule) {
    op_call ruled = *call;
    problem unused;
    ruled.params.requantize = rule;
    if (call_is_fixed(call) && call_resolve(&ruled, &unused)) {
        *call = ruled;
    }
}

/* Later operators may need the result as a param or as weights. */
static void fold(mapping *map, graph_tensor *output) {
    const size_t bytes = karat_tensor_bytes(&map->call->output);
    bool constant = bytes <= map->reader->fold_budget;
    for (size_t i = 0; i < map->call->input_count; i++) {
        constant = constant && map->call->inputs[i].data != NULL;
    }
    karat_tensor result;
    problem why;
    if (constant && !oracle_run(map->call, map->memory, &result, &why)) {
        map_refuse(map, "%s", why.text);
    } else if (constant) {
        map->reader->fold_budget -= bytes;
        map->node.is_folded = true;
        output->role = GRAPH_CONSTANT;
        output->value.data = result.data;
    }
}

static bool resolve(mapping *map) {
    op_call *call = map->call;
    problem why;
    problem unused;
    if (!karat_dtype_is_integer(call->inputs[0].dtype)) {
        call->params.arithmetic = KARAT_ARITHMETIC_REAL;
    }
    if (call_resolve(call, &why)) {
        return true;
    }
    if (call->params.arithmetic != KARAT_ARITHMETIC_REAL) {
        /* TFLite Micro has its own arithmetic for some dtypes and scales only. */
        call->params.arithmetic = KARAT_ARITHMETIC_REAL;
        if (call_resolve(call, &unused)) {
            map_note_float(map);
            return true;
        }
        call->params.arithmetic = KARAT_ARITHMETIC_INTEGER;
    }
    if (!map_saturating(map)) {
        map_refuse(map, "%s", why.text);
    }
    return map->refusal == NULL;
}

size_t map_end_into(mapping *map, size_t output) {
    graph *made = map->reader->made;
    if (map->refusal != NULL || !resolve(map)) {
        return GRAPH_NONE;
    }
    apply_rule(map->call, map->reader->rule);
    if (output == GRAPH_NONE) {
        output = graph_add_tensor(made, GRAPH_ACTIVATION, map->call->output);
        fold(map, &made->tensors[output]);
    }
    for (size_t i = 0; i < call_output_count(map->call); i++) {
        map->node.outputs[i] = i == 0 ? output : map->node.inputs[i];
    }
    POOL_APPEND(made->memory, made->calls, made->call_count, map->node);
    return output;
}

size_t map_end(mapping *map) {
    map->node.is_inner = true;
    return map_end_into(map, GRAPH_NONE);
}

karat_tensor *map_then(mapping *map, op_id op) {
    const size_t before = map_end(map);
    map_begin(map, op);
    karat_tensor *x = map_tensor(map, before);
    map->call->output = (karat_tensor){x->dtype, x->shape, x->quantization, NULL};
    return x;
}
