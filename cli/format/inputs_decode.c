#include "format/spec_decode.h"
#include "format/tensor_file.h"
#include <string.h>

/* For each input that the op can have, where its tensor comes from. */
typedef struct input_sources {
    const char *names[OP_MAX_INPUTS + 1];
    const node *in_spec[OP_MAX_INPUTS];
    const node *in_argument[OP_MAX_INPUTS];
} input_sources;

/* The NAME=TENSOR arguments as a mapping, so that they are checked as a spec's keys are. */
static bool map_arguments(const string_list *arguments, pool *memory, node *map, problem *why) {
    for (size_t i = 0; i < arguments->count; i++) {
        const char *argument = arguments->items[i];
        const char *equals = strchr(argument, '=');
        if (!equals) {
            return FAIL(why, "expected NAME=TENSOR, found \"%.80s\"", argument);
        }
        node *pair = pool_alloc(memory, 2, sizeof *pair);
        const size_t length = (size_t)(equals - argument);
        const char *name = pool_copy(memory, argument, length);
        pair[0] = (node){NODE_STRING, map->origin, .text = name, .length = length};
        pair[1] = (node){NODE_STRING, map->origin, .label = name, .text = equals + 1};
        if (!map_add(map, &pair[0], &pair[1], memory, why)) {
            return false;
        }
    }
    return true;
}

static bool count_inputs(const input_sources *sources, op_call *call, pool *memory, problem *why) {
    call->input_count = call->op->required_inputs;
    for (size_t i = call->input_count; sources->names[i]; i++) {
        call->input_count =
            sources->in_spec[i] || sources->in_argument[i] ? i + 1 : call->input_count;
    }
    for (size_t i = 0; i < call->input_count; i++) {
        if (!sources->in_spec[i] && !sources->in_argument[i]) {
            return FAIL(why, "%s needs the input \"%s\"", call->op->name,
                        call_input_name(call, i, memory));
        }
    }
    return true;
}

bool inputs_decode(const node *root, const node *inputs, const string_list *overrides, pool *memory,
                   op_call *call, problem *why) {
    const op_def *op = call->op;
    input_sources sources = {0};
    for (size_t i = 0; op->inputs[0] ? op->inputs[i] != NULL : i < OP_MAX_INPUTS; i++) {
        sources.names[i] = call_input_name(call, i, memory);
    }
    if (inputs && inputs->count > OP_MAX_INPUTS) {
        return FAIL_IN(inputs, why, "past the limit of %d inputs", OP_MAX_INPUTS);
    }
    node arguments = {.kind = NODE_MAP, .origin = &command_line};
    if ((inputs && !map_unpack(inputs, "input", sources.names, sources.in_spec, why)) ||
        !map_arguments(overrides, memory, &arguments, why) ||
        !map_unpack(&arguments, "input", sources.names, sources.in_argument, why)) {
        return false;
    }
    if (!count_inputs(&sources, call, memory, why)) {
        return LOCATE(inputs ? inputs : root, why);
    }
    for (size_t i = 0; i < call->input_count; i++) {
        const node *argument = sources.in_argument[i];
        if (!argument &&
            !tensor_decode_or_read(sources.in_spec[i], memory, &call->inputs[i], why)) {
            return false;
        }
        if (argument &&
            !tensor_read_argument(argument->text, NULL, memory, &call->inputs[i], why)) {
            return LOCATE(argument, why);
        }
    }
    return true;
}
