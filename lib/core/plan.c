#include "core/plan.h"
#include "core/check.h"
#include "core/parallel.h"

karat_status karat_setup_begin(karat_setup *setup) {
    KARAT_TRY(KARAT_CHECK_PARAMS(setup));
    setup->plan_bytes = 0;
    setup->scratch_bytes = 0;
    setup->plan = NULL;
    const bool known = (setup->flags & ~(uint32_t)KARAT_LIVE_WEIGHTS) == 0 &&
                       (uint32_t)setup->max_isa <= KARAT_ISA_AVX512_VNNI;
    return known ? KARAT_OK : KARAT_ERROR_PARAMETER;
}

size_t karat_setup_threads(const karat_setup *setup) {
    if (!KARAT_HOSTED) {
        return 1;
    }
    const size_t threads = setup->threads != 0 ? setup->threads : karat_default_threads();
    return threads < KARAT_MOST_THREADS ? threads : KARAT_MOST_THREADS;
}

/* The caller's buffers may start anywhere, so their sizes allow for aligning them. */
static size_t with_slack(size_t bytes) {
    return bytes == 0 ? 0 : karat_size_add(bytes, KARAT_ALIGNMENT - 1);
}

static void *aligned(void *buffer) {
    return karat_at(buffer, -(uintptr_t)buffer % KARAT_ALIGNMENT);
}

static karat_span span_of(const karat_tensor *constant) {
    return constant == NULL ? (karat_span){0}
                            : (karat_span){constant->data, karat_tensor_bytes(constant)};
}

static bool is_missing(karat_span span) {
    return span.data == NULL && span.bytes > 0;
}

static bool overlap(karat_span a, karat_span b) {
    const uintptr_t from_a = (uintptr_t)a.data;
    const uintptr_t from_b = (uintptr_t)b.data;
    return a.bytes > 0 && b.bytes > 0 && (from_a - from_b < b.bytes || from_b - from_a < a.bytes);
}

static karat_status check_memory(const karat_setup *setup, karat_span weights, karat_span bias) {
    const karat_span memory = {setup->memory, setup->plan_bytes};
    if (setup->memory_bytes < setup->plan_bytes) {
        return KARAT_ERROR_PLAN_MEMORY;
    }
    if (is_missing(weights) || is_missing(bias)) {
        return KARAT_ERROR_NULL;
    }
    return overlap(memory, weights) || overlap(memory, bias) ? KARAT_ERROR_OVERLAP : KARAT_OK;
}

static bool same_extent(const karat_tensor *a, const karat_tensor *b) {
    return karat_element_count(a) == karat_element_count(b) &&
           karat_dtype_bits(a->dtype) == karat_dtype_bits(b->dtype);
}

void *karat_plan_open(karat_setup *setup, const karat_plan_request *request, karat_status *status) {
    /* The inputs' sizes come last, so that they also mark where the plan ends. */
    const size_t sizes_offset = karat_round_up(request->plan_bytes, sizeof(size_t));
    const size_t plan_bytes = with_slack(
        karat_size_add(sizes_offset, karat_size_mul(request->input_count, sizeof(size_t))));
    const size_t scratch_bytes = with_slack(request->scratch_bytes);
    if (plan_bytes > PTRDIFF_MAX || scratch_bytes > PTRDIFF_MAX) {
        *status = KARAT_ERROR_TOO_LARGE;
        return NULL;
    }
    setup->plan_bytes = plan_bytes;
    setup->scratch_bytes = scratch_bytes;
    const karat_span weights = span_of(request->weights);
    const karat_span bias = span_of(request->bias);
    *status = setup->memory == NULL ? KARAT_OK : check_memory(setup, weights, bias);
    if (setup->memory == NULL || *status != KARAT_OK) {
        return NULL;
    }

    karat_plan *plan = aligned(setup->memory);
    size_t *input_bytes = karat_at(plan, sizes_offset);
    *plan = (karat_plan){
        .run = request->run,
        .kernel = request->kernel,
        .input_bytes = input_bytes,
        .input_count = request->input_count,
        .output_bytes = karat_tensor_bytes(request->output),
        .scratch_bytes = scratch_bytes,
        .weights = weights,
        .bias = bias,
        .threads = (uint16_t)(request->threads == 0 ? 1 : request->threads),
    };
    for (size_t i = 0; i < request->input_count; i++) {
        const karat_tensor *input =
            request->input_array != NULL ? &request->input_array[i] : request->inputs[i];
        input_bytes[i] = karat_tensor_bytes(input);
        if (request->elementwise && i < 8 && same_extent(input, request->output)) {
            plan->in_place |= (uint8_t)(1U << i);
        }
    }
    setup->plan = plan;
    return plan;
}

static bool touches_constants(const karat_plan *plan, karat_span written) {
    const uintptr_t plan_end = (uintptr_t)(plan->input_bytes + plan->input_count);
    const karat_span own = {plan, plan_end - (uintptr_t)plan};
    return overlap(written, own) || overlap(written, plan->weights) || overlap(written, plan->bias);
}

static karat_status check_buffers(const karat_plan *plan, const void *const *inputs,
                                  karat_span output, karat_span scratch) {
    if (is_missing(output) || is_missing(scratch)) {
        return KARAT_ERROR_NULL;
    }
    for (size_t i = 0; i < plan->input_count; i++) {
        const karat_span input = {inputs[i], plan->input_bytes[i]};
        if (is_missing(input)) {
            return KARAT_ERROR_NULL;
        }
        const bool in_place = input.data == output.data && i < 8 && (plan->in_place >> i & 1);
        if ((!in_place && overlap(input, output)) || overlap(input, scratch)) {
            return KARAT_ERROR_OVERLAP;
        }
    }
    const bool clash = overlap(output, scratch) || touches_constants(plan, output) ||
                       (scratch.bytes > 0 && touches_constants(plan, scratch));
    return clash ? KARAT_ERROR_OVERLAP : KARAT_OK;
}

karat_status karat_run(const karat_plan *plan, const void *const *inputs, size_t input_count,
                       void *output, void *scratch, size_t scratch_bytes) {
    if (plan == NULL || inputs == NULL) {
        return KARAT_ERROR_NULL;
    }
    if (input_count != plan->input_count) {
        return KARAT_ERROR_INPUT_COUNT;
    }
    if (scratch_bytes < plan->scratch_bytes) {
        return KARAT_ERROR_SCRATCH;
    }
    KARAT_TRY(check_buffers(plan, inputs, (karat_span){output, plan->output_bytes},
                            (karat_span){scratch, plan->scratch_bytes}));
    if (plan->output_bytes == 0) {
        return KARAT_OK;
    }
    return plan->run(plan, inputs, output, plan->scratch_bytes == 0 ? NULL : aligned(scratch));
}

size_t karat_plan_input_count(const karat_plan *plan) {
    return plan == NULL ? 0 : plan->input_count;
}

const char *karat_plan_kernel(const karat_plan *plan) {
    return plan == NULL ? "" : plan->kernel;
}
