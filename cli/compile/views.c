/* A call that only picks a run of its input's elements needs no kernel: its output lies there. */
#include "compile/program.h"
#include "graph/step.h"

/* Runs the call on the elements' numbers, so that no op needs a rule of its own. */
static bool picks_one_run(const op_call *call, size_t *start) {
    const size_t element_bytes = karat_dtype_bits(call->output.dtype) / 8;
    const size_t count = tensor_count(&call->output);
    if (!call_has(call, MOVES_DATA) || call->input_count != 1 || element_bytes == 0 || count == 0 ||
        count > tensor_count(&call->inputs[0])) {
        return false;
    }
    SCOPED pool memory = {0};
    op_call numbered = *call;
    numbered.params.value = (op_number){.is_integer = true};
    numbered.inputs[0] = (karat_tensor){.dtype = KARAT_INT32, .shape = call->inputs[0].shape};
    numbered.output = (karat_tensor){.dtype = KARAT_INT32, .shape = call->output.shape};
    int32_t *numbers = tensor_allocate(&numbered.inputs[0], &memory);
    for (size_t i = 0; i < tensor_count(&call->inputs[0]); i++) {
        numbers[i] = (int32_t)i + 1;
    }
    karat_tensor picked;
    problem why;
    bool is_run = graph_library(NULL, 0, &numbered, &memory, &picked, &why);
    const int64_t first = is_run ? tensor_get_integer(&picked, 0) : 0;
    for (size_t i = 0; i < count && is_run; i++) {
        is_run = first > 0 && tensor_get_integer(&picked, i) == first + (int64_t)i;
    }
    *start = (size_t)(first - 1) * element_bytes;
    return is_run;
}

/* Whether all readers of a call's output have run before the state that it copies changes. */
static bool is_read_in_time(const graph *model, size_t call, size_t state) {
    const size_t copy = model->calls[call].outputs[0];
    bool changed = false;
    for (size_t i = call + 1; i < model->call_count; i++) {
        const graph_call *node = &model->calls[i];
        changed = changed || count_among(state, node->outputs, call_output_count(&node->call)) > 0;
        if (changed && count_among(copy, node->inputs, node->call.input_count) > 0) {
            return false;
        }
    }
    return true;
}

static bool can_be_view(const program *made, size_t call, size_t *start) {
    const graph *model = &made->model;
    const graph_call *node = &model->calls[call];
    const size_t output = node->outputs[0];
    if (model->tensors[output].role != GRAPH_ACTIVATION ||
        !(graph_call_is_copy(node) || picks_one_run(&node->call, start))) {
        return false;
    }
    const place *from = &made->places[node->inputs[0]];
    return from->where == REGION_ARENA ||
           (from->where == REGION_STATE && !graph_is_output(model, output) &&
            is_read_in_time(model, call, from->owner));
}

bool *program_find_views(program *made) {
    const graph *model = &made->model;
    made->places = pool_alloc(model->memory, model->tensor_count, sizeof *made->places);
    for (size_t i = 0; i < model->tensor_count; i++) {
        const graph_role role = model->tensors[i].role;
        made->places[i].owner = i;
        made->places[i].where = role == GRAPH_CONSTANT ? REGION_FLASH
                                : role == GRAPH_STATE  ? REGION_STATE
                                                       : REGION_ARENA;
    }
    bool *is_view = pool_alloc(model->memory, model->call_count, sizeof *is_view);
    for (size_t i = 0; i < model->call_count; i++) {
        const graph_call *node = &model->calls[i];
        size_t start = 0;
        is_view[i] = can_be_view(made, i, &start);
        if (is_view[i]) {
            made->places[node->outputs[0]] = made->places[node->inputs[0]];
            made->places[node->outputs[0]].start += start;
        }
    }
    return is_view;
}
