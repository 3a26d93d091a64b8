/* Operators that keep something from one step to the next. */
#include "tflite/mapping.h"
#include <string.h>

enum { MAX_VARIABLES = 4096 };

typedef struct tflite_variable {
    const char *name;
    size_t state; /* GRAPH_NONE before an operator has shown its type */
} tflite_variable;

void map_variable_handle(mapping *map) {
    name_map *variables = &map->reader->variables;
    tflite_tensor *handle = tflite_tensor_at(map->subgraph, map->source->outputs, 0);
    const char *container = tflite_text(flat_list(map->source->options, 0, 1), map->memory);
    const tflite_variable added = {tflite_text(flat_list(map->source->options, 1, 1), map->memory),
                                   GRAPH_NONE};
    const char *key =
        pool_format(map->memory, "%zu %s%s", strlen(container), container, added.name);
    const tflite_variable *found = name_map_get(variables, key);
    if (handle == NULL || (found == NULL && variables->count == MAX_VARIABLES)) {
        map_refuse(map, "it has no output, or is past the limit of %d variables", MAX_VARIABLES);
        return;
    }
    handle->variable =
        found ? (tflite_variable *)found : pool_copy(map->memory, &added, sizeof added);
    name_map_put(variables, key, handle->variable, map->memory);
}

/* The state behind the operator's handle. The first tensor to pass through it gives its type. */
static size_t find_state(mapping *map, const karat_tensor *value) {
    graph *made = map->reader->made;
    const tflite_tensor *handle = tflite_tensor_at(map->subgraph, map->source->inputs, 0);
    if (handle == NULL || handle->variable == NULL) {
        map_refuse(map, "its input 0 is no variable's handle");
        return GRAPH_NONE;
    }
    tflite_variable *variable = handle->variable;
    if (variable->state == GRAPH_NONE) {
        variable->state = add_state(made, *value);
        made->tensors[variable->state].name = variable->name;
    }
    const karat_tensor *held = &made->tensors[variable->state].value;
    if (held->dtype != value->dtype || tensor_count(held) != tensor_count(value)) {
        map_refuse(map, "its variable holds %s, not %s", tensor_type_text(held, map->memory),
                   tensor_type_text(value, map->memory));
        return GRAPH_NONE;
    }
    return variable->state;
}

void map_read_variable(mapping *map) {
    const size_t state = find_state(map, &map->declared);
    karat_tensor *x = map->reader->is_initializing && state != GRAPH_NONE
                          ? map_constant(map, map->reader->made->tensors[state].value)
                          : map_tensor(map, state);
    x->quantization = map->declared.quantization;
}

void map_assign_variable(mapping *map) {
    graph *made = map->reader->made;
    const bool is_first_value = map->reader->is_initializing;
    const karat_tensor value = is_first_value ? map_known(map, 1) : map_operand(map, 1);
    const size_t state = map->refusal == NULL ? find_state(map, &value) : GRAPH_NONE;
    if (state == GRAPH_NONE) {
        return;
    }
    if (is_first_value && state < map->reader->first_initialized) {
        map_refuse(map, "its variable is used before CALL_ONCE");
    } else if (is_first_value) {
        made->tensors[state].value.data = value.data;
    } else {
        map->declared = (karat_tensor){value.dtype, value.shape, value.quantization, NULL};
        map_begin(map, OP_RESHAPE);
        map_input(map, 1);
        map_end_into(map, state);
    }
}

static bool is_state(mapping *map, size_t position) {
    const size_t tensor = map_find_operand(map, position);
    return tensor != GRAPH_NONE && map->reader->made->tensors[tensor].role == GRAPH_STATE;
}

static karat_tensor *add_memory(mapping *map, size_t position) {
    if (!is_state(map, position)) {
        map_refuse(map, "its input %zu is not a variable", position);
    }
    return map_input(map, position);
}

/* Where TFLite's LSTM has its inputs. Each group has the gates input, forget, cell and output. */
enum { LSTM_WEIGHTS = 1, LSTM_PEEPHOLES = 9, LSTM_BIASES = 12, LSTM_PROJECTION = 16 };
enum { LSTM_HIDDEN = 18, LSTM_CELL, LSTM_INPUTS = 24 };
enum { ACTIVATION_TANH = 4 };

void map_lstm(mapping *map) {
    map_input(map, 0);
    karat_tensor *hidden = add_memory(map, LSTM_HIDDEN);
    karat_tensor *cell = add_memory(map, LSTM_CELL);
    for (size_t i = LSTM_WEIGHTS; i < LSTM_INPUTS; i++) {
        if (i < LSTM_PEEPHOLES) {
            map_first_channel(map, map_input(map, i));
        } else if (i >= LSTM_BIASES && i < LSTM_PROJECTION) {
            map_stored(map, i);
        } else if (i != LSTM_HIDDEN && i != LSTM_CELL && map_has_operand(map, i)) {
            map_refuse(map, "it has peepholes, a projection or layer normalization, which TFLite "
                            "Micro lacks too");
        }
    }
    if (map_option(map, 0, 1, 0) != ACTIVATION_TANH) {
        map_refuse(map, "its cell's activation is not tanh");
    }
    map_view(map, cell, hidden->shape);
    map->call->output.quantization = hidden->quantization; /* the output is a copy of it */
    const float clip = flat_float(map->source->options, 1);
    map->call->params.cell_clip = clip > 0 ? clip : 0;
    map->call->params.time_major = map_option(map, 3, 1, 0) != 0;
}

/* Whether a feature of this step is at an end of its dtype, with or without the zero point. */
static bool saturates_state(const op_call *call, const karat_tensor *outputs) {
    const karat_tensor *state = &outputs[1];
    const int32_t zero_point = state->quantization.zero_point;
    const size_t memory = call->inputs[3].shape.sizes[1];
    for (size_t i = memory - 1; i < tensor_count(state); i += memory) {
        const int64_t value = tensor_get_integer(state, i);
        if (KARAT_MAX(value, value - zero_point) >= karat_dtype_highest(state->dtype) ||
            KARAT_MIN(value, value - zero_point) <= karat_dtype_lowest(state->dtype)) {
            return true;
        }
    }
    return false;
}

void map_svdf(mapping *map) {
    const karat_tensor *x = map_input(map, 0);
    const karat_tensor *state = add_memory(map, 4);
    map_first_channel(map, map_input(map, 1));
    map_first_channel(map, map_input(map, 2));
    if (map_has_operand(map, 3)) {
        map_stored(map, 3);
    }
    map->call->params.rank = map_option(map, 0, 4, 0);
    if (karat_dtype_is_float(x->dtype)) {
        map_activation(map, 1);
    } else if (map_option(map, 1, 1, 0) != 0) {
        map->node.quirk = "its SVDF ignores the fused activation on int8";
    }
    if (state->quantization.zero_point != 0) {
        map->node.at_edges =
            (graph_edge){saturates_state,
                         "it clamps a feature before adding the state's zero point, and wraps", 0};
    }
}
