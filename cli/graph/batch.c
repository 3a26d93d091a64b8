#include "graph/batch.h"
#include "oracle/resolved.h"

/* Each varying input spans the output's first axis, and each constant is the same along it. */
static bool broadcasts_within_steps(const op_call *call) {
    const karat_shape *output = &call->output.shape;
    for (size_t i = 0; i < call->input_count; i++) {
        const karat_shape *input = &call->inputs[i].shape;
        const bool has_first_axis = input->rank == output->rank && input->rank > 0;
        if (call->inputs[i].data == NULL ? !has_first_axis || input->sizes[0] != output->sizes[0]
                                         : has_first_axis && input->sizes[0] != 1) {
            return false;
        }
    }
    return true;
}

/* Whether an output at one index of the first axis depends on the inputs at that index alone. */
static bool keeps_steps_apart(const graph_call *node) {
    const op_call *call = &node->call;
    const op_params *params = &call->params;
    const size_t rank = call->inputs[0].shape.rank;
    if (call_has(call, IS_ELEMENTWISE)) {
        return broadcasts_within_steps(call);
    }
    if (rank == 0 || call->inputs[0].data != NULL || graph_call_has_live_weights(node)) {
        return false;
    }
    if (call_has(call, REDUCES_AXES)) {
        SCOPED pool memory = {0};
        return !resolve_parameters(call, &memory).reduced[0];
    }
    if (params->paddings.count > 0) {
        return params->paddings.values[0][0] == 0 && params->paddings.values[0][1] == 0;
    }
    if (call->op->id == OP_CONCAT) {
        return axis_from_front(params->axis, rank) != 0; /* a constant part then fails to resolve */
    }
    return call_has(call, HAS_WEIGHTS | IS_POOL) || graph_call_is_copy(node) ||
           (call_has(call, NORMALIZES_ROWS) && rank > 1);
}

static bool batch_call(graph_call *node, size_t steps) {
    op_call *call = &node->call;
    const size_t bytes = karat_tensor_bytes(&call->output);
    if (!keeps_steps_apart(node)) {
        return false;
    }
    for (size_t i = 0; i < call->input_count; i++) {
        call->inputs[i].shape.sizes[0] *= call->inputs[i].data == NULL ? steps : 1;
    }
    if (graph_call_is_copy(node)) {
        call->params.shape = (op_list){1, {-1}};
    }
    problem unused;
    return call_resolve(call, &unused) && karat_tensor_bytes(&call->output) == steps * bytes;
}

bool graph_batch(const graph *model, size_t steps, pool *memory, graph *batched) {
    *batched = graph_copy(model, memory);
    batched->steps = model->steps / steps;
    bool holds = !graph_has_state(model);
    for (size_t i = 0; i < model->tensor_count; i++) {
        karat_tensor *value = &batched->tensors[i].value;
        if (model->tensors[i].role != GRAPH_CONSTANT) {
            holds = holds && !value->quantization.scales; /* there are only those of one step */
            value->shape = (karat_shape){1, {steps * tensor_count(value)}};
        }
    }
    for (size_t i = 0; i < model->output_count; i++) {
        holds = holds && model->tensors[model->outputs[i]].role != GRAPH_CONSTANT;
    }
    for (size_t i = 0; i < model->call_count && holds; i++) {
        holds = model->calls[i].is_folded || batch_call(&batched->calls[i], steps);
    }
    return holds;
}
