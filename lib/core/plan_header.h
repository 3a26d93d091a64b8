/* What the public API keeps behind a kernel's constants, to check each run. */
#ifndef KARAT_CORE_PLAN_HEADER_H
#define KARAT_CORE_PLAN_HEADER_H

#include "core/planner.h"

/* Behind the inputs' sizes come the weights' spans, and then any karat_plan_parts. */
struct karat_plan {
    const char *name;
    karat_kernel *kernel; /* NULL if it was made ahead of time */
    karat_guard *accepts;
    const void *constants;
    size_t scratch_bytes;
    size_t output_bytes;
    uint8_t state_count; /* so many last inputs are also outputs, after the first */
    uint8_t in_place;    /* bit i: the first output may be input i */
    uint8_t refusal;
    uint8_t weight_count;
    size_t input_count;
    size_t input_bytes[];
};

static inline const karat_span *karat_plan_weights(const karat_plan *plan) {
    return (const karat_span *)(plan->input_bytes + plan->input_count);
}

static inline void *karat_aligned(void *buffer) {
    return karat_at(buffer, -(uintptr_t)buffer % KARAT_ALIGNMENT);
}

static inline bool karat_span_is_missing(karat_span span) {
    return span.data == NULL && span.bytes > 0;
}

static inline bool karat_spans_overlap(karat_span a, karat_span b) {
    const uintptr_t from_a = (uintptr_t)a.data;
    const uintptr_t from_b = (uintptr_t)b.data;
    return from_a < from_b + b.bytes && from_b < from_a + a.bytes && a.bytes > 0 && b.bytes > 0;
}

#endif
