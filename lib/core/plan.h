/* Kernels whose plan is a struct that starts with a karat_plan. core/planner.h replaces this. */
#ifndef KARAT_CORE_PLAN_H
#define KARAT_CORE_PLAN_H

#include "core/backend.h"
#include "core/plan_header.h"

typedef karat_status karat_old_kernel(const karat_plan *plan, const void *const *inputs,
                                      void *output, void *scratch);
#define karat_kernel karat_old_kernel

typedef struct karat_plan_request {
    karat_kernel *run;
    const char *kernel;   /* family, dtype and path: "conv_s8_avx2" */
    size_t plan_bytes;    /* the kernel's struct and what karat_reserve put behind it */
    size_t scratch_bytes; /* for all threads together */
    size_t threads;       /* 0 means 1 */
    const karat_tensor *inputs[3];
    const karat_tensor *input_array; /* in place of `inputs`, for any number of them */
    size_t input_count;
    const karat_tensor *weights; /* these two may be NULL */
    const karat_tensor *bias;
    const karat_tensor *output;
    bool elementwise; /* the output may be an input with its element count and size */
} karat_plan_request;

/* Adds an aligned array to a block of `*bytes` bytes, and returns its offset. */
static inline size_t karat_reserve(size_t *bytes, size_t count, size_t element_bytes) {
    const size_t offset = karat_round_up(*bytes, KARAT_ALIGNMENT);
    *bytes = karat_size_add(offset, karat_size_mul(count, element_bytes));
    return offset;
}

/*
 * The last step that may fail. Reports the sizes and, given memory, fills in the karat_plan at its
 * start. Returns that plan for the caller to finish, or NULL, when the caller returns `*status`.
 */
void *karat_plan_open(karat_setup *setup, const karat_plan_request *request, karat_status *status);

#endif
