#include "compile/passes.h"
#include "graph/host.h"

graph graph_copy(const graph *model, pool *memory) {
    graph copy = *model;
    copy.memory = memory;
    copy.tensors = NULL;
    copy.calls = NULL;
    copy.tensor_count = 0;
    copy.call_count = 0;
    for (size_t i = 0; i < model->tensor_count; i++) {
        POOL_APPEND(memory, copy.tensors, copy.tensor_count, model->tensors[i]);
    }
    for (size_t i = 0; i < model->call_count; i++) {
        POOL_APPEND(memory, copy.calls, copy.call_count, model->calls[i]);
    }
    return copy;
}

static void freeze_unwritten_state(graph *model) {
    bool *written = pool_alloc(model->memory, model->tensor_count, sizeof *written);
    for (size_t i = 0; i < model->call_count; i++) {
        for (size_t k = 0; k < model->calls[i].output_count; k++) {
            written[model->calls[i].outputs[k]] = true;
        }
    }
    for (size_t i = 0; i < model->tensor_count; i++) {
        if (model->tensors[i].role == GRAPH_STATE && !written[i]) {
            model->tensors[i].role = GRAPH_CONSTANT;
        }
    }
}

/* A call that the library refuses stays, so that it fails where the model is run. */
static bool fold(graph *model, graph_call *node) {
    bool constant = true;
    for (size_t k = 0; k < node->call.input_count; k++) {
        const graph_tensor *input = &model->tensors[node->inputs[k]];
        if (input->role == GRAPH_CONSTANT) {
            node->call.inputs[k].data = input->value.data;
        } else {
            constant = false;
        }
    }
    for (size_t k = 0; k < node->output_count; k++) {
        constant = constant && model->tensors[node->outputs[k]].role == GRAPH_ACTIVATION;
    }
    karat_tensor results[GRAPH_MAX_OUTPUTS];
    problem why;
    if (!constant || !graph_library(NULL, 0, &node->call, model->memory, results, &why)) {
        return false;
    }
    for (size_t k = 0; k < node->output_count; k++) {
        model->tensors[node->outputs[k]].role = GRAPH_CONSTANT;
        model->tensors[node->outputs[k]].value.data = results[k].data;
    }
    return true;
}

void pass_fold_constants(graph *model) {
    freeze_unwritten_state(model);
    size_t kept = 0;
    for (size_t i = 0; i < model->call_count; i++) {
        if (!model->calls[i].is_folded && !fold(model, &model->calls[i])) {
            model->calls[kept++] = model->calls[i];
        }
    }
    model->call_count = kept;
}

static bool *mark_outputs(const graph *model) {
    bool *marks = pool_alloc(model->memory, model->tensor_count, sizeof *marks);
    for (size_t i = 0; i < model->output_count; i++) {
        marks[model->outputs[i]] = true;
    }
    return marks;
}

/* An output keeps its own tensor, which has its shape; state may change before it is read. */
void pass_fold_reshapes(graph *model) {
    const bool *is_output = mark_outputs(model);
    size_t *source = pool_alloc(model->memory, model->tensor_count, sizeof *source);
    for (size_t i = 0; i < model->tensor_count; i++) {
        source[i] = i;
    }
    size_t kept = 0;
    for (size_t i = 0; i < model->call_count; i++) {
        graph_call *node = &model->calls[i];
        for (size_t k = 0; k < node->call.input_count; k++) {
            node->inputs[k] = source[node->inputs[k]];
        }
        const graph_role from = model->tensors[node->inputs[0]].role;
        const size_t to = node->outputs[0];
        if (graph_call_is_copy(node) && (from == GRAPH_ACTIVATION || from == GRAPH_INPUT) &&
            model->tensors[to].role == GRAPH_ACTIVATION && !is_output[to]) {
            source[to] = node->inputs[0];
        } else {
            model->calls[kept++] = *node;
        }
    }
    model->call_count = kept;
}

void pass_drop_unused(graph *model) {
    bool *read = mark_outputs(model);
    bool *used = pool_alloc(model->memory, model->call_count, sizeof *used);
    for (size_t i = model->call_count; i-- > 0;) {
        const graph_call *node = &model->calls[i];
        for (size_t k = 0; k < node->output_count; k++) {
            const size_t output = node->outputs[k];
            used[i] = used[i] || read[output] || model->tensors[output].role == GRAPH_STATE;
        }
        for (size_t k = 0; used[i] && k < node->call.input_count; k++) {
            read[node->inputs[k]] = true;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < model->call_count; i++) {
        if (used[i]) {
            model->calls[kept++] = model->calls[i];
        }
    }
    model->call_count = kept;
}

void graph_optimize(graph *model) {
    pass_fold_constants(model);
    pass_fold_reshapes(model);
    pass_fold_pads(model);
    pass_drop_unused(model);
    pass_depthwise_to_conv(model);
    pass_dense_to_matmul(model);
    pass_prune_channels(model);
}
