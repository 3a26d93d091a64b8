/* The public way to a kernel: checks the buffers, then calls it. */
#include "core/plan_header.h"
#include <karat/base.h>

/* Whether writing to `span` would change the plan or its constant tensors. */
KARAT_INLINE bool touches_constants(const karat_plan *plan, karat_span span) {
    for (size_t i = 0; span.bytes > 0 && i < plan->kept_count; i++) {
        if (karat_spans_overlap(span, plan->kept[i])) {
            return true;
        }
    }
    return false;
}

KARAT_INLINE bool may_share(const karat_plan *plan, size_t input, size_t output) {
    if (output == 0) {
        return input < KARAT_MOST_INPUTS && (plan->in_place >> input & 1) != 0;
    }
    return plan->input_count - input == plan->output_count - output;
}

KARAT_INLINE karat_status check_output(const karat_plan *plan, const void *const *inputs,
                                       void *const *outputs, size_t index, karat_span scratch) {
    const size_t *const input_bytes = karat_plan_sizes(plan);
    const size_t *const output_bytes = input_bytes + plan->input_count;
    const karat_span output = {outputs[index], output_bytes[index]};
    if (karat_span_is_missing(output) || karat_span_is_missing(scratch)) {
        return KARAT_ERROR_NULL;
    }
    for (size_t i = 0; i < plan->input_count; i++) {
        const karat_span input = {inputs[i], input_bytes[i]};
        if (karat_span_is_missing(input)) {
            return KARAT_ERROR_NULL;
        }
        if (karat_spans_overlap(input, scratch) ||
            (karat_spans_overlap(input, output) &&
             (input.data != output.data || !may_share(plan, i, index)))) {
            return KARAT_ERROR_OVERLAP;
        }
    }
    bool clash = karat_spans_overlap(output, scratch) || touches_constants(plan, output);
    for (size_t i = 0; i < index; i++) {
        clash |= karat_spans_overlap(output, (karat_span){outputs[i], output_bytes[i]});
    }
    return clash ? KARAT_ERROR_OVERLAP : KARAT_OK;
}

/* Inline, so that karat_run has no loop over outputs. */
KARAT_INLINE karat_status run(const karat_plan *plan, const void *const *inputs, size_t input_count,
                              void *const *outputs, size_t output_count, void *scratch,
                              size_t scratch_bytes) {
    if (plan == NULL || inputs == NULL || outputs == NULL) {
        return KARAT_ERROR_NULL;
    }
    if (input_count != plan->input_count || output_count != plan->output_count) {
        return input_count != plan->input_count ? KARAT_ERROR_INPUT_COUNT
                                                : KARAT_ERROR_OUTPUT_COUNT;
    }
    if (scratch_bytes < plan->scratch_bytes) {
        return KARAT_ERROR_SCRATCH;
    }
    if (KARAT_HOSTED && plan->kernel == NULL) {
        return KARAT_ERROR_PARAMETER;
    }
    const karat_span scratch_span = {scratch, plan->scratch_bytes};
    size_t any_bytes = 0;
    for (size_t i = 0; i < output_count; i++) {
        KARAT_TRY(check_output(plan, inputs, outputs, i, scratch_span));
        any_bytes |= karat_plan_sizes(plan)[input_count + i];
    }
    if (touches_constants(plan, scratch_span)) {
        return KARAT_ERROR_OVERLAP;
    }
    if (any_bytes == 0) {
        return KARAT_OK;
    }
    const void *const constants = plan->kept[0].data;
    if (plan->accepts != NULL && !plan->accepts(constants, inputs)) {
        return plan->refusal;
    }
    for (size_t i = 1; i < output_count; i++) {
        if (outputs[output_count - i] != inputs[input_count - i]) {
            karat_copy_bytes(outputs[output_count - i], inputs[input_count - i],
                             karat_plan_sizes(plan)[input_count - i]);
        }
    }
    scratch = plan->scratch_bytes == 0 ? NULL : karat_aligned(scratch);
    plan->kernel(constants, inputs, outputs, scratch);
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
    return plan == NULL ? 0 : plan->output_count;
}

const char *karat_plan_kernel(const karat_plan *plan) {
    return plan == NULL ? "" : plan->name;
}

const karat_plan_parts *karat_plan_parts_of(const karat_plan *plan) {
    if (plan == NULL || plan->kernel != NULL) {
        return NULL;
    }
    return (const karat_plan_parts *)(karat_plan_sizes(plan) + plan->input_count +
                                      plan->output_count);
}
