/* The memory planner: gives each block an offset in one arena, by its lifetime. */
#ifndef CLI_COMPILE_ARENA_H
#define CLI_COMPILE_ARENA_H

#include "util/pool.h"
#include <stdbool.h>
#include <stdint.h>

/* Every offset is a multiple of this: enough for any element, and for a kernel's scratch. */
enum { ARENA_ALIGNMENT = 8 };

#define ARENA_NO_LEAD SIZE_MAX

typedef struct arena_block {
    size_t bytes;
    size_t first; /* it is live from this time to `last`, both included */
    size_t last;
    size_t offset; /* the result */
} arena_block;

/* Lets a kernel write its output over an input that it uses up. */
typedef struct arena_reuse {
    size_t output; /* blocks */
    size_t input;
    size_t start;  /* where the input tensor starts in its block */
    bool in_place; /* the output may start there */
    size_t lead;   /* it may start this many bytes before that or more; or ARENA_NO_LEAD */
} arena_reuse;

/*
 * Blocks that are live together do not overlap, except as a reuse allows; a pair has one at most.
 * Returns the arena's size. The same arguments give the same offsets everywhere.
 */
size_t arena_place(arena_block *blocks, size_t block_count, const arena_reuse *reuses,
                   size_t reuse_count);

#endif
