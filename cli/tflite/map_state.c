/* Operators that keep something from one step to the next. */
#include "tflite/mapping.h"
#include <string.h>

enum { MAX_VARIABLES = 4096 };

void map_variable_handle(mapping *map) {
    tflite_reader *reader = map->reader;
    tflite_tensor *handle = tflite_tensor_at(map->subgraph, map->source->outputs, 0);
    const tflite_variable named = {tflite_text(flat_list(map->source->options, 0, 1), map->memory),
                                   tflite_text(flat_list(map->source->options, 1, 1), map->memory),
                                   0};
    size_t found = 0;
    while (found < reader->variable_count &&
           (strcmp(reader->variables[found].name, named.name) != 0 ||
            strcmp(reader->variables[found].container, named.container) != 0)) {
        found++;
    }
    if (handle == NULL || found == MAX_VARIABLES) {
        map_refuse(map, "it has no output, or is past the limit of %d variables", MAX_VARIABLES);
        return;
    }
    if (found == reader->variable_count) {
        POOL_APPEND(map->memory, reader->variables, reader->variable_count, named);
    }
    handle->variable = found + 1;
}

/* The state behind the operator's handle. The first tensor to pass through it gives its type. */
static size_t find_state(mapping *map, const karat_tensor *value) {
    graph *made = map->reader->made;
    const tflite_tensor *handle = tflite_tensor_at(map->subgraph, map->source->inputs, 0);
    if (handle == NULL || handle->variable == 0) {
        map_refuse(map, "its input 0 is no variable's handle");
        return GRAPH_NONE;
    }
    tflite_variable *variable = &map->reader->variables[handle->variable - 1];
    if (variable->placed == 0) {
        variable->placed = add_state(made, *value) + 1;
        made->tensors[variable->placed - 1].name = variable->name;
    }
    const karat_tensor *held = &made->tensors[variable->placed - 1].value;
    if (held->dtype != value->dtype || tensor_count(held) != tensor_count(value)) {
        map_refuse(map, "its variable holds %s, not %s", tensor_type_text(held, map->memory),
                   tensor_type_text(value, map->memory));
        return GRAPH_NONE;
    }
    return variable->placed - 1;
}

void map_read_variable(mapping *map) {
    const size_t state = find_state(map, &map->declared);
    karat_tensor *x = map->reader->is_initializing && state != GRAPH_NONE
                          ? map_constant(map, map->reader->made->tensors[state].value)
                          : map_tensor(map, state);
    x->quantization = map->declared.quantization;
    map->call->params.shape = list_of_sizes(&map->declared.shape);
}

/* Whether a call has seen the tensor, and so what it was before. */
static bool is_in_use(const graph *made, size_t tensor) {
    for (size_t i = 0; i < made->call_count; i++) {
        const graph_call *node = &made->calls[i];
        if (node->inputs[0] == tensor || node->outputs[0] == tensor) {
            return true;
        }
    }
    return false;
}

void map_assign_variable(mapping *map) {
    graph *made = map->reader->made;
    const bool is_first_value = map->reader->is_initializing;
    const karat_tensor value = is_first_value ? map_known(map, 1) : map_operand(map, 1);
    const size_t state = map->refusal == NULL ? find_state(map, &value) : GRAPH_NONE;
    if (state == GRAPH_NONE) {
        return;
    }
    if (is_first_value && is_in_use(made, state)) {
        map_refuse(map, "its variable is used before it is initialized");
    } else if (is_first_value) {
        made->tensors[state].value.data = value.data;
    } else {
        map->declared = (karat_tensor){value.dtype, value.shape, value.quantization, NULL};
        map_begin(map, "reshape");
        map_input(map, 1);
        map->call->params.shape = list_of_sizes(&value.shape);
        map_end_into(map, state);
    }
}
