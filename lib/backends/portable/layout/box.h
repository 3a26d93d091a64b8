/* The kernel of the ops that rearrange elements: a strided copy over three axes. */
#ifndef KARAT_KERNELS_LAYOUT_BOX_H
#define KARAT_KERNELS_LAYOUT_BOX_H

#include <karat/api.h>

/* Strides are in bytes. */
typedef struct karat_copy_axis {
    size_t size;
    ptrdiff_t from;
    ptrdiff_t to;
} karat_copy_axis;

/* A cell is the longest run of bytes that stays together. Those along a row touch in `to`. */
typedef struct karat_box {
    karat_copy_axis planes;
    karat_copy_axis rows;
    karat_copy_axis cells;
    size_t cell_bytes;
} karat_box;

/* No size is 0. The pointers need no alignment. */
typedef void karat_box_kernel(const karat_box *box, const uint8_t *from, uint8_t *to);
karat_box_kernel karat_copy_box;

#endif
