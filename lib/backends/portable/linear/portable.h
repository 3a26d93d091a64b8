/* The plain C kernels: one driver, and the steps that each form of arithmetic gives it. */
#ifndef KARAT_KERNELS_LINEAR_PORTABLE_H
#define KARAT_KERNELS_LINEAR_PORTABLE_H

#include "backends/portable/linear/geometry.h"

karat_linear_planner karat_portable_plan_f32;
karat_linear_planner karat_portable_plan_real;
karat_linear_planner karat_portable_plan_fixed;
karat_linear_planner karat_portable_plan_depthwise_f32;

/* A tile is up to TILE pixels by TILE channels. A channel's weights are decoded by the CHUNK. */
enum { KARAT_TILE = 4, KARAT_CHUNK = 64 };

/* x in a patch and weights in a chunk are floats, or int32 less their zero point. */
enum { KARAT_CELL_BYTES = 4 };

typedef struct karat_tile {
    size_t pixels;
    size_t channels;
    size_t channel; /* the first */
    size_t y_first; /* the element of the first pixel and channel */
    size_t y_step;  /* from one pixel to the next */
    void *chunks;   /* room for TILE * CHUNK cells, if the steps ask for it */
    union {
        float real[KARAT_TILE][KARAT_TILE];
        uint64_t fixed[KARAT_TILE][KARAT_TILE];
    } sums;
} karat_tile;

typedef struct karat_portable_plan karat_portable_plan;

typedef struct karat_portable_steps {
    const char *names[KARAT_LINEAR_TRANSPOSED + 1];
    bool needs_chunks;
    /* Turns n elements of x into cells. */
    void (*read)(const karat_portable_plan *plan, const void *x, size_t first, void *cells,
                 size_t n);
    void (*start)(const karat_portable_plan *plan, karat_tile *tile);
    /* Adds depths k to k + n - 1, whose cells start at `patches` and lie a depth apart. */
    void (*add)(const karat_portable_plan *plan, karat_tile *tile, const void *patches, size_t k,
                size_t n);
    void (*finish)(const karat_portable_plan *plan, karat_tile *tile, void *y);
} karat_portable_steps;

/* The first member of each form's own plan. */
struct karat_portable_plan {
    karat_plan base;
    karat_geometry geometry;
    const karat_portable_steps *steps;
    size_t thread_bytes;
    size_t patches_offset;
};

/* As karat_plan_open, for a plan of `plan_bytes` that starts with a karat_portable_plan. */
void *karat_portable_open(const karat_linear *layer, karat_setup *setup,
                          const karat_portable_steps *steps, size_t plan_bytes,
                          karat_status *status);

#endif
