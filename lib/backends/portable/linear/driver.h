/* One driver for the portable kernels, and the steps that each kind of arithmetic gives it. */
#ifndef KARAT_PORTABLE_LINEAR_DRIVER_H
#define KARAT_PORTABLE_LINEAR_DRIVER_H

#include "backends/portable/linear/geometry.h"
#include "backends/portable/linear/kernels.h"
#include "core/element.h"
#include <karat/base.h>

typedef struct karat_tile {
    size_t pixels;
    size_t channels;
    size_t channel; /* the first */
    size_t y_first; /* the element of the first pixel and channel */
    size_t y_step;  /* from one pixel to the next */
    void *chunks;
    union {
        float real[KARAT_TILE][KARAT_TILE];
        uint64_t fixed[KARAT_TILE][KARAT_TILE];
    } sums;
} karat_tile;

typedef struct karat_linear_steps {
    size_t chunk_bytes;
    /* Turns n elements of x into part of a patch. */
    void (*read)(const void *constants, const void *x, size_t first, void *patch, size_t n);
    void (*start)(const void *constants, karat_tile *tile);
    /* Adds depths k to k + n - 1, which start at `patches` and lie a depth apart. */
    void (*add)(const void *constants, karat_tile *tile, const void *patches, size_t k, size_t n);
    void (*finish)(const void *constants, karat_tile *tile, void *y);
} karat_linear_steps;

/* The constants start with their karat_geometry. */
void karat_linear_drive(const karat_linear_steps *steps, const void *constants,
                        karat_linear_threads threads, const void *x, void *y, void *scratch);

/* Steps that the kernels in two files share. */
void karat_read_fixed(const void *constants, const void *x, size_t first, void *patch, size_t n);
void karat_start_fixed(const void *constants, karat_tile *tile);
void karat_add_fixed(const void *constants, karat_tile *tile, const void *patches, size_t k,
                     size_t n);

typedef int32_t karat_scale_sum(const karat_portable_fixed *plan, size_t channel, int64_t acc);

KARAT_INLINE void karat_finish_fixed(const karat_portable_fixed *plan, const karat_tile *tile,
                                     karat_dtype dtype, void *y, karat_scale_sum *scale) {
    const karat_fixed_layer *layer = &plan->layer;
    for (size_t pixel = 0; pixel < tile->pixels; pixel++) {
        for (size_t i = 0; i < tile->channels; i++) {
            const uint64_t sum = tile->sums.fixed[pixel][i];
            const int32_t value =
                scale(plan, tile->channel + i, layer->wide ? (int64_t)sum : (int32_t)sum);
            const int32_t zero_point = layer->y_zero_point;
            karat_store_fixed(
                dtype, y, tile->y_first + pixel * tile->y_step + i,
                KARAT_CLAMP(value, layer->range.low - zero_point, layer->range.high - zero_point) +
                    zero_point);
        }
    }
}

/* Channel c's weight for depth k is first[c * channel_step + k * depth_step]. */
typedef struct karat_weight_view {
    const float *first;
    size_t channel_step;
    size_t depth_step;
} karat_weight_view;

void karat_add_floats(karat_tile *tile, const float *patches, size_t patch_step,
                      karat_weight_view weights, size_t n);

/* `bias` is the tile's, or NULL. */
void karat_start_floats(karat_tile *tile, const float *bias);

#endif
