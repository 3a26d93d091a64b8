#include "core/bytes.h"
#include "core/check.h"
#include "core/plan_header.h"

karat_status karat_setup_begin(karat_setup *setup) {
    KARAT_TRY(KARAT_CHECK_PARAMS(setup, plan));
    setup->plan_bytes = 0;
    setup->scratch_bytes = 0;
    setup->plan = NULL;
    const uint32_t flags = KARAT_LIVE_WEIGHTS | (KARAT_HOSTED ? KARAT_AHEAD_OF_TIME : 0);
    const bool known = karat_ahead_of_time(setup) ? karat_isa_is_bare(setup->max_isa)
                                                  : (uint32_t)setup->max_isa < KARAT_ISA_COUNT;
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
    if (KARAT_HOSTED && request->array_count == KARAT_MOST_ARRAYS) {
        request->bytes = SIZE_MAX;
    } else if (KARAT_HOSTED) {
        request->bytes_before[request->array_count++] = request->bytes;
    }
    return reserve(&request->bytes, KARAT_ALIGNMENT, count, element_bytes);
}

/* The caller's buffers may start anywhere, so their sizes allow for aligning them. */
static size_t with_slack(size_t bytes) {
    return bytes == 0 ? 0 : karat_size_add(bytes, KARAT_ALIGNMENT - 1);
}

static size_t count_inputs(const karat_request *request) {
    size_t count = 0;
    while (count < KARAT_MOST_INPUTS && request->inputs[count] != NULL) {
        count++;
    }
    return count + request->more_input_count;
}

static karat_span weights_at(const karat_request *request, size_t i) {
    const karat_tensor *const weights = request->weight_list[i];
    return weights == NULL ? (karat_span){0}
                           : (karat_span){weights->data, karat_tensor_bytes(weights)};
}

static karat_status check_memory(const karat_setup *setup, const karat_request *request) {
    if (setup->memory_bytes < setup->plan_bytes) {
        return KARAT_ERROR_PLAN_MEMORY;
    }
    karat_status status = KARAT_OK;
    for (size_t i = 0; i < request->weight_count; i++) {
        const karat_span weights = weights_at(request, i);
        if (karat_span_is_missing(weights)) {
            return KARAT_ERROR_NULL;
        }
        if (karat_spans_overlap((karat_span){setup->memory, setup->plan_bytes}, weights)) {
            status = KARAT_ERROR_OVERLAP;
        }
    }
    return status;
}

/* Returns the end of what it wrote. */
static void *list_tensors(const karat_request *request, karat_plan *plan) {
    const karat_tensor *const y = request->output;
    for (size_t i = 0; i < plan->input_count; i++) {
        const karat_tensor *const x =
            request->more_inputs != NULL ? &request->more_inputs[i] : request->inputs[i];
        plan->input_bytes[i] = karat_tensor_bytes(x);
        if (request->elementwise && i < KARAT_MOST_INPUTS &&
            karat_element_count(x) == karat_element_count(y) &&
            karat_dtype_bits(x->dtype) == karat_dtype_bits(y->dtype)) {
            plan->in_place |= (uint8_t)(1U << i);
        }
    }
    karat_span *weights = (karat_span *)(plan->input_bytes + plan->input_count);
    for (size_t i = 0; i < plan->weight_count; i++) {
        *weights++ = weights_at(request, i);
    }
    return weights;
}

typedef struct listed_parts {
    karat_plan_parts parts;
    karat_span arrays[KARAT_MOST_ARRAYS];
} listed_parts;

static void list_parts(const karat_request *request, void *constants, uint8_t in_place,
                       listed_parts *listed) {
    karat_set_bytes(constants, 0, request->bytes);
    size_t end = request->bytes;
    for (size_t i = request->array_count; i-- > 0; end = request->bytes_before[i]) {
        const size_t start = karat_round_up(request->bytes_before[i], KARAT_ALIGNMENT);
        listed->arrays[i] = (karat_span){karat_at(constants, start), end - start};
    }
    listed->parts = (karat_plan_parts){
        .kernel = request->kernel.name,
        .guard = request->guard.name,
        .constants_type = request->type_name,
        .constants = constants,
        .arrays = listed->arrays,
        .array_count = request->array_count,
        .scratch_bytes = request->scratch_bytes,
        .in_place = in_place | request->in_place,
        .lead = request->has_lead ? request->lead : SIZE_MAX,
    };
}

void *karat_plan_make(karat_setup *setup, const karat_request *request, karat_status *status) {
    const bool ahead = karat_ahead_of_time(setup);
    const size_t inputs = count_inputs(request);
    const size_t header_at = karat_round_up(request->bytes, _Alignof(karat_plan));
    const size_t bytes = karat_size_add(header_at, sizeof(karat_plan) + inputs * sizeof(size_t) +
                                                       request->weight_count * sizeof(karat_span) +
                                                       (ahead ? sizeof(listed_parts) : 0));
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

    void *const constants = karat_aligned(setup->memory);
    karat_plan *const plan = karat_at(constants, header_at);
    *plan = (karat_plan){
        .name = request->kernel.name,
        .kernel = ahead ? NULL : request->kernel.run,
        .accepts = request->guard.accepts,
        .constants = constants,
        .scratch_bytes = setup->scratch_bytes,
        .output_bytes = karat_tensor_bytes(request->output),
        .state_count = request->state_count,
        .refusal = (uint8_t)request->guard.refusal,
        .weight_count = request->weight_count,
        .input_count = inputs,
    };
    listed_parts *const parts = list_tensors(request, plan);
    if (ahead) {
        list_parts(request, constants, plan->in_place, parts);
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
