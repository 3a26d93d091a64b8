#include "model/case.h"
#include "util/words.h"
#include <string.h>

bool op_find(const char *name, op_id *id, problem *why) {
    const char *names[OP_COUNT + 1] = {0};
    for (op_id i = 0; i < OP_COUNT; i++) {
        names[i] = op_of(i)->name;
    }
    size_t index = 0;
    const bool found = word_find("op", name, names, &index, why);
    *id = (op_id)index;
    return found;
}

const op_param *op_param_named(const op_def *op, const char *name) {
    for (const op_param *const *param = op->params; *param != NULL; param++) {
        if (strcmp((*param)->name, name) == 0) {
            return *param;
        }
    }
    return NULL;
}

op_call op_call_of(op_id id, const karat_tensor *inputs, size_t count, karat_tensor output) {
    op_call call;
    op_call_init(&call, id);
    memcpy(call.inputs, inputs, count * sizeof *inputs);
    call.input_count = count;
    call.output = output;
    return call;
}

void *call_param(const op_call *call, const op_param *param) {
    return (char *)&call->params + param->offset;
}

const char *call_input_name(const op_call *call, size_t index, pool *memory) {
    return call->op->inputs[0] != NULL ? call->op->inputs[index]
                                       : pool_format(memory, "x%zu", index);
}

void call_default_output(op_call *call) {
    call->output = (karat_tensor){.dtype = call_has(call, COMPARES) ? KARAT_BOOL : KARAT_INT32};
    if (!call_has(call, COMPARES | GIVES_INDICES)) {
        const karat_tensor *data = &call->inputs[call->op->data_input];
        call->output = (karat_tensor){data->dtype, data->shape, data->quantization, NULL};
    }
}

size_t call_bytes(const op_call *call) {
    size_t bytes = 0;
    for (size_t i = 0; i < call_output_count(call); i++) {
        bytes += karat_tensor_bytes(&call->outputs[i]);
    }
    for (size_t i = 0; i < call->input_count; i++) {
        bytes += karat_tensor_bytes(&call->inputs[i]);
    }
    return bytes;
}

static const int32_t *clone_integers(const int32_t *values, size_t count, pool *memory) {
    return values == NULL ? NULL : pool_copy(memory, values, count * sizeof *values);
}

void call_clone(op_call *copy, const op_call *call, pool *memory) {
    *copy = *call;
    for (size_t i = 0; i < call->input_count; i++) {
        copy->inputs[i] = tensor_clone(&call->inputs[i], memory);
    }
    for (size_t i = 0; i < call_output_count(call); i++) {
        copy->outputs[i] = tensor_clone(&call->outputs[i], memory);
    }
    karat_multipliers *given = &copy->multipliers;
    given->multipliers = clone_integers(given->multipliers, given->multiplier_count, memory);
    given->shifts = clone_integers(given->shifts, given->shift_count, memory);
}
