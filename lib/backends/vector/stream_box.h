/*
 * Boxes too large for any cache. An ordinary store first reads its line from memory, which would be
 * a third of the traffic, so these go around the caches.
 */
#ifndef KARAT_VECTOR_STREAM_BOX_H
#define KARAT_VECTOR_STREAM_BOX_H

#include "backends/vector/box.h"

enum { STAGED_BYTES = 2048, SHORTEST_STREAMED = 256, LONGEST_STREAMED = 1 << 20 };

/* At least a block. */
KARAT_INLINE void stream_bytes(uint8_t *to, const uint8_t *from, size_t bytes) {
    size_t at = -(uintptr_t)to % BLOCK_BYTES;
    if (at > 0) {
        __builtin_memcpy(to, from, BLOCK_BYTES);
    }
    _Pragma("GCC unroll 4") for (; at + BLOCK_BYTES <= bytes; at += BLOCK_BYTES) {
        block16_stream(to + at, block16_load(from + at, BLOCK_BYTES));
    }
    if (at < bytes) {
        __builtin_memcpy(to + bytes - BLOCK_BYTES, from + bytes - BLOCK_BYTES, BLOCK_BYTES);
    }
}

static void stream_chunks(karat_box box, const uint8_t *from, uint8_t *to) {
    for (ptrdiff_t plane = 0; plane < (ptrdiff_t)box.planes.size; plane++) {
        for (ptrdiff_t row = 0; row < (ptrdiff_t)box.rows.size; row++) {
            const uint8_t *const source = from + plane * box.planes.from + row * box.rows.from;
            uint8_t *const target = to + plane * box.planes.to + row * box.rows.to;
            for (ptrdiff_t chunk = 0; chunk < (ptrdiff_t)box.chunks.size; chunk++) {
                stream_bytes(target + chunk * box.chunks.to, source + chunk * box.chunks.from,
                             box.chunk_bytes);
            }
        }
    }
}

/* Puts some planes together in the first cache, and fetches as many again from there on. */
KARAT_INLINE void stream_some_planes(const karat_box *box, const uint8_t *from, uint8_t *to) {
    _Alignas(KARAT_ALIGNMENT) uint8_t staged[STAGED_BYTES];
    const size_t bytes = box->planes.size * (size_t)box->planes.to;
    const uintptr_t next = (uintptr_t)from + box->planes.size * (size_t)box->planes.from;
    for (size_t at = 0; at < bytes; at += KARAT_ALIGNMENT) {
        __builtin_prefetch((const void *)(next + at));
    }
    copy_box(box, from, staged);
    stream_bytes(to, staged, bytes);
}

/* For small planes that touch in y. Two runs of addresses in turn come faster than one. */
static void stream_planes(karat_box box, const uint8_t *from, uint8_t *to) {
    const ptrdiff_t planes = (ptrdiff_t)box.planes.size;
    const ptrdiff_t turn = KARAT_MAX(STAGED_BYTES / 2 / box.planes.to, (ptrdiff_t)1);
    const ptrdiff_t run = planes / (2 * turn) * turn;
    box.planes.size = (size_t)turn;
    for (ptrdiff_t first = 0; first < run; first += turn) {
        for (ptrdiff_t plane = first; plane < 2 * run; plane += run) {
            stream_some_planes(&box, from + plane * box.planes.from, to + plane * box.planes.to);
        }
    }
    box.planes.size = (size_t)(planes - 2 * run);
    if (box.planes.size > 0) {
        copy_box(&box, from + 2 * run * box.planes.from, to + 2 * run * box.planes.to);
    }
}

static void stream_box(const karat_box *box, const uint8_t *from, uint8_t *to) {
    const size_t row_bytes = box->chunks.size * box->chunk_bytes;
    const size_t plane_bytes = box->rows.size * row_bytes;
    const bool touch =
        box->rows.to == (ptrdiff_t)row_bytes && box->planes.to == (ptrdiff_t)plane_bytes;
    if (box->chunk_bytes >= SHORTEST_STREAMED && box->chunk_bytes <= LONGEST_STREAMED) {
        stream_chunks(*box, from, to);
    } else if (touch && plane_bytes >= BLOCK_BYTES && plane_bytes <= STAGED_BYTES) {
        stream_planes(*box, from, to);
    } else {
        copy_box(box, from, to);
    }
    end_streaming();
}

#endif
