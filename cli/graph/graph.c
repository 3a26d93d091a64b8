#include "graph/graph.h"

size_t graph_add_tensor(graph *model, graph_role role, karat_tensor value) {
    const graph_tensor added = {role, value, ""};
    POOL_APPEND(model->memory, model->tensors, model->tensor_count, added);
    return model->tensor_count - 1;
}

bool graph_call_is_copy(const graph_call *node) {
    return node->call.op->id == OP_RESHAPE;
}

bool graph_is_whole(const graph *model, const char *path) {
    for (size_t i = 0; i < model->gap_count; i++) {
        const graph_gap *gap = &model->gaps[i];
        complain("%s: operator %zu, %s, cannot be expressed: %s", path, gap->source,
                 model->operators[gap->source], gap->reason);
    }
    return model->gap_count == 0;
}
