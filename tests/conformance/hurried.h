/*
 * Kernels as a hurried engineer writes them, each with a switch for one bug at a time. They share
 * no code with the planted faults: they measure how well diagnosis does on other people's mistakes.
 */
#ifndef TESTS_CONFORMANCE_HURRIED_H
#define TESTS_CONFORMANCE_HURRIED_H

#include "oracle/resolved.h"

typedef struct hurried_job {
    const op_call *call;
    resolved params;
    size_t count;
    void *output; /* zeroed */
    int bug;      /* 0 for none */
    pool *memory;
} hurried_job;

typedef struct hurried_bug {
    int number;
    const char *name;
    const char *cause;
} hurried_bug;

#define BUG(number, cause)                                                                         \
    { number, #number, cause }

typedef struct hurried_kernel {
    op_id op;
    karat_dtype dtype;
    bool (*run)(const hurried_job *job); /* false for a call that it does not take */
    const hurried_bug *bugs;
    size_t bug_count;
} hurried_kernel;

extern const hurried_kernel hurried_dense_int8;
extern const hurried_kernel hurried_conv_int8;
extern const hurried_kernel hurried_depthwise_int8;
extern const hurried_kernel hurried_average_int8;
extern const hurried_kernel hurried_add_int8;
extern const hurried_kernel hurried_dense_float;
extern const hurried_kernel hurried_softmax;
extern const hurried_kernel hurried_exp;
extern const hurried_kernel hurried_tanh;
extern const hurried_kernel hurried_where;
extern const hurried_kernel hurried_quantize;

/* An element of a flat array, or 0 past its end: a buggy index must not crash the test. */
static inline double peek(const karat_tensor *tensor, int64_t index) {
    return index >= 0 && (size_t)index < tensor_count(tensor) ? tensor_get(tensor, (size_t)index)
                                                              : 0;
}

/* The element of x that broadcasting pairs with one of y. */
static inline size_t paired_index(const karat_tensor *x, const karat_tensor *y, size_t index) {
    size_t coordinates[KARAT_MAX_RANK];
    size_t at = 0;
    shape_coordinates(&y->shape, index, coordinates);
    for (size_t axis = 0; axis < x->shape.rank; axis++) {
        size_t size = x->shape.sizes[axis];
        at = at * size + coordinates[y->shape.rank - x->shape.rank + axis] % size;
    }
    return at;
}

/* Whether the inputs but the bias, and the output, all have this dtype. */
static inline bool all_of_dtype(const op_call *call, karat_dtype dtype) {
    return call->output.dtype == dtype && call->inputs[0].dtype == dtype &&
           (call->input_count < 2 || call->inputs[1].dtype == dtype);
}

#endif
