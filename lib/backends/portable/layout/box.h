/* The inner loop of the ops that rearrange elements: a strided copy over three axes. */
#ifndef KARAT_PORTABLE_LAYOUT_BOX_H
#define KARAT_PORTABLE_LAYOUT_BOX_H

#include <karat/api.h>

/* Strides are in bytes. */
typedef struct karat_copy_axis {
    size_t size;
    ptrdiff_t from;
    ptrdiff_t to;
} karat_copy_axis;

/* A chunk is the longest run of bytes that stays together. Those along a row touch in `to`. */
typedef struct karat_box {
    karat_copy_axis planes;
    karat_copy_axis rows;
    karat_copy_axis chunks;
    size_t chunk_bytes;
} karat_box;

/* No size is 0. The pointers need no alignment. */
typedef void karat_box_loop(const karat_box *box, const uint8_t *from, uint8_t *to);
karat_box_loop karat_copy_box;

#endif
