/* The kernels that move stored values. Sizes are in bytes. */
#ifndef KARAT_PORTABLE_LAYOUT_KERNELS_H
#define KARAT_PORTABLE_LAYOUT_KERNELS_H

#include "backends/portable/codec.h"
#include "backends/portable/layout/box.h"
#include "core/kernel.h"

enum { KARAT_BOX_AXES = 3 };

typedef struct karat_copy_constants {
    karat_copy_axis axes[KARAT_MAX_RANK]; /* innermost first; a box is the first three */
    size_t chunk_bytes;
    size_t first;
    size_t boxes;
    size_t split; /* the axis of a box that threads divide */
    size_t threads;
    karat_isa isa;
    bool beyond_cache;
} karat_copy_constants;

karat_kernel karat_copy_portable;

typedef struct karat_concat_constants {
    const size_t *parts; /* what each input adds to a row */
    size_t input_count;
    size_t rows;
    size_t row_bytes;
    size_t threads;
    karat_isa isa;
} karat_concat_constants;

karat_kernel karat_concat_portable;

typedef struct karat_pad_axis {
    size_t size; /* in steps of the next axis inside; for the innermost, in bytes */
    size_t before;
    size_t after;
} karat_pad_axis;

typedef struct karat_pad_constants {
    karat_pad_axis axes[KARAT_MAX_RANK + 1]; /* innermost first */
    size_t rank;                             /* 0 if x is empty */
    size_t element_bytes;
    size_t y_bytes;
    uint64_t stored; /* the padding, unless it is per channel */
    float value;
    karat_codec y;
} karat_pad_constants;

karat_kernel karat_pad_portable, karat_pad_channels_portable;

/* Writes n elements of padding, from element `first` on. */
typedef void karat_pad_filler(const karat_pad_constants *pad, void *y, size_t first, size_t n);
void karat_pad_run(const karat_pad_constants *pad, const void *x, void *y, karat_pad_filler *fill);

#endif
