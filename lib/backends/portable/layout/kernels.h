/* The kernels that move stored values. Sizes are in bytes. */
#ifndef KARAT_PORTABLE_LAYOUT_KERNELS_H
#define KARAT_PORTABLE_LAYOUT_KERNELS_H

#include "backends/portable/codec.h"
#include "backends/portable/layout/box.h"
#include "core/kernel.h"
#include <karat/base.h>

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

/*
 * Adds the next axis outwards, or joins it to `inner` if that has no padding. Returns where it
 * went. `stride` goes from y's bytes in one step along the axis to those in all of it.
 */
KARAT_INLINE karat_pad_axis *karat_pad_add_axis(karat_pad_axis *inner, size_t size, int32_t before,
                                                int32_t after, size_t *stride) {
    if (inner->before + inner->after > 0) {
        (++inner)->size = 1;
    }
    *inner =
        (karat_pad_axis){inner->size * size, (size_t)before * *stride, (size_t)after * *stride};
    *stride *= (size_t)before + size + (size_t)after;
    return inner;
}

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

/* Pads y from byte `first` on. */
typedef void karat_pad_filler(const karat_pad_constants *pad, void *y, size_t first, size_t bytes);

/* All the padding between two rows of x is filled at once. */
KARAT_INLINE void karat_pad_run(const karat_pad_constants *pad, const uint8_t *x, uint8_t *y,
                                karat_pad_filler *fill) {
    const karat_pad_axis *const axes = pad->axes;
    const size_t rank = pad->rank;
    const size_t row = axes[0].size;
    size_t left[KARAT_MAX_RANK + 1];
    size_t written = 0;
    size_t gap = 0;
    for (size_t i = 0; i < rank; i++) {
        left[i] = axes[i].size;
        gap += axes[i].before;
    }
    for (size_t axis = 0; axis < rank; x += row) {
        fill(pad, y, written, gap);
        karat_copy_bytes(y + written + gap, x, row);
        written += gap + row;
        gap = axes[0].before + axes[0].after;
        for (axis = 1; axis < rank && --left[axis] == 0; axis++) {
            left[axis] = axes[axis].size;
            gap += axes[axis].before + axes[axis].after;
        }
    }
    fill(pad, y, written, pad->y_bytes - written);
}

#endif
