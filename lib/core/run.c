/* The public way to a kernel: checks the buffers, then calls it. */
#include "core/plan_header.h"
#include <karat/base.h>

/* Whether a kernel may write to `span`. Bit i of `in_place` lets that be input i. */
KARAT_INLINE karat_status check_written(const karat_plan *plan, const void *const *inputs,
                                        karat_span span, size_t in_place) {
    if (karat_span_is_missing(span)) {
        return KARAT_ERROR_NULL;
    }
    for (size_t i = 0; i < plan->input_count; i++, in_place >>= 1) {
        const karat_span input = {inputs[i], plan->input_bytes[i]};
        if (karat_span_is_missing(input)) {
            return KARAT_ERROR_NULL;
        }
        if (karat_spans_overlap(input, span) && (input.data != span.data || in_place % 2 == 0)) {
            return KARAT_ERROR_OVERLAP;
        }
    }
    const karat_span *weights = karat_plan_weights(plan);
    for (size_t i = 0; i < plan->weight_count; i++) {
        if (karat_spans_overlap(span, *weights++)) {
            return KARAT_ERROR_OVERLAP;
        }
    }
    /* The plan ends with that list. */
    const karat_span whole = {plan->constants, (uintptr_t)weights - (uintptr_t)plan->constants};
    return karat_spans_overlap(span, whole) ? KARAT_ERROR_OVERLAP : KARAT_OK;
}

/* State is the last inputs, and the outputs after the first. Each may stay where it is. */
static karat_status check_state(const karat_plan *plan, const void *const *inputs,
                                void *const *outputs, karat_span scratch) {
    const size_t shift = plan->input_count - plan->state_count - 1;
    for (size_t i = 1; i <= plan->state_count; i++) {
        const karat_span state = {outputs[i], plan->input_bytes[shift + i]};
        KARAT_TRY(check_written(plan, inputs, state, (size_t)1 << (shift + i)));
        if (karat_spans_overlap(state, scratch)) {
            return KARAT_ERROR_OVERLAP;
        }
        for (size_t k = 0; k < i; k++) {
            const size_t bytes = k == 0 ? plan->output_bytes : plan->input_bytes[shift + k];
            if (karat_spans_overlap(state, (karat_span){outputs[k], bytes})) {
                return KARAT_ERROR_OVERLAP;
            }
        }
    }
    return KARAT_OK;
}

/* Inline, so that karat_run has no code for state. */
KARAT_INLINE karat_status run(const karat_plan *plan, const void *const *inputs, size_t input_count,
                              void *const *outputs, size_t output_count, void *scratch,
                              size_t scratch_bytes) {
    if (plan == NULL || inputs == NULL || outputs == NULL) {
        return KARAT_ERROR_NULL;
    }
    if (input_count != plan->input_count) {
        return KARAT_ERROR_INPUT_COUNT;
    }
    if (output_count - 1 != plan->state_count) {
        return KARAT_ERROR_OUTPUT_COUNT;
    }
    if (scratch_bytes < plan->scratch_bytes) {
        return KARAT_ERROR_SCRATCH;
    }
    if (KARAT_HOSTED && plan->kernel == NULL) {
        return KARAT_ERROR_PARAMETER;
    }
    const karat_span output = {outputs[0], plan->output_bytes};
    KARAT_TRY(check_written(plan, inputs, output, plan->in_place));
    const karat_span scratch_span = {scratch, plan->scratch_bytes};
    void *aligned = NULL;
    if (scratch_span.bytes > 0) {
        KARAT_TRY(check_written(plan, inputs, scratch_span, 0));
        if (karat_spans_overlap(output, scratch_span)) {
            return KARAT_ERROR_OVERLAP;
        }
        aligned = karat_aligned(scratch);
    }
    if (output_count > 1) {
        KARAT_TRY(check_state(plan, inputs, outputs, scratch_span));
    }
    if (plan->accepts != NULL && output.bytes > 0 && !plan->accepts(plan->constants, inputs)) {
        return plan->refusal;
    }
    size_t any_bytes = output.bytes;
    for (size_t i = 1; i < output_count; i++) {
        const size_t from = input_count - output_count + i;
        any_bytes |= plan->input_bytes[from];
        if (outputs[i] != inputs[from]) {
            karat_copy_bytes(outputs[i], inputs[from], plan->input_bytes[from]);
        }
    }
    if (any_bytes > 0) {
        plan->kernel(plan->constants, inputs, outputs, aligned);
    }
    return KARAT_OK;
}

karat_status karat_run(const karat_plan *plan, const void *const *inputs, size_t input_count,
                       void *output, void *scratch, size_t scratch_bytes) {
    return run(plan, inputs, input_count, &output, 1, scratch, scratch_bytes);
}

karat_status karat_run_many(const karat_plan *plan, const void *const *inputs, size_t input_count,
                            void *const *outputs, size_t output_count, void *scratch,
                            size_t scratch_bytes) {
    return run(plan, inputs, input_count, outputs, output_count, scratch, scratch_bytes);
}

size_t karat_plan_input_count(const karat_plan *plan) {
    return plan == NULL ? 0 : plan->input_count;
}

size_t karat_plan_output_count(const karat_plan *plan) {
    return plan == NULL ? 0 : 1U + plan->state_count;
}

const char *karat_plan_kernel(const karat_plan *plan) {
    return plan == NULL ? "" : plan->name;
}

const karat_plan_parts *karat_plan_parts_of(const karat_plan *plan) {
    if (plan == NULL || plan->kernel != NULL) {
        return NULL;
    }
    return (const karat_plan_parts *)(karat_plan_weights(plan) + plan->weight_count);
}
