/* The memory planner: gives each block an offset in one arena, by its lifetime. */
#ifndef CLI_COMPILE_ARENA_H
#define CLI_COMPILE_ARENA_H

#include "util/pool.h"
#include <stdbool.h>
#include <stdint.h>

/* Every offset is a multiple of this: enough for any element, and for a kernel's scratch. */
enum { ARENA_ALIGNMENT = 8 };

#define ARENA_NO_LEAD SIZE_MAX

/* Lets a kernel write its output over an input that it uses up. All zeros allows nothing. */
typedef struct arena_reuse {
    const struct arena_block *output;
    size_t start;  /* where the input tensor starts in its block */
    bool in_place; /* the output may start there */
    size_t lead;   /* it may start this many bytes before that or more; or ARENA_NO_LEAD */
} arena_reuse;

typedef struct arena_block {
    size_t bytes;
    size_t first; /* it is live from this time to `last`, both included */
    size_t last;
    arena_reuse reuse; /* by the kernel that reads it last */
    size_t offset;     /* the result */
} arena_block;

/*
 * Blocks that are live together do not overlap, except as a reuse allows. Returns the arena's size.
 * The same arguments give the same offsets everywhere.
 */
size_t arena_place(arena_block *blocks, size_t block_count);

#endif
