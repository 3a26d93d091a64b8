/* The kernels of the pools. */
#ifndef KARAT_PORTABLE_POOL_POOL_H
#define KARAT_PORTABLE_POOL_POOL_H

#include "backends/portable/pool/window.h"
#include "backends/portable/reduce/columns.h"
#include "backends/portable/through_float.h"
#include "core/window.h"
#include <karat/base.h>

typedef struct karat_pool_walk {
    karat_axis_walk height;
    karat_axis_walk width;
    size_t channels;
    size_t pixels; /* of the output, in all images */
} karat_pool_walk;

typedef struct karat_pool_constants {
    karat_pool_walk walk;
    karat_stored_range range;
    size_t element_bytes;
    size_t threads;
    karat_isa isa;
} karat_pool_constants;

karat_kernel karat_max_pool_s8_portable, karat_max_pool_u8_portable, karat_max_pool_s16_portable;
karat_kernel karat_avg_pool_s8_portable, karat_avg_pool_u8_portable, karat_avg_pool_s16_portable;

void karat_pool_run(const karat_pool_constants *pool, const void *x, void *y,
                    karat_pool_loop *loop);

/* Defines a fixed-point kernel from its loop, which may name `pool`. */
#define KARAT_POOL_KERNEL(symbol, loop)                                                            \
    void symbol(const void *constants, const void *const *inputs, void *const *outputs,            \
                void *scratch) {                                                                   \
        (void)scratch;                                                                             \
        const karat_pool_constants *const pool = constants;                                        \
        karat_pool_run(pool, inputs[0], outputs[0], loop);                                         \
    }

typedef struct karat_real_pool_constants {
    karat_codecs codecs;
    karat_pool_walk walk;
    karat_column_plan columns;
    karat_real_range range;
    size_t threads;
    bool few_taps; /* x is float32, and a window has at most KARAT_FEW_ROWS */
} karat_real_pool_constants;

karat_kernel karat_max_pool_f32_portable, karat_max_pool_real_portable;
karat_kernel karat_avg_pool_f32_portable, karat_avg_pool_real_portable;

typedef struct karat_l2_pool_constants {
    const karat_float_ends *ends;
    karat_pool_walk walk;
    karat_real_range range;
} karat_l2_pool_constants;

karat_kernel karat_l2_pool_f32_portable, karat_l2_pool_real_portable;

/* An output pixel, and the taps of its window that lie in the image. */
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

#endif
