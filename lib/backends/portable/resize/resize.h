/* The resizes. Each works out the rows of y one by one, which threads share. */
#ifndef KARAT_PORTABLE_RESIZE_RESIZE_H
#define KARAT_PORTABLE_RESIZE_RESIZE_H

#include "backends/portable/through_float.h"
#include "core/parallel.h"

typedef struct karat_resize_sizes {
    size_t batches;
    size_t input[2]; /* height and width */
    size_t output[2];
    size_t channels;
    size_t threads;
} karat_resize_sizes;

typedef struct karat_nearest_constants {
    karat_resize_sizes sizes; /* with a channel for each byte of a pixel */
    const int32_t *sources;   /* the row of x for each row of y, then the same for columns */
} karat_nearest_constants;

karat_kernel karat_resize_nearest_portable;

/* Output i lies at (i + offset) * step - offset in the input. */
typedef struct karat_bilinear_real_constants {
    const karat_float_ends *ends;
    karat_resize_sizes sizes;
    float steps[2];
    float offset;
} karat_bilinear_real_constants;

karat_kernel karat_resize_bilinear_f32_portable;
karat_kernel karat_resize_bilinear_real_portable;

enum { KARAT_BILINEAR_BITS = 10 };

/* Output i lies at start + i * step in the input, with KARAT_BILINEAR_BITS behind the point. */
typedef struct karat_bilinear_fixed_constants {
    karat_resize_sizes sizes;
    int32_t starts[2];
    int32_t steps[2];
    karat_dtype dtype;
    bool ties_away; /* from a stored 0, rather than up */
} karat_bilinear_fixed_constants;

karat_kernel karat_resize_bilinear_s8_portable;
karat_kernel karat_resize_bilinear_fixed_portable;

typedef struct karat_resize_call {
    const void *constants;
    const void *x;
    void *y;
} karat_resize_call;

/*
 * Defines a kernel for constants that have the member `sizes`. `task` is given a karat_resize_call
 * and rows of y, counted through all images.
 */
#define KARAT_RESIZE_KERNEL(symbol, type, task)                                                    \
    void symbol(const void *constants, const void *const *inputs, void *const *outputs,            \
                void *scratch) {                                                                   \
        (void)scratch;                                                                             \
        const karat_resize_sizes *const sizes = &((const type *)constants)->sizes;                 \
        karat_parallel_for(sizes->threads, sizes->batches * sizes->output[0], task,                \
                           &(karat_resize_call){constants, inputs[0], outputs[0]});                \
    }

#endif
