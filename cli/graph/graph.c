#include "graph/graph.h"
#include <string.h>

size_t graph_add_tensor(graph *model, graph_role role, karat_tensor value) {
    const graph_tensor added = {role, value, .name = ""};
    POOL_APPEND(model->memory, model->tensors, model->tensor_count, added);
    return model->tensor_count - 1;
}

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

bool graph_call_is_copy(const graph_call *node) {
    return node->call.op->id == OP_RESHAPE;
}

size_t count_among(size_t tensor, const size_t *tensors, size_t count) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        found += tensors[i] == tensor;
    }
    return found;
}

bool graph_is_output(const graph *model, size_t tensor) {
    return count_among(tensor, model->outputs, model->output_count) > 0;
}

graph_tensor *graph_gap_output(const graph *model, size_t source, size_t part) {
    for (size_t i = 0; i < model->gap_output_count; i++) {
        if (model->gap_outputs[i].source == source && model->gap_outputs[i].part == part) {
            return &model->tensors[model->gap_outputs[i].tensor];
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

karat_shape steps_shape(const karat_shape *shape, size_t steps) {
    karat_shape all = *shape;
    if (steps > 1 && all.rank == KARAT_MAX_RANK) {
        all.sizes[0] *= steps;
    } else if (steps > 1) {
        memcpy(all.sizes + 1, shape->sizes, all.rank++ * sizeof *all.sizes);
        all.sizes[0] = steps;
    }
    return all;
}

const char *graph_call_label(const graph *model, const graph_call *node, pool *memory) {
    return pool_format(memory, "operator %zu, %s", node->source,
                       node->source < model->operator_count ? model->operators[node->source]
                                                            : node->call.op->name);
}

bool graph_blame(const graph *model, const graph_call *node, problem *why) {
    SCOPED pool memory = {0};
    return FAIL_AT(why, "%s", graph_call_label(model, node, &memory));
}

bool graph_is_whole(const graph *model, const char *path) {
    for (size_t i = 0; i < model->gaps.count; i++) {
        complain("%s: %s", path, model->gaps.items[i]);
    }
    bool is_whole = model->gaps.count == 0;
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
    const char *label = graph_call_label(model, node, model->memory);
    if (node->quirk != NULL) {
        complain("%s: %s, follows TFLite Micro: %s", path, label, node->quirk);
    }
    if (node->inexact != NULL) {
        complain("%s: %s: Not bit-exact with TFLite Micro: %s", path, label, node->inexact);
    } else if (node->at_edges.is_met != NULL && !karat_dtype_is_float(node->call.output.dtype)) {
        complain("%s: %s, differs from TFLite Micro on an input where %s", path, label,
                 node->at_edges.inexact);
    }
}

bool graph_can_run(const graph *model, const char *path) {
    const bool is_whole = graph_is_whole(model, path);
    for (size_t i = 0; i < model->call_count && is_whole; i++) {
        graph_call_remark(model, &model->calls[i], path);
    }
    return is_whole;
}
