#include "core/bytes.h"
#include "core/check.h"
#include "core/plan_header.h"

karat_status karat_setup_begin(karat_setup *setup) {
    KARAT_TRY(KARAT_CHECK_PARAMS(setup, plan));
    setup->plan_bytes = 0;
    setup->scratch_bytes = 0;
    setup->plan = NULL;
    const uint32_t flags = KARAT_LIVE_WEIGHTS | (KARAT_HOSTED ? KARAT_AHEAD_OF_TIME : 0);
    const bool known = karat_ahead_of_time(setup) ? karat_backend_is_bare(setup->max_isa)
                                                  : karat_isa_name(setup->max_isa) != NULL;
    return known && (setup->flags & ~flags) == 0 ? KARAT_OK : KARAT_ERROR_PARAMETER;
}

size_t karat_setup_threads(const karat_setup *setup) {
    if (!karat_plans_for_host(setup)) {
        return 1;
    }
    const size_t threads = setup->threads != 0 ? setup->threads : karat_default_threads();
    return threads < KARAT_MOST_THREADS ? threads : KARAT_MOST_THREADS;
}

static size_t reserve(size_t *bytes, size_t alignment, size_t count, size_t element_bytes) {
    const size_t offset = karat_round_up(*bytes, alignment);
    *bytes = karat_size_add(offset, karat_size_mul(count, element_bytes));
    return offset;
}

size_t karat_reserve_scratch(const karat_setup *setup, size_t *bytes, size_t count,
                             size_t element_bytes) {
    return reserve(bytes, karat_setup_alignment(setup), count, element_bytes);
}

size_t karat_reserve_array(karat_request *request, size_t count, size_t element_bytes) {
    const size_t offset = reserve(&request->bytes, KARAT_ALIGNMENT, count, element_bytes);
    if (KARAT_HOSTED && request->array_count == KARAT_MOST_ARRAYS) {
        request->bytes = SIZE_MAX;
    } else if (KARAT_HOSTED) {
        request->array_offsets[request->array_count] = offset;
        request->array_bytes[request->array_count++] = request->bytes - offset;
    }
    return offset;
}

/* The caller's buffers may start anywhere, so their sizes allow for aligning them. */
static size_t with_slack(size_t bytes) {
    return bytes == 0 ? 0 : karat_size_add(bytes, KARAT_ALIGNMENT - 1);
}

static size_t count_present(const karat_tensor *const *list, size_t length) {
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        count += list[i] != NULL;
    }
    return count;
}

/* Returns the end of what it wrote. */
static size_t *list_bytes(const karat_tensor *const *first, const karat_tensor *more,
                          size_t more_count, size_t *bytes) {
    for (size_t i = 0; i < KARAT_MOST_OPERANDS + more_count; i++) {
        const karat_tensor *const tensor =
            i < KARAT_MOST_OPERANDS ? first[i] : &more[i - KARAT_MOST_OPERANDS];
        if (tensor != NULL) {
            *bytes++ = karat_tensor_bytes(tensor);
        }
    }
    return bytes;
}

static karat_span span_of(const karat_tensor *constant) {
    return constant == NULL ? (karat_span){0}
                            : (karat_span){constant->data, karat_tensor_bytes(constant)};
}

static karat_status check_memory(const karat_setup *setup, const karat_request *request) {
    if (setup->memory_bytes < setup->plan_bytes) {
        return KARAT_ERROR_PLAN_MEMORY;
    }
    karat_status status = KARAT_OK;
    for (size_t i = 0; i < KARAT_MOST_ARRAYS; i++) {
        const karat_span weights = span_of(request->weights[i]);
        if (karat_span_is_missing(weights)) {
            return KARAT_ERROR_NULL;
        }
        if (karat_spans_overlap((karat_span){setup->memory, setup->plan_bytes}, weights)) {
            status = KARAT_ERROR_OVERLAP;
        }
    }
    return status;
}

static uint8_t elementwise_inputs(const karat_request *request) {
    const karat_tensor *const y = request->outputs[0];
    uint8_t inputs = 0;
    for (size_t i = 0; request->elementwise && i < KARAT_MOST_OPERANDS; i++) {
        const karat_tensor *const x = request->inputs[i];
        if (x != NULL && karat_element_count(x) == karat_element_count(y) &&
            karat_dtype_bits(x->dtype) == karat_dtype_bits(y->dtype)) {
            inputs |= (uint8_t)(1U << i);
        }
    }
    return inputs;
}

typedef struct listed_parts {
    karat_plan_parts parts;
    karat_span arrays[KARAT_MOST_ARRAYS];
} listed_parts;

static void list_parts(const karat_request *request, void *constants, karat_plan *plan,
                       listed_parts *listed) {
    karat_set_bytes(constants, 0, request->bytes);
    for (size_t i = 0; i < request->array_count; i++) {
        listed->arrays[i] =
            (karat_span){karat_at(constants, request->array_offsets[i]), request->array_bytes[i]};
    }
    listed->parts = (karat_plan_parts){
        .kernel = request->kernel.name,
        .guard = request->guard.name,
        .constants_type = request->type_name,
        .constants = constants,
        .arrays = listed->arrays,
        .array_count = request->array_count,
        .scratch_bytes = request->scratch_bytes,
        .in_place = plan->in_place | request->in_place,
        .lead = request->has_lead ? request->lead : SIZE_MAX,
    };
    plan->parts = &listed->parts;
}

void *karat_plan_make(karat_setup *setup, const karat_request *request, karat_status *status) {
    size_t bytes = sizeof(karat_plan);
    const size_t inputs =
        count_present(request->inputs, KARAT_MOST_OPERANDS) + request->more_input_count;
    const size_t outputs =
        count_present(request->outputs, KARAT_MOST_OPERANDS) + request->more_output_count;
    const size_t kept_count = 1 + count_present(request->weights, KARAT_MOST_ARRAYS);
    const size_t sizes_at = reserve(&bytes, sizeof(size_t), inputs + outputs, sizeof(size_t));
    const size_t kept_at = reserve(&bytes, 1, kept_count, sizeof(karat_span));
    const size_t parts_at = reserve(&bytes, 1, karat_ahead_of_time(setup), sizeof(listed_parts));
    const size_t constants_at = reserve(&bytes, KARAT_ALIGNMENT, request->bytes, 1);
    if (with_slack(bytes) > PTRDIFF_MAX || with_slack(request->scratch_bytes) > PTRDIFF_MAX) {
        *status = KARAT_ERROR_TOO_LARGE;
        return NULL;
    }
    setup->plan_bytes = with_slack(bytes);
    setup->scratch_bytes = with_slack(request->scratch_bytes);
    *status = setup->memory == NULL ? KARAT_OK : check_memory(setup, request);
    if (setup->memory == NULL || *status != KARAT_OK) {
        return NULL;
    }

    karat_plan *const plan = karat_aligned(setup->memory);
    void *const constants = karat_at(plan, constants_at);
    size_t *const sizes = karat_at(plan, sizes_at);
    karat_span *kept = karat_at(plan, kept_at);
    *plan = (karat_plan){
        .name = request->kernel.name,
        .kernel = request->kernel.run,
        .accepts = request->guard.accepts,
        .constants = constants,
        .input_bytes = sizes,
        .input_count = inputs,
        .output_count = outputs,
        .scratch_bytes = setup->scratch_bytes,
        .kept = kept,
        .kept_count = (uint8_t)kept_count,
        .state_count = (uint8_t)request->state_count,
        .in_place = elementwise_inputs(request),
        .refusal = (uint8_t)request->guard.refusal,
    };
    list_bytes(request->outputs, request->more_outputs, request->more_output_count,
               list_bytes(request->inputs, request->more_inputs, request->more_input_count, sizes));
    *kept++ = (karat_span){plan, bytes};
    for (size_t i = 0; i < KARAT_MOST_ARRAYS; i++) {
        if (request->weights[i] != NULL) {
            *kept++ = span_of(request->weights[i]);
        }
    }
    if (karat_ahead_of_time(setup)) {
        list_parts(request, constants, plan, karat_at(plan, parts_at));
    }
    setup->plan = plan;
    return constants;
}

karat_status karat_plan_copy(karat_setup *setup, const karat_request *request,
                             const void *constants) {
    karat_status status = KARAT_OK;
    void *const copy = karat_plan_make(setup, request, &status);
    if (copy != NULL) {
        karat_copy_bytes(copy, constants, request->bytes);
    }
    return status;
}
