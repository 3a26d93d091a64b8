#include "graph/graph.h"

size_t graph_add_tensor(graph *model, graph_role role, karat_tensor value) {
    const graph_tensor added = {role, value, ""};
    POOL_APPEND(model->memory, model->tensors, model->tensor_count, added);
    return model->tensor_count - 1;
}

bool graph_call_is_copy(const graph_call *node) {
    return node->call.op->id == OP_RESHAPE;
}

const graph_gap *graph_gap_at(const graph *model, size_t source) {
    for (size_t i = 0; i < model->gap_count; i++) {
        if (model->gaps[i].source == source) {
            return &model->gaps[i];
        }
    }
    return NULL;
}

bool graph_has_state(const graph *model) {
    for (size_t i = 0; i < model->tensor_count; i++) {
        if (model->tensors[i].role == GRAPH_STATE) {
            return true;
        }
    }
    return false;
}

bool graph_blame(const graph *model, const graph_call *node, problem *why) {
    return FAIL_AT(why, "operator %zu, %s", node->source,
                   node->source < model->operator_count ? model->operators[node->source]
                                                        : node->call.op->name);
}

bool graph_is_whole(const graph *model, const char *path) {
    for (size_t i = 0; i < model->gap_count; i++) {
        const graph_gap *gap = &model->gaps[i];
        complain("%s: operator %zu, %s, cannot be expressed: %s", path, gap->source,
                 model->operators[gap->source], gap->reason);
    }
    bool is_whole = model->gap_count == 0;
    for (size_t i = 0; i < model->output_count && is_whole; i++) {
        is_whole = model->tensors[model->outputs[i]].role != GRAPH_UNKNOWN;
        if (!is_whole) {
            complain("%s: no operator gives its output %zu", path, i);
        }
    }
    return is_whole;
}

bool graph_call_has_live_weights(const graph_call *node) {
    const op_call *call = &node->call;
    for (size_t i = 1 + call->op->states; i < call->input_count; i++) {
        if (call_has(call, HAS_WEIGHTS | HAS_STATE) && call->inputs[i].data == NULL) {
            return true;
        }
    }
    return false;
}

void graph_call_remark(const graph *model, const graph_call *node, const char *path) {
    const char *name = model->operators[node->source];
    if (node->quirk != NULL) {
        complain("%s: operator %zu, %s, follows TFLite Micro: %s", path, node->source, name,
                 node->quirk);
    }
    if (node->inexact != NULL) {
        complain("%s: operator %zu, %s: Not bit-exact with TFLite Micro: %s", path, node->source,
                 name, node->inexact);
    } else if (node->at_edges.is_met != NULL && !karat_dtype_is_float(node->call.output.dtype)) {
        complain("%s: operator %zu, %s, differs from TFLite Micro on an input where %s", path,
                 node->source, name, node->at_edges.inexact);
    }
}
