#include "compile/layer.h"
#include "compile/catalog.h"
#include "graph/host.h"

static bool is_in_catalog(const karat_plan_parts *plan, pool *memory) {
    return plan && plan->constants_type && catalog_find_type(plan->constants_type) &&
           catalog_find_symbol(pool_format(memory, "karat_%s", plan->kernel));
}

bool kernel_call_plan(const op_call *call, karat_isa isa, pool *memory, kernel_call *part,
                      problem *why) {
    karat_setup setup = {sizeof setup, KARAT_AHEAD_OF_TIME, isa, .threads = 1};
    if (!graph_prepare(call, &setup, memory, why)) {
        return false;
    }
    *part = (kernel_call){call, karat_plan_parts_of(setup.plan),
                          .input_count = karat_plan_input_count(setup.plan)};
    part->inputs = pool_alloc(memory, part->input_count, sizeof *part->inputs);
    return is_in_catalog(part->plan, memory) ||
           FAIL(why, "the kernel %s runs only inside the library", karat_plan_kernel(setup.plan));
}

bool layer_plan(const graph *model, size_t call, karat_isa isa, layer *made, problem *why) {
    const graph_call *node = &model->calls[call];
    kernel_call *part = pool_alloc(model->memory, 1, sizeof *part);
    if (graph_call_has_live_weights(node)) {
        return FAIL(why, "its weights or its bias are not constant");
    }
    if (!kernel_call_plan(&node->call, isa, model->memory, part, why)) {
        return false;
    }
    for (size_t k = 0; k < part->input_count; k++) {
        part->inputs[k].tensor = node->inputs[k];
    }
    for (size_t k = 0; k < node->output_count; k++) {
        part->outputs[k].tensor = node->outputs[k];
    }
    *made = (layer){
        .name = pool_format(model->memory, "%02zu_%s", node->source, node->call.op->name),
        .kernel = part->plan->kernel,
        .call = call,
        .parts = part,
        .part_count = 1,
        .inputs = node->inputs,
        .input_count = part->input_count,
        .outputs = node->outputs,
        .output_count = node->output_count,
        .scratch_bytes = part->plan->scratch_bytes,
        .in_place = part->plan->in_place,
        .lead = part->plan->lead,
    };
    return true;
}
