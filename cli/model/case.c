#include "model/case.h"
#include "util/words.h"
#include <string.h>

bool op_find(const char *name, op_id *id, problem *why) {
    const char *names[OP_COUNT + 1] = {0};
    for (size_t i = 0; i < OP_COUNT; i++) {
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

const char *call_input_name(const op_call *call, size_t index, pool *memory) {
    return call->op->inputs[0] != NULL ? call->op->inputs[index]
                                       : pool_format(memory, "x%zu", index);
}

void call_default_output(op_call *call) {
    call->output = (karat_tensor){.dtype = KARAT_BOOL};
    if (!call_has(call, COMPARES)) {
        const karat_tensor *data = &call->inputs[call->op->data_input];
        call->output = (karat_tensor){data->dtype, data->shape, data->quantization, NULL};
    }
}

static const char *operand_text(const char *name, const karat_tensor *tensor, bool shaped,
                                pool *memory) {
    const karat_quantization *quantization = &tensor->quantization;
    const char *text =
        pool_format(memory, "%s is %s", name,
                    shaped ? tensor_type_text(tensor, memory) : dtype_names[tensor->dtype]);
    if (quantization->scales != NULL) {
        return pool_format(memory, "%s with a scale per index of axis %d", text,
                           quantization->axis);
    }
    if (quantization->scale != 0 || quantization->zero_point != 0) {
        return pool_format(memory, "%s with scale %g and zero point %d", text, quantization->scale,
                           quantization->zero_point);
    }
    return text;
}

/* The library says what is wrong; the operands show where. */
static bool explain_refusal(const op_call *call, karat_status status, bool shaped, pool *memory,
                            problem *why) {
    problem_set(why, "%s: %s (", call->op->name, karat_status_text(status));
    for (size_t i = 0; i < call->input_count; i++) {
        problem_set(why, "%s%s; ", why->text,
                    operand_text(call_input_name(call, i, memory), &call->inputs[i], true, memory));
    }
    return FAIL(why, "%s%s)", why->text, operand_text("the output", &call->output, shaped, memory));
}

/* Until it is resolved, an output's shape is that of the input whose scales it has, if any. */
static bool carry_channel_axis(op_call *call, const karat_shape *shape, problem *why) {
    const karat_tensor *data = &call->inputs[call->op->data_input];
    karat_quantization *quantization = &call->output.quantization;
    if (quantization->scales == NULL || quantization->scales != data->quantization.scales) {
        return true;
    }
    const size_t axis = tensor_channel_axis(data);
    const size_t from_end = data->shape.rank - axis;
    if (from_end > shape->rank || shape->sizes[shape->rank - from_end] != data->shape.sizes[axis]) {
        return FAIL(why,
                    "%s: the output cannot keep its input's per-channel scales, because it "
                    "does not have that axis",
                    call->op->name);
    }
    if (shape->rank != data->shape.rank) {
        quantization->axis = (int32_t)(shape->rank - from_end);
    }
    return true;
}

static bool resolve(op_call *call, pool *memory, problem *why) {
    const op_def *op = call->op;
    if (call->input_count < op->required_inputs) {
        return FAIL(why, "%s needs the input %s", op->name,
                    call_input_name(call, call->input_count, memory));
    }
    karat_shape shape = {0};
    karat_status status = KARAT_OK;
    for (size_t i = 0; i < call->input_count && status == KARAT_OK; i++) {
        status = karat_tensor_check(&call->inputs[i]);
    }
    status = status == KARAT_OK ? op->shape(call, &shape) : status;
    if (status != KARAT_OK) {
        return explain_refusal(call, status, false, memory, why);
    }
    if (!shape_within_limit(&shape, why)) {
        return FAIL(why, "%s: the output %s is past the limit of %zu elements", op->name,
                    shape_text(&shape, memory), MAX_ELEMENTS);
    }
    if (!carry_channel_axis(call, &shape, why)) {
        return false;
    }
    call->output.shape = shape;
    for (size_t i = 1; i < call_output_count(call); i++) {
        call->outputs[i] = call->inputs[i];
        call->outputs[i].data = NULL;
    }
    /* Without memory, prepare only validates and gives sizes. */
    karat_setup setup = {.struct_size = sizeof setup, .max_isa = KARAT_ISA_PORTABLE, .threads = 1};
    status = op->prepare(call, &setup);
    return status == KARAT_OK || explain_refusal(call, status, true, memory, why);
}

bool call_resolve(op_call *call, problem *why) {
    pool scratch = {0};
    const bool resolved = resolve(call, &scratch, why);
    pool_free(&scratch);
    return resolved;
}

static bool is_fixed(const karat_tensor *tensor) {
    return karat_dtype_bits(tensor->dtype) <= 16 && karat_tensor_is_quantized(tensor);
}

bool call_is_fixed(const op_call *call) {
    const karat_tensor *y = &call->output;
    const bool linear = call->op->family == FAMILY_LINEAR;
    bool fixed = op_param_named(call->op, "requantize") != NULL &&
                 call->params.requantize != KARAT_REQUANTIZE_DEQUANTIZE && is_fixed(y) &&
                 y->quantization.scales == NULL;
    for (size_t i = 0; i < (linear ? 2 : call->input_count); i++) {
        const bool per_channel = call->inputs[i].quantization.scales != NULL;
        fixed = fixed && is_fixed(&call->inputs[i]) && (!per_channel || (linear && i == 1));
    }
    if (call->op->id == OP_SOFTMAX) {
        return fixed && call->inputs[0].dtype == KARAT_INT8 && y->dtype == KARAT_INT8 &&
               y->quantization.scale == 0x1p-8F && y->quantization.zero_point == -128;
    }
    return fixed;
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
