/* Which elements of x each output pixel reads. */
#ifndef KARAT_PORTABLE_LINEAR_GEOMETRY_H
#define KARAT_PORTABLE_LINEAR_GEOMETRY_H

#include "core/linear.h"
#include "core/size.h"

/* The layer's multiply-adds, sticking at SIZE_MAX. */
static inline size_t karat_geometry_work(const karat_geometry *geometry) {
    const size_t work = karat_size_mul(geometry->pixels * geometry->outputs, geometry->depth);
    return geometry->kind == KARAT_LINEAR_TRANSPOSED
               ? work / geometry->rows.stride / geometry->columns.stride
               : work;
}

/* Whether output o reads input o and no other. */
static inline bool karat_is_pointwise(const karat_axis_walk *walk) {
    return walk->taps == 1 && walk->stride == 1 && walk->output == walk->input;
}

/* Pointwise windows, and windows as large as the image, make dense layers. False for others. */
bool karat_lower_to_dense(karat_geometry *geometry);

/* One output channel's int8 weights. */
typedef struct karat_weight_row {
    const int8_t *weights;
    size_t first;
    size_t step;
    size_t depth;
} karat_weight_row;

static inline int32_t karat_weight_at(const karat_weight_row *row, size_t k) {
    return row->weights[row->first + k * row->step];
}

/* Taps first, first + stride, ... of a transposed convolution read inputs input, input - 1, ... */
typedef struct karat_tap_range {
    size_t first;
    size_t count;
    size_t input;
} karat_tap_range;

/* Pixels of y that use the same weights: first, first + step, ... */
typedef struct karat_pixel_run {
    size_t first;
    size_t step;
    size_t count;
    karat_tap_range rows; /* transposed convolutions only; `input` counts through all images */
    karat_tap_range columns;
} karat_pixel_run;

/*
 * Steps through one line of a transposed convolution in runs of up to `most` pixels that have the
 * same taps. Start with a run of zeros. Returns false when none is left.
 */
bool karat_next_transposed_run(const karat_geometry *geometry, size_t line, size_t most,
                               karat_pixel_run *run);

/* One tap of a transposed run. The run's later pixels read the pixels of x that follow. */
typedef struct karat_run_tap {
    size_t tap;   /* row * width + column */
    size_t pixel; /* of x */
} karat_run_tap;

static inline size_t karat_run_taps(const karat_pixel_run *run) {
    return run->rows.count * run->columns.count;
}

karat_run_tap karat_run_tap_at(const karat_geometry *geometry, const karat_pixel_run *run,
                               size_t index);

/* The input that an output's tap reads. Padding before the image wraps to far above its size. */
static inline size_t karat_tap_input(const karat_axis_walk *walk, size_t output, size_t tap) {
    return output * walk->stride + tap * walk->dilation - walk->pad_before;
}

/* How many inputs lie from the first tap of an output to the last tap of the `count`-th on. */
static inline size_t karat_walk_span(const karat_axis_walk *walk, size_t count) {
    return (count - 1) * walk->stride + (walk->taps - 1) * walk->dilation + 1;
}

/* The taps from `first` up to `end` that fall inside the image; `first` reads element `input`. */
typedef struct karat_taps {
    size_t first;
    size_t end;
    size_t input;
} karat_taps;

/* For a window whose first tap reads `corner`, as karat_tap_input gives it. */
karat_taps karat_taps_inside(const karat_axis_walk *walk, size_t corner);

#endif
