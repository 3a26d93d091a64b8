/* A layer's sizes as a plan keeps them, and which elements of x each output pixel reads. */
#ifndef KARAT_KERNELS_LINEAR_GEOMETRY_H
#define KARAT_KERNELS_LINEAR_GEOMETRY_H

#include "core/linear.h"

/* karat_linear tells what the fields that it shares mean. */
typedef struct karat_geometry {
    karat_linear_kind kind;
    karat_axis_walk rows;
    karat_axis_walk columns;
    size_t groups;
    size_t group_inputs;
    size_t group_outputs;
    size_t weight_output_stride;
    size_t weight_depth_stride;
    size_t inputs;  /* channels of x */
    size_t outputs; /* channels of y */
    size_t depth;   /* weights for one output channel */
    size_t lines;   /* rows of y, in all images together */
    size_t pixels;  /* of y, in all images together */
} karat_geometry;

karat_geometry karat_geometry_of(const karat_linear *layer);

/* The layer's multiply-adds, sticking at SIZE_MAX. */
size_t karat_geometry_work(const karat_geometry *geometry);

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

#endif
