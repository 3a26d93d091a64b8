/* What the public API keeps in front of a kernel's constants, to check each run. */
#ifndef KARAT_CORE_PLAN_HEADER_H
#define KARAT_CORE_PLAN_HEADER_H

#include "core/planner.h"

struct karat_plan {
    const char *name;
    karat_kernel *kernel;
    karat_guard *accepts;
    const void *constants;
    const size_t *input_bytes; /* and behind them the outputs' */
    size_t input_count;
    size_t output_count;
    size_t scratch_bytes;
    const karat_span *kept; /* what no run may write to: the plan itself and constant tensors */
    const karat_plan_parts *parts; /* only if it was made ahead of time */
    uint8_t kept_count;
    uint8_t state_count;
    uint8_t in_place; /* bit i: output 0 may be input i */
    uint8_t refusal;
};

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
