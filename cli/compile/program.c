#include "compile/program.h"
#include "compile/catalog.h"
#include "compile/passes.h"
#include "graph/host.h"

/* Offsets and sizes must fit a 32-bit target's ptrdiff_t. */
enum { MOST_BYTES = INT32_MAX };

/* The caller finds every output in the arena, so one that is state or a constant is copied there.
 */
static void copy_outputs(graph *model) {
    model->outputs =
        pool_copy(model->memory, model->outputs, model->output_count * sizeof *model->outputs);
    for (size_t i = 0; i < model->output_count; i++) {
        const graph_tensor output = model->tensors[model->outputs[i]];
        if (output.role != GRAPH_CONSTANT && output.role != GRAPH_STATE) {
            continue;
        }
        graph_call copy = {.inputs = {model->outputs[i]}, .output_count = 1};
        copy.source = model->operator_count;
        op_call_init(&copy.call, OP_RESHAPE);
        copy.call.params.shape = (op_list){1, {-1}};
        copy.call.input_count = 1;
        copy.call.output =
            (karat_tensor){.dtype = KARAT_UINT8, .shape = {1, {karat_tensor_bytes(&output.value)}}};
        copy.call.inputs[0] = copy.call.output;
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
    for (size_t k = 0; k < node->output_count; k++) {
        empty = empty && tensor_count(&node->call.outputs[k]) == 0;
    }
    return empty;
}

static bool is_in_catalog(const karat_plan_parts *plan, pool *memory) {
    return plan && plan->constants_type && catalog_find_type(plan->constants_type) &&
           catalog_find_symbol(pool_format(memory, "karat_%s", plan->kernel));
}

static bool add_layer(program *made, size_t call, karat_isa isa, problem *why) {
    pool *memory = made->model.memory;
    const graph_call *node = &made->model.calls[call];
    karat_setup setup = {sizeof setup, KARAT_AHEAD_OF_TIME, isa, .threads = 1};
    if (graph_call_has_live_weights(node)) {
        return FAIL(why, "its weights or its bias are not constant");
    }
    if (!graph_prepare(&node->call, &setup, memory, why)) {
        return false;
    }
    const layer added = {
        .name = pool_format(memory, "%02zu_%s", node->source, node->call.op->name),
        .call = call,
        .plan = karat_plan_parts_of(setup.plan),
        .inputs = node->inputs,
        .input_count = karat_plan_input_count(setup.plan),
        .outputs = node->outputs,
        .output_count = node->output_count,
    };
    if (!is_in_catalog(added.plan, memory)) {
        return FAIL(why, "the kernel %s runs only inside the library",
                    karat_plan_kernel(setup.plan));
    }
    POOL_APPEND(memory, made->layers, made->layer_count, added);
    return true;
}

bool program_make(const graph *model, karat_isa isa, pool *memory, program *made, problem *why) {
    *made = (program){.model = graph_copy(model, memory)};
    graph_optimize(&made->model);
    copy_outputs(&made->model);
    const bool *is_view = program_find_views(made);
    const char *refused = "";
    for (size_t i = 0; i < made->model.call_count; i++) {
        const graph_call *node = &made->model.calls[i];
        if (!is_view[i] && !is_empty(node) && !add_layer(made, i, isa, why)) {
            refused =
                pool_format(memory, "%s%soperator %zu, %s, cannot be compiled: %s", refused,
                            *refused ? "; " : "", node->source,
                            node->source < model->operator_count ? model->operators[node->source]
                                                                 : node->call.op->name,
                            why->text);
        }
    }
    if (*refused) {
        return FAIL(why, "%s", refused);
    }
    program_place(made);
    return (made->arena_bytes <= MOST_BYTES && made->state_bytes <= MOST_BYTES) ||
           FAIL(why, "it needs %zu bytes of RAM, more than a 32-bit core has",
                made->arena_bytes + made->state_bytes);
}
