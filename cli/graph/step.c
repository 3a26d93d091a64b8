#include "graph/step.h"
#include "oracle/oracle.h"
#include <string.h>

bool graph_oracle(void *context, size_t index, const op_call *call, pool *memory,
                  karat_tensor *outputs, problem *why) {
    (void)context;
    (void)index;
    return oracle_run(call, memory, outputs, why);
}

bool library_accepts(const op_call *call, karat_status status, problem *why) {
    return status == KARAT_OK || FAIL(why, "%s: %s", call->op->name, karat_status_text(status));
}

bool graph_prepare(const op_call *call, karat_setup *setup, pool *memory, problem *why) {
    if (!library_accepts(call, call->op->prepare(call, setup), why)) {
        return false;
    }
    setup->memory_bytes = setup->plan_bytes;
    setup->memory = pool_alloc(memory, setup->plan_bytes, 1);
    return library_accepts(call, call->op->prepare(call, setup), why);
}

bool graph_library(void *context, size_t index, const op_call *call, pool *memory,
                   karat_tensor *outputs, problem *why) {
    (void)index;
    karat_setup setup = {.struct_size = sizeof setup, .threads = 1};
    setup = context != NULL ? *(const karat_setup *)context : setup;
    SCOPED pool work = {0};
    if (!graph_prepare(call, &setup, &work, why)) {
        return false;
    }
    const void *from[OP_MAX_INPUTS];
    void *to[OP_MAX_OUTPUTS];
    for (size_t i = 0; i < call->input_count; i++) {
        from[i] = call->inputs[i].data;
    }
    for (size_t i = 0; i < call_output_count(call); i++) {
        outputs[i] = call->outputs[i];
        to[i] = tensor_allocate(&outputs[i], memory);
    }
    const karat_status status = karat_run_many(
        setup.plan, from, karat_plan_input_count(setup.plan), to, call_output_count(call),
        pool_alloc(&work, setup.scratch_bytes, 1), setup.scratch_bytes);
    return library_accepts(call, status, why);
}

static void feed_tensor(const graph *model, size_t index, size_t step, const void **values) {
    const graph_tensor *tensor = &model->tensors[index];
    if (tensor->fed != NULL) {
        values[index] = (const char *)tensor->fed + step * karat_tensor_bytes(&tensor->value);
    }
}

void graph_feed_step(const graph *model, size_t step, const void **values) {
    for (size_t i = 0; i < model->input_count; i++) {
        feed_tensor(model, model->inputs[i], step, values);
    }
    for (size_t i = 0; i < model->gap_output_count; i++) {
        feed_tensor(model, model->gap_outputs[i].tensor, step, values);
    }
}

const void **graph_start(const graph *model, pool *memory) {
    const void **values = (const void **)pool_alloc(memory, model->tensor_count, sizeof *values);
    for (size_t i = 0; i < model->tensor_count; i++) {
        const karat_tensor *value = &model->tensors[i].value;
        values[i] = model->tensors[i].role == GRAPH_STATE
                        ? pool_copy(memory, value->data, karat_tensor_bytes(value))
                        : value->data;
    }
    graph_feed_step(model, 0, values);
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
    karat_tensor outputs[OP_MAX_OUTPUTS];
    if (!run(context, index, &call, memory, outputs, why)) {
        return graph_blame(model, node, why);
    }
    for (size_t i = 0; i < call_output_count(&node->call); i++) {
        const size_t tensor = node->outputs[i];
        if (model->tensors[tensor].role == GRAPH_STATE) {
            memcpy((void *)values[tensor], outputs[i].data, karat_tensor_bytes(&outputs[i]));
        } else {
            values[tensor] = outputs[i].data;
        }
    }
    return true;
}

bool graph_step(const graph *model, const void **values, call_runner *run, void *context,
                pool *memory, problem *why) {
    for (size_t i = 0; i < model->call_count; i++) {
        if (!model->calls[i].is_folded &&
            !graph_call_run(model, i, values, run, context, memory, why)) {
            return false;
        }
    }
    return true;
}
