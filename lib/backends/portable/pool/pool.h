/* The drivers of the pools. */
#ifndef KARAT_KERNELS_POOL_POOL_H
#define KARAT_KERNELS_POOL_POOL_H

#include "backends/portable/pool/window.h"
#include "backends/portable/real_ends.h"
#include "core/parallel.h"
#include "core/plan.h"
#include "core/window.h"
#include <karat/base.h>

typedef struct karat_pool_walk {
    karat_axis_walk height;
    karat_axis_walk width;
    size_t channels;
    size_t pixels; /* of the output, in all images */
} karat_pool_walk;

/* A checked call. */
typedef struct karat_pool_call {
    const karat_tensor *x;
    const karat_tensor *y;
    karat_activation activation;
    karat_pool_walk walk;
} karat_pool_call;

karat_status karat_pool_fixed_prepare(const karat_pool_call *call, karat_pool_kernel *kernel,
                                      const char *name, karat_setup *setup);
karat_status karat_pool_real_prepare(const karat_pool_call *call, bool average,
                                     const karat_real_ends *ends, karat_setup *setup);

/* An output pixel, and the cells of its window that lie in the image. */
typedef struct karat_pool_cursor {
    size_t image;
    size_t row;
    size_t column;
    size_t first; /* an element of x */
    size_t rows;
    size_t columns;
} karat_pool_cursor;

static inline karat_pool_cursor karat_pool_cursor_at(const karat_pool_walk *walk, size_t pixel) {
    const size_t line = pixel / walk->width.output;
    return (karat_pool_cursor){.image = line / walk->height.output,
                               .row = line % walk->height.output,
                               .column = pixel % walk->width.output};
}

/* Returns the first input of an output's window, and sets `count`. */
static inline size_t karat_pool_clip(const karat_axis_walk *walk, size_t output, size_t *count) {
    const size_t start = output * walk->stride;
    const size_t first = KARAT_MAX(start, walk->pad_before);
    *count = KARAT_MIN(start + walk->taps, walk->pad_before + walk->input) - first;
    return first - walk->pad_before;
}

/* Finds the window of the cursor's pixel, and moves on to the next pixel. */
static inline void karat_pool_step(const karat_pool_walk *walk, karat_pool_cursor *at) {
    const size_t top = karat_pool_clip(&walk->height, at->row, &at->rows);
    const size_t left = karat_pool_clip(&walk->width, at->column, &at->columns);
    at->first =
        ((at->image * walk->height.input + top) * walk->width.input + left) * walk->channels;
    if (++at->column == walk->width.output) {
        at->column = 0;
        if (++at->row == walk->height.output) {
            at->row = 0;
            at->image++;
        }
    }
}

static inline size_t karat_pool_most_cells(const karat_pool_walk *walk) {
    return KARAT_MIN(walk->height.taps, walk->height.input) *
           KARAT_MIN(walk->width.taps, walk->width.input);
}

/* All but the kernel and the sizes. */
static inline karat_plan_request karat_pool_request(const karat_pool_call *call,
                                                    const karat_setup *setup) {
    enum { THREAD_GRAIN = 256 * 1024 };
    const karat_pool_walk *const walk = &call->walk;
    const size_t work = karat_size_mul(walk->pixels * walk->channels, karat_pool_most_cells(walk));
    return (karat_plan_request){
        .threads = karat_threads_writing(
            call->y, karat_threads_for(karat_setup_threads(setup), work, THREAD_GRAIN)),
        .inputs = {call->x},
        .input_count = 1,
        .output = call->y,
    };
}

#endif
