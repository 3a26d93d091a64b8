#include "graph/step.h"
#include "oracle/oracle.h"
#include <string.h>

bool graph_oracle(void *context, size_t index, const op_call *call, pool *memory,
                  karat_tensor *outputs, problem *why) {
    (void)context;
    (void)index;
    return oracle_run(call, memory, outputs, why);
}

const void **graph_start(const graph *model, pool *memory) {
    const void **values = (const void **)pool_alloc(memory, model->tensor_count, sizeof *values);
    for (size_t i = 0; i < model->tensor_count; i++) {
        const karat_tensor *value = &model->tensors[i].value;
        values[i] = model->tensors[i].role == GRAPH_STATE
                        ? pool_copy(memory, value->data, karat_tensor_bytes(value))
                        : value->data;
    }
    return values;
}

bool graph_call_run(const graph *model, size_t index, const void **values, call_runner *run,
                    void *context, pool *memory, problem *why) {
    const graph_call *node = &model->calls[index];
    op_call call = node->call;
    for (size_t i = 0; i < call.input_count; i++) {
        const void *data = values[node->inputs[i]];
        /* A runner may keep the call, and state changes in place. */
        call.inputs[i].data = model->tensors[node->inputs[i]].role == GRAPH_STATE
                                  ? pool_copy(memory, data, karat_tensor_bytes(&call.inputs[i]))
                                  : data;
    }
    karat_tensor outputs[GRAPH_MAX_OUTPUTS];
    if (!run(context, index, &call, memory, outputs, why)) {
        return graph_blame(model, node, why);
    }
    for (size_t i = 0; i < node->output_count; i++) {
        const size_t tensor = node->outputs[i];
        if (model->tensors[tensor].role == GRAPH_STATE) {
            memcpy((void *)values[tensor], outputs[i].data, karat_tensor_bytes(&outputs[i]));
        } else if (!node->is_folded) {
            values[tensor] = outputs[i].data;
        }
    }
    return true;
}

bool graph_step(const graph *model, const void **values, call_runner *run, void *context,
                pool *memory, problem *why) {
    for (size_t i = 0; i < model->call_count; i++) {
        if (!graph_call_run(model, i, values, run, context, memory, why)) {
            return false;
        }
    }
    return true;
}
