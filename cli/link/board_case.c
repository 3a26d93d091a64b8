#include "link/board_case.h"
#include "link/board_params.h"
#include "link/evidence.h"
#include "model/compare.h"
#include <string.h>

static void add_word(board_case *self, const void *value, pool *memory) {
    uint32_t word;
    memcpy(&word, value, sizeof word);
    POOL_APPEND(memory, self->words, self->word_count, word);
}

static void add_number(board_case *self, size_t number, pool *memory) {
    POOL_APPEND(memory, self->words, self->word_count, (uint32_t)number);
}

/* Of 32-bit entries, or empty if there are none. */
static void add_list(board_case *self, const void *entries, size_t count, pool *memory) {
    add_number(self, entries ? count : 0, memory);
    for (size_t i = 0; entries && i < count; i++) {
        add_word(self, (const unsigned char *)entries + i * sizeof(uint32_t), memory);
    }
}

static void add_params(board_case *self, const op_call *call, pool *memory) {
    const board_params params = board_params_of(call, memory);
    uint32_t words[offsetof(karat_params, paddings) / sizeof(uint32_t) + 2 * KARAT_AXES];
    uint32_t pairs[2 * COUNT_OF(words)];
    size_t count = 0;
    memcpy(words, &params.scalars, sizeof words);
    for (uint32_t i = 0; i < COUNT_OF(words); i++) {
        if (words[i] != 0) {
            pairs[count++] = i;
            pairs[count++] = words[i];
        }
    }
    add_list(self, pairs, count, memory);
    for (size_t i = 0; i < BOARD_LISTS; i++) {
        add_list(self, params.lists[i].data, tensor_count(&params.lists[i]), memory);
    }
}

static void add_operand(board_case *self, const karat_tensor *tensor, pool *memory) {
    const karat_quantization *const quantization = &tensor->quantization;
    const size_t axis = quantization->scales ? tensor_channel_axis(tensor) : 0;
    add_word(self, &tensor->dtype, memory);
    add_word(self, &quantization->scale, memory);
    add_word(self, &quantization->zero_point, memory);
    add_number(self, axis, memory);
    add_number(self, tensor->shape.rank, memory);
    for (size_t i = 0; i < tensor->shape.rank; i++) {
        add_number(self, tensor->shape.sizes[i], memory);
    }
    add_list(self, quantization->scales, tensor->shape.sizes[axis], memory);
    add_list(self, quantization->zero_points, tensor->shape.sizes[axis], memory);
}

board_case board_case_of(const op_call *call, pool *memory) {
    board_case self = {0};
    add_number(&self, call->op->id, memory);
    add_number(&self, call->input_count, memory);
    add_params(&self, call, memory);
    uint64_t digests[OP_MAX_INPUTS + 1];
    for (size_t i = 0; i < call->input_count; i++) {
        add_operand(&self, &call->inputs[i], memory);
        digests[i + 1] = tensor_digest(&call->inputs[i]);
    }
    add_operand(&self, &call->output, memory);
    digests[0] = tensor_digest(
        &(karat_tensor){.dtype = KARAT_INT32, .shape = {1, {self.word_count}}, .data = self.words});
    self.id = tensor_digest(&(karat_tensor){
        .dtype = KARAT_INT64, .shape = {1, {call->input_count + 1}}, .data = digests});
    return self;
}

static void skip(outcome *result, const char *message) {
    result->status = OUTCOME_SKIPPED;
    result->message = message;
}

static void explain(const op_call *call, const karat_result *told, bool misaligned, pool *memory,
                    outcome *result) {
    switch (told->status) {
    case KARAT_RESULT_NO_ADAPTER:
        skip(result, pool_format(memory, "the harness has no adapter for %s", call->op->name));
        break;
    case KARAT_RESULT_SKIPPED:
        skip(result, pool_format(memory, "adapter_%s.c skips it", call->op->name));
        break;
    case KARAT_RESULT_TOO_LARGE:
        evidence_too_large(call, told->scratch_bytes,
                           pool_format(memory, "the harness's %u bytes of memory", told->detail),
                           memory, result);
        break;
    case KARAT_RESULT_DAMAGED:
        evidence_damage(call, (int)told->detail, told->buffer, misaligned, memory, result);
        break;
    case KARAT_RESULT_ERROR:
        evidence_broke(result, misaligned ? "memory" : NULL,
                       pool_format(memory, "the adapter returned %d%s", (int)told->detail,
                                   misaligned ? " when run misaligned" : ""));
        break;
    default:
        evidence_broke(result, NULL, "the harness could not read the case; export it again");
        break;
    }
}

/* A float kernel may sum in another order when misaligned, so the two need not be equal. */
static bool runs_agree(const test_case *subject, const karat_tensor *first,
                       const karat_tensor *second) {
    const tolerance *const limits = &subject->tolerance;
    if (subject->has_expect && compare(first, &subject->expect, limits).wrong == 0) {
        return compare(second, &subject->expect, limits).wrong == 0;
    }
    return compare(second, first, limits).wrong == 0;
}

void board_conclude(const test_case *subject, const board_run runs[2], pool *memory,
                    outcome *result) {
    const op_call *const call = &subject->call;
    result->kernel = pool_format(memory, "adapter_%s", call->op->name);
    if (runs[0].result.status != KARAT_RESULT_RAN) {
        explain(call, &runs[0].result, false, memory, result);
        return;
    }
    result->output = call->output;
    result->output.data = runs[0].output;
    karat_tensor second = call->output;
    second.data = runs[1].output;
    if (runs[1].result.status == KARAT_RESULT_RAN) {
        if (!evidence_unwritten(second.data, memory, result) &&
            !runs_agree(subject, &result->output, &second)) {
            evidence_unstable(result);
        }
    } else if (runs[1].result.status != KARAT_RESULT_SKIPPED) {
        explain(call, &runs[1].result, true, memory, result);
    }
}
