#include "device/describe.h"
#include "device/harness/karat_fence.h"
#include <string.h>

static void add_number(description *self, size_t number) {
    uint32_t *words = (uint32_t *)self->words.data;
    POOL_APPEND(self->memory, words, self->words.shape.sizes[0], (uint32_t)number);
    self->words.data = words;
}

static void add_words(description *self, const void *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, (const unsigned char *)words + i * sizeof word, sizeof word);
        add_number(self, word);
    }
}

/* Empty if `words` is NULL. */
static void add_list(description *self, const void *words, size_t count) {
    add_number(self, words ? count : 0);
    add_words(self, words, words ? count : 0);
}

static void add_named(description *self, const char *name, const void *words, size_t bytes) {
    add_number(self, karat_hash(KARAT_HASH_START, name, strlen(name)));
    add_list(self, words, bytes / sizeof(uint32_t));
    self->needs_version_2 = true;
}

static void add_params(description *self, const adapter_params *params) {
    uint32_t words[offsetof(karat_params, paddings) / sizeof(uint32_t) + 2 * KARAT_AXES];
    uint32_t pairs[2 * COUNT_OF(words)];
    size_t count = 0;
    memcpy(words, &params->scalars, sizeof words);
    for (uint32_t i = 0; i < COUNT_OF(words); i++) {
        if (words[i] != 0) {
            pairs[count++] = i;
            pairs[count++] = words[i];
        }
    }
    add_list(self, pairs, count);
    for (size_t i = 0; i < ADAPTER_LISTS; i++) {
        add_list(self, params->lists[i].data, tensor_count(&params->lists[i]));
    }
}

static void add_tensor(description *self, const karat_tensor *tensor, size_t no_axis) {
    const karat_quantization *const quantization = &tensor->quantization;
    const size_t axis = quantization->scales ? tensor_channel_axis(tensor) : 0;
    add_number(self, tensor->dtype);
    add_words(self, &quantization->scale, 1);
    add_words(self, &quantization->zero_point, 1);
    add_number(self, quantization->scales ? axis : no_axis);
    add_number(self, tensor->shape.rank);
    for (size_t i = 0; i < tensor->shape.rank; i++) {
        add_number(self, tensor->shape.sizes[i]);
    }
    add_list(self, quantization->scales, tensor->shape.sizes[axis]);
    add_list(self, quantization->zero_points, tensor->shape.sizes[axis]);
    self->needs_version_2 = self->needs_version_2 || tensor->dtype > KARAT_BIT;
}

static description describe_call(const op_call *call, const adapter_params *params, size_t no_axis,
                                 pool *memory) {
    description self = {memory, .words = {.dtype = KARAT_INT32, .shape.rank = 1}};
    add_number(&self, call->op->id);
    add_number(&self, call->input_count);
    add_params(&self, params);
    for (size_t i = 0; i <= call->input_count; i++) {
        add_tensor(&self, i < call->input_count ? &call->inputs[i] : &call->output, no_axis);
    }
    const uint32_t states = (uint32_t)call->op->states;
    if (states > 0) {
        add_named(&self, "states", &states, sizeof states);
    }
    for (size_t i = 0; i < params->named_count; i++) {
        const karat_tensor *const value = &params->named[i].value;
        add_named(&self, params->named[i].name, value->data, karat_tensor_bytes(value));
    }
    return self;
}

description describe(const op_call *call, const adapter_params *params, pool *memory) {
    return describe_call(call, params, 0, memory);
}

description describe_for_runner(const op_call *call, karat_isa max_isa, pool *memory) {
    const karat_multipliers *const given = &call->multipliers;
    description self = describe_call(call, &(adapter_params){0}, SIZE_MAX, memory);
    add_named(&self, "params", &call->params, sizeof call->params);
    add_named(&self, "multipliers", given->multipliers, given->multiplier_count * sizeof(int32_t));
    add_named(&self, "shifts", given->shifts, given->shift_count * sizeof(int32_t));
    add_named(&self, "max_isa", &max_isa, sizeof max_isa);
    return self;
}

uint64_t case_id(const op_call *call, description described) {
    uint64_t digests[OP_MAX_INPUTS + 1];
    digests[0] = tensor_digest(&described.words);
    for (size_t i = 0; i < call->input_count; i++) {
        digests[i + 1] = tensor_digest(&call->inputs[i]);
    }
    return tensor_digest(&(karat_tensor){
        .dtype = KARAT_INT64, .shape = {1, {call->input_count + 1}}, .data = digests});
}
