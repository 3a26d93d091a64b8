#include "compile/program.h"
#include "compile/passes.h"

/* Offsets and sizes must fit a 32-bit target's ptrdiff_t. */
enum { MOST_BYTES = INT32_MAX };

/* The caller finds every output in the arena, so state and constants are copied there. */
static void copy_outputs(graph *model) {
    model->outputs =
        pool_copy(model->memory, model->outputs, model->output_count * sizeof *model->outputs);
    for (size_t i = 0; i < model->output_count; i++) {
        const graph_tensor output = model->tensors[model->outputs[i]];
        if (output.role != GRAPH_CONSTANT && output.role != GRAPH_STATE) {
            continue;
        }
        const karat_tensor bytes = {KARAT_UINT8, .shape = {1, {karat_tensor_bytes(&output.value)}}};
        graph_call copy = {op_call_of(OP_RESHAPE, &bytes, 1, bytes), .inputs = {model->outputs[i]},
                           .source = model->operator_count};
        copy.call.params.shape = (op_list){1, {-1}};
        copy.call.inputs[0].data = output.role == GRAPH_CONSTANT ? output.value.data : NULL;
        copy.outputs[0] = graph_add_tensor(model, GRAPH_ACTIVATION, output.value);
        model->tensors[copy.outputs[0]].name = output.name;
        model->tensors[copy.outputs[0]].value.data = NULL;
        model->outputs[i] = copy.outputs[0];
        POOL_APPEND(model->memory, model->calls, model->call_count, copy);
    }
}

static bool is_empty(const graph_call *node) {
    bool empty = true;
    for (size_t k = 0; k < call_output_count(&node->call); k++) {
        empty = empty && tensor_count(&node->call.outputs[k]) == 0;
    }
    return empty;
}

static bool plan_layers(program *made, karat_isa isa, problem *why) {
    const graph *model = &made->model;
    const bool *is_view = program_find_views(made);
    string_list refused = {0};
    made->layers = pool_alloc(model->memory, model->call_count, sizeof *made->layers);
    for (size_t i = 0; i < model->call_count; i++) {
        const graph_call *node = &model->calls[i];
        if (is_view[i] || is_empty(node)) {
            continue;
        }
        layer *step = &made->layers[made->layer_count++];
        if (layer_plan(node, isa, model->memory, step, why)) {
            layer_by_rows(step, model->memory);
        } else {
            list_add(&refused, model->memory, "%s, cannot be compiled: %s",
                     graph_call_label(model, node, model->memory), why->text);
        }
    }
    return refused.count == 0 || FAIL(why, "%s", list_join(&refused, "; ", model->memory));
}

/* Places the plain layers, but for `fused[i]`, if it has parts, in place of i and i + 1. */
static size_t place_with(program *made, const layer *plain, size_t count, const layer *fused) {
    made->layer_count = 0;
    for (size_t i = 0; i < count; i += fused[i].parts ? 2 : 1) {
        made->layers[made->layer_count++] = fused[i].parts ? fused[i] : plain[i];
    }
    program_place(made);
    return made->arena_bytes;
}

/* Bands cost a few cycles, so a pair stays fused only if that saves a sixteenth of the arena. */
static void fuse_and_place(program *made) {
    pool *memory = made->model.memory;
    const size_t count = made->layer_count;
    const layer *plain = pool_copy(memory, made->layers, count * sizeof *plain);
    layer *fused = pool_alloc(memory, count, sizeof *fused);
    const size_t unfused_bytes = place_with(made, plain, count, fused);
    bool any = false;
    for (size_t i = 0; i + 1 < count; i++) {
        any = layer_fuse(&made->model, &plain[i], &plain[i + 1], &fused[i]) || any;
    }
    if (!any) {
        return;
    }
    const size_t least = place_with(made, plain, count, fused);
    const size_t enough = least + least / 16;
    for (size_t i = 0; i < count; i++) {
        kernel_call *parts = fused[i].parts;
        fused[i].parts = NULL;
        if (parts && unfused_bytes > enough && place_with(made, plain, count, fused) > enough) {
            fused[i].parts = parts;
        }
    }
    place_with(made, plain, count, fused);
}

bool program_make(const graph *model, karat_isa isa, pool *memory, program *made, problem *why) {
    *made = (program){.model = graph_copy(model, memory)};
    graph_optimize(&made->model);
    copy_outputs(&made->model);
    if (!plan_layers(made, isa, why)) {
        return false;
    }
    fuse_and_place(made);
    return (made->arena_bytes <= MOST_BYTES && made->state_bytes <= MOST_BYTES) ||
           FAIL(why, "it needs %zu bytes of RAM, more than a 32-bit core has",
                made->arena_bytes + made->state_bytes);
}
