#include "device/describe.h"
#include "device/harness/karat_fence.h"
#include "device/params.h"
#include <math.h>
#include <string.h>

static void add_number(description *self, size_t number, pool *memory) {
    POOL_APPEND(memory, self->words, self->word_count, (uint32_t)number);
}

static void add_words(description *self, const void *words, size_t count, pool *memory) {
    for (size_t i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, (const unsigned char *)words + i * sizeof word, sizeof word);
        add_number(self, word, memory);
    }
}

/* Empty if `words` is NULL. */
static void add_list(description *self, const void *words, size_t count, pool *memory) {
    add_number(self, words ? count : 0, memory);
    add_words(self, words, words ? count : 0, memory);
}

static void add_named(description *self, const char *name, const void *words, size_t bytes,
                      pool *memory) {
    add_number(self, karat_hash(KARAT_HASH_START, name, strlen(name)), memory);
    add_list(self, words, bytes / sizeof(uint32_t), memory);
    self->needs_version_2 = true;
}

static void add_params(description *self, const adapter_params *params, pool *memory) {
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
    add_list(self, pairs, count, memory);
    for (size_t i = 0; i < ADAPTER_LISTS; i++) {
        add_list(self, params->lists[i].data, tensor_count(&params->lists[i]), memory);
    }
}

static void add_tensor(description *self, const karat_tensor *tensor, size_t no_axis,
                       pool *memory) {
    const karat_quantization *const quantization = &tensor->quantization;
    const size_t axis = quantization->scales ? tensor_channel_axis(tensor) : 0;
    add_number(self, tensor->dtype, memory);
    add_words(self, &quantization->scale, 1, memory);
    add_words(self, &quantization->zero_point, 1, memory);
    add_number(self, quantization->scales ? axis : no_axis, memory);
    add_number(self, tensor->shape.rank, memory);
    for (size_t i = 0; i < tensor->shape.rank; i++) {
        add_number(self, tensor->shape.sizes[i], memory);
    }
    add_list(self, quantization->scales, tensor->shape.sizes[axis], memory);
    add_list(self, quantization->zero_points, tensor->shape.sizes[axis], memory);
    self->needs_version_2 = self->needs_version_2 || tensor->dtype > KARAT_BIT;
}

static description describe(const op_call *call, const adapter_params *params, size_t no_axis,
                            pool *memory) {
    description self = {0};
    add_number(&self, call->op->id, memory);
    add_number(&self, call->input_count, memory);
    add_params(&self, params, memory);
    for (size_t i = 0; i <= call->input_count; i++) {
        add_tensor(&self, i < call->input_count ? &call->inputs[i] : &call->output, no_axis,
                   memory);
    }
    const uint32_t states = (uint32_t)call->op->states;
    if (states > 0) {
        add_named(&self, "states", &states, sizeof states, memory);
    }
    return self;
}

static description describe_with_names(const op_call *call, const adapter_params *params,
                                       pool *memory) {
    description self = describe(call, params, 0, memory);
    for (size_t i = 0; i < params->named_count; i++) {
        const karat_tensor *const value = &params->named[i].value;
        add_named(&self, params->named[i].name, value->data, karat_tensor_bytes(value), memory);
    }
    return self;
}

description describe_for_adapter(const op_call *call, pool *memory) {
    const adapter_params params = adapter_params_of(call, memory);
    return describe_with_names(call, &params, memory);
}

description describe_unclamped(const op_call *call, pool *memory) {
    adapter_params params = adapter_params_of(call, memory);
    if (isinf(params.scalars.real_min) && isinf(params.scalars.real_max)) {
        params.scalars.real_min = params.scalars.real_max = 0;
    }
    return describe_with_names(call, &params, memory);
}

description describe_for_runner(const op_call *call, karat_isa max_isa, pool *memory) {
    const karat_multipliers *const given = &call->multipliers;
    description self = describe(call, &(adapter_params){0}, SIZE_MAX, memory);
    add_named(&self, "params", &call->params, sizeof call->params, memory);
    add_named(&self, "multipliers", given->multipliers, given->multiplier_count * sizeof(int32_t),
              memory);
    add_named(&self, "shifts", given->shifts, given->shift_count * sizeof(int32_t), memory);
    add_named(&self, "max_isa", &max_isa, sizeof max_isa, memory);
    return self;
}

uint64_t case_id(const op_call *call, const description *described) {
    uint64_t digests[OP_MAX_INPUTS + 1];
    digests[0] = tensor_digest(&(karat_tensor){
        .dtype = KARAT_INT32, .shape = {1, {described->word_count}}, .data = described->words});
    for (size_t i = 0; i < call->input_count; i++) {
        digests[i + 1] = tensor_digest(&call->inputs[i]);
    }
    return tensor_digest(&(karat_tensor){
        .dtype = KARAT_INT64, .shape = {1, {call->input_count + 1}}, .data = digests});
}
