#include "compile/layer.h"
#include "compile/catalog.h"
#include "graph/step.h"
#include "oracle/resolved.h"

layer layer_begin(const graph_call *node, karat_isa isa, pool *memory) {
    const char *name = pool_format(memory, "%02zu_%s", node->source, node->call.op->name);
    return (layer){name, .node = node, .isa = isa, .inputs = node->inputs, .input_count = 1};
}

kernel_call *layer_add_part(layer *made, const op_call *call, pool *memory, problem *why) {
    karat_setup setup = {sizeof setup, KARAT_AHEAD_OF_TIME, made->isa, .threads = 1};
    call = pool_copy(memory, call, sizeof *call);
    if (!graph_prepare(call, &setup, memory, why)) {
        return NULL;
    }
    const karat_plan_parts *plan = karat_plan_parts_of(setup.plan);
    if (!plan || !plan->constants_type || !catalog_find(plan->constants_type) ||
        !catalog_find(pool_format(memory, "karat_%s", plan->kernel))) {
        problem_set(why, "the kernel %s runs only inside the library",
                    karat_plan_kernel(setup.plan));
        return NULL;
    }
    const kernel_call part = {call, plan, .input_count = karat_plan_input_count(setup.plan)};
    POOL_APPEND(memory, made->parts, made->part_count, part);
    made->kernel = made->parts[0].plan->kernel;
    made->scratch_bytes = KARAT_MAX(made->scratch_bytes, plan->scratch_bytes);
    return &made->parts[made->part_count - 1];
}

kernel_call *layer_add_rows(layer *made, op_call *conv, size_t x, int64_t top, int64_t bottom,
                            pool *memory) {
    size_t *height = &conv->inputs[0].shape.sizes[1];
    const int64_t first = KARAT_MAX(top, 0);
    const int64_t end = KARAT_MIN(bottom, (int64_t)*height);
    if (end <= first) {
        return NULL;
    }
    const size_t row_bytes = karat_tensor_bytes(&conv->inputs[0]) / *height;
    conv->params.padding.cells[0] = (int32_t)(first - top);
    conv->params.padding.cells[1] = (int32_t)(bottom - end);
    *height = (size_t)(end - first);
    problem why;
    kernel_call *part = call_resolve(conv, &why) ? layer_add_part(made, conv, memory, &why) : NULL;
    if (part) {
        part->inputs[0] = (operand){x, (size_t)first * row_bytes};
    }
    return part;
}

bool layer_plan(const graph_call *node, karat_isa isa, pool *memory, layer *made, problem *why) {
    if (graph_call_has_live_weights(node)) {
        return FAIL(why, "its weights or its bias are not constant");
    }
    *made = layer_begin(node, isa, memory);
    kernel_call *part = layer_add_part(made, &node->call, memory, why);
    if (!part) {
        return false;
    }
    for (size_t k = 0; k < part->input_count; k++) {
        part->inputs[k].tensor = node->inputs[k];
    }
    for (size_t k = 0; k < call_output_count(&node->call); k++) {
        part->outputs[k].tensor = node->outputs[k];
    }
    made->input_count = part->input_count;
    made->in_place = part->plan->in_place;
    made->lead = part->plan->lead;
    return true;
}
