#include "backends/portable/layout/box.h"

#include "core/config.h"
#include <karat/base.h>

/* A transposition takes this many chunks of each row at a time, so that their lines stay cached. */
enum { CHUNKS_AT_ONCE = 16, CACHE_LINE = 64 };

/* `bytes` is 0 for chunks of any size. */
KARAT_INLINE void copy_chunks(size_t bytes, const karat_box *box, const uint8_t *from, uint8_t *to,
                              size_t n) {
    const ptrdiff_t step = box->chunks.from;
    size_t i = 0;
    /* On a microcontroller, a loop's branch costs as much as moving a byte. */
    for (; !KARAT_HOSTED && bytes == 1 && i < n / 4 * 4; i += 4) {
        const uint8_t *const next = from + (ptrdiff_t)i * step;
        const uint8_t four[] = {next[0], next[step], next[2 * step], next[3 * step]};
        to[i] = four[0];
        to[i + 1] = four[1];
        to[i + 2] = four[2];
        to[i + 3] = four[3];
    }
    for (; i < n; i++) {
        if (bytes == 0) {
            karat_copy_bytes(to + i * box->chunk_bytes, from + (ptrdiff_t)i * step,
                             box->chunk_bytes);
        } else {
            __builtin_memcpy(to + i * bytes, from + (ptrdiff_t)i * step, bytes);
        }
    }
}

KARAT_INLINE void copy_as(size_t bytes, karat_box box, const uint8_t *from, uint8_t *to) {
    const bool transposes = KARAT_HOSTED && box.chunk_bytes < CACHE_LINE &&
                            KARAT_ABS(box.rows.from) < KARAT_ABS(box.chunks.from);
    const size_t at_once = transposes ? CHUNKS_AT_ONCE : box.chunks.size;
    for (ptrdiff_t plane = 0; plane < (ptrdiff_t)box.planes.size; plane++) {
        for (size_t chunk = 0; chunk < box.chunks.size; chunk += at_once) {
            const size_t n = KARAT_MIN(at_once, box.chunks.size - chunk);
            const uint8_t *const source =
                from + plane * box.planes.from + (ptrdiff_t)chunk * box.chunks.from;
            uint8_t *const target = to + plane * box.planes.to + chunk * box.chunk_bytes;
            for (ptrdiff_t row = 0; row < (ptrdiff_t)box.rows.size; row++) {
                copy_chunks(bytes, &box, source + row * box.rows.from, target + row * box.rows.to,
                            n);
            }
        }
    }
}

void karat_copy_box(const karat_box *box, const uint8_t *from, uint8_t *to) {
    switch (box->chunk_bytes) {
    case 1:
        copy_as(1, *box, from, to);
        break;
    case 2:
        copy_as(2, *box, from, to);
        break;
    case 4:
        copy_as(4, *box, from, to);
        break;
    case 8:
        copy_as(8, *box, from, to);
        break;
    default:
        copy_as(0, *box, from, to);
    }
}
