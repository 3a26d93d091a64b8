/* The vector loop for boxes that transpose: it reads along their rows' axis and interleaves. */
#ifndef KARAT_VECTOR_BOX_H
#define KARAT_VECTOR_BOX_H

#include "backends/portable/layout/box.h"
#include "backends/vector/groups.h"

enum { BLOCK_BYTES = sizeof(block16) };

/* The chunks of a and b in turn: their first halves in zipped[0], their second in zipped[1]. */
KARAT_INLINE void zip_blocks(size_t bytes, block16 a, block16 b, block16 *zipped) {
    typedef uint16_t by2 __attribute__((vector_size(16)));
    typedef uint32_t by4 __attribute__((vector_size(16)));
    typedef uint64_t by8 __attribute__((vector_size(16)));
    if (bytes == 1) {
        zipped[0] =
            __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
        zipped[1] = __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14,
                                            30, 15, 31);
    } else if (bytes == 2) {
        zipped[0] = (block16)__builtin_shufflevector((by2)a, (by2)b, 0, 8, 1, 9, 2, 10, 3, 11);
        zipped[1] = (block16)__builtin_shufflevector((by2)a, (by2)b, 4, 12, 5, 13, 6, 14, 7, 15);
    } else if (bytes == 4) {
        zipped[0] = (block16)__builtin_shufflevector((by4)a, (by4)b, 0, 4, 1, 5);
        zipped[1] = (block16)__builtin_shufflevector((by4)a, (by4)b, 2, 6, 3, 7);
    } else {
        zipped[0] = (block16)__builtin_shufflevector((by8)a, (by8)b, 0, 2);
        zipped[1] = (block16)__builtin_shufflevector((by8)a, (by8)b, 1, 3);
    }
}

/*
 * Three is coprime to the chunks in a block, so a line's chunks all go to different places of the
 * three blocks that come out. One shuffle puts them there, and the blocks are then blends.
 */
KARAT_INLINE void interleave_three(size_t bytes, const block16 *lines, block16 *mixed) {
    const size_t side = BLOCK_BYTES / bytes;
    block16 placed[3];
    UNROLLED for (size_t line = 0; line < 3; line++) {
        block16 index = {0};
        UNROLLED for (size_t i = 0; i < BLOCK_BYTES; i++) {
            index[(i / bytes * 3 + line) % side * bytes + i % bytes] = (uint8_t)i;
        }
        placed[line] = block16_lookup(lines[line], index);
    }
    const block16 numbers = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    UNROLLED for (size_t block = 0; block < 3; block++) {
        const block16 line = (numbers / (uint8_t)bytes + (uint8_t)(block * side)) % 3;
        mixed[block] = block16_select((block16)(line == 0), placed[0],
                                      block16_select((block16)(line == 1), placed[1], placed[2]));
    }
}

/* Quicker for chunks of four bytes. */
KARAT_INLINE void interleave_three_quads(quad a, quad b, quad c, block16 *mixed) {
    const quad ab = __builtin_shufflevector(a, b, 0, 2, 4, 6);
    const quad bc = __builtin_shufflevector(b, c, 1, 3, 5, 7);
    const quad ca = __builtin_shufflevector(c, a, 0, 2, 5, 7);
    mixed[0] = (block16)__builtin_shufflevector(ab, ca, 0, 2, 4, 6);
    mixed[1] = (block16)__builtin_shufflevector(bc, ab, 0, 2, 5, 7);
    mixed[2] = (block16)__builtin_shufflevector(ca, bc, 1, 3, 5, 7);
}

/* Interleaves a block of each of `lines` lines: three, or a power of two up to 16. */
KARAT_INLINE void interleave(size_t bytes, size_t lines, const uint8_t *from, ptrdiff_t from_step,
                             uint8_t *to, ptrdiff_t to_step) {
    block16 blocks[BLOCK_BYTES];
    block16 mixed[BLOCK_BYTES];
    const int rounds = __builtin_ctzll(lines);
    UNROLLED for (size_t i = 0; i < lines; i++) {
        blocks[i] = block16_load(from + (ptrdiff_t)i * from_step, BLOCK_BYTES);
    }
    if (lines == 3 && bytes == sizeof(float)) {
        interleave_three_quads((quad)blocks[0], (quad)blocks[1], (quad)blocks[2], mixed);
    } else if (lines == 3) {
        interleave_three(bytes, blocks, mixed);
    }
    UNROLLED for (int round = 0; round < rounds; round++) {
        UNROLLED for (size_t i = 0; i < lines / 2; i++) {
            zip_blocks(bytes, blocks[i], blocks[i + lines / 2], &mixed[2 * i]);
        }
        UNROLLED for (size_t i = 0; i < lines; i++) {
            blocks[i] = mixed[i];
        }
    }
    UNROLLED for (size_t i = 0; i < lines; i++) {
        __builtin_memcpy(to + (ptrdiff_t)i * to_step, &mixed[i], BLOCK_BYTES);
    }
}

/* The same into rows that touch. Lines enough for several square tiles take fewer shuffles so. */
KARAT_INLINE void interleave_densely(size_t bytes, size_t lines, const uint8_t *from,
                                     ptrdiff_t from_step, uint8_t *to) {
    const size_t side = BLOCK_BYTES / bytes;
    if (lines == 3 || lines <= side) {
        interleave(bytes, lines, from, from_step, to, BLOCK_BYTES);
        return;
    }
    UNROLLED for (size_t line = 0; line < lines; line += side) {
        interleave(bytes, side, from + (ptrdiff_t)line * from_step, from_step, to + line * bytes,
                   (ptrdiff_t)(lines * bytes));
    }
}

/* For rows of `lines` chunks that touch. The last block overlaps the one before it. */
KARAT_INLINE void interleave_planes(size_t bytes, size_t lines, karat_box box, const uint8_t *from,
                                    uint8_t *to) {
    const size_t last = box.rows.size * bytes - BLOCK_BYTES;
    for (ptrdiff_t plane = 0; plane < (ptrdiff_t)box.planes.size; plane++) {
        const uint8_t *const source = from + plane * box.planes.from;
        uint8_t *const target = to + plane * box.planes.to;
        for (size_t at = 0; at < last; at += BLOCK_BYTES) {
            interleave_densely(bytes, lines, source + at, box.chunks.from, target + at * lines);
        }
        interleave_densely(bytes, lines, source + last, box.chunks.from, target + last * lines);
    }
}

/* In square tiles, a cache line of each row at a time. The last tiles overlap others. */
KARAT_INLINE void transpose_plane(size_t bytes, const karat_box *box, const uint8_t *from,
                                  uint8_t *to) {
    const size_t side = BLOCK_BYTES / bytes;
    const size_t band = 64 / bytes;
    for (size_t first = 0; first < box->chunks.size; first += band) {
        const size_t end = KARAT_MIN(first + band, box->chunks.size);
        for (size_t row = 0; row < box->rows.size; row += side) {
            const size_t top = KARAT_MIN(row, box->rows.size - side);
            for (size_t chunk = first; chunk < end; chunk += side) {
                const size_t left = KARAT_MIN(chunk, box->chunks.size - side);
                interleave(bytes, side, from + top * bytes + (ptrdiff_t)left * box->chunks.from,
                           box->chunks.from, to + (ptrdiff_t)top * box->rows.to + left * bytes,
                           box->rows.to);
            }
        }
    }
}

KARAT_INLINE void transpose_as(size_t bytes, karat_box box, const uint8_t *from, uint8_t *to) {
    const size_t lines = box.rows.to == (ptrdiff_t)(box.chunks.size * bytes) ? box.chunks.size : 0;
    if (lines == 2) {
        interleave_planes(bytes, 2, box, from, to);
    } else if (lines == 3) {
        interleave_planes(bytes, 3, box, from, to);
    } else if (lines == 4) {
        interleave_planes(bytes, 4, box, from, to);
    } else if (lines == 8) {
        interleave_planes(bytes, 8, box, from, to);
    } else if (box.chunks.size * bytes < BLOCK_BYTES) {
        karat_copy_box(&box, from, to);
    } else {
        for (ptrdiff_t plane = 0; plane < (ptrdiff_t)box.planes.size; plane++) {
            transpose_plane(bytes, &box, from + plane * box.planes.from,
                            to + plane * box.planes.to);
        }
    }
}

static void copy_box(const karat_box *box, const uint8_t *from, uint8_t *to) {
    const size_t bytes = box->chunk_bytes;
    const bool transposes =
        box->rows.from == (ptrdiff_t)bytes && box->rows.size * bytes >= BLOCK_BYTES;
    if (transposes && bytes == 1) {
        transpose_as(1, *box, from, to);
    } else if (transposes && bytes == 2) {
        transpose_as(2, *box, from, to);
    } else if (transposes && bytes == 4) {
        transpose_as(4, *box, from, to);
    } else if (transposes && bytes == 8) {
        transpose_as(8, *box, from, to);
    } else {
        karat_copy_box(box, from, to);
    }
}

#endif
