/* What the public API keeps behind a kernel's constants, to check each run. */
#ifndef KARAT_CORE_PLAN_HEADER_H
#define KARAT_CORE_PLAN_HEADER_H

#include "core/planner.h"

/* Behind `kept` come the sizes of the inputs and the outputs, and then any karat_plan_parts. */
struct karat_plan {
    const char *name;
    karat_kernel *kernel; /* NULL if it was made ahead of time */
    karat_guard *accepts;
    size_t input_count;
    size_t scratch_bytes;
    uint8_t output_count; /* all but the first are state, and so are the last inputs too */
    uint8_t in_place;     /* bit i: output 0 may be input i */
    uint8_t refusal;
    uint8_t kept_count;
    karat_span kept[]; /* what no run may write to: the constants with all this, then the weights */
};

static inline const size_t *karat_plan_sizes(const karat_plan *plan) {
    return (const size_t *)(plan->kept + plan->kept_count);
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
    return a.bytes > 0 && b.bytes > 0 && (from_a - from_b < b.bytes || from_b - from_a < a.bytes);
}

#endif
