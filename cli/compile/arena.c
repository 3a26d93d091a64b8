/*
 * Blocks are placed one by one, each at the lowest offset that is free. The order decides how good
 * that is, so a few natural orders are tried, and the best is then improved by a local search.
 */
#include "compile/arena.h"
#include "util/random.h"
#include <karat/base.h>
#include <stdlib.h>
#include <string.h>

/* The search ends after this many orders, or once it has looked at this many pairs of blocks. */
enum { MOST_ORDERS = 3000, MOST_PAIRS = 3000000 };

#define UNPLACED SIZE_MAX

typedef struct neighbour_list {
    size_t *items;
    size_t count;
} neighbour_list;

/* The offsets from `low` up to `high` are taken, but for `spared` if it is not negative. */
typedef struct taken_range {
    int64_t low;
    int64_t high;
    int64_t spared;
} taken_range;

typedef struct planner {
    arena_block *blocks;
    size_t count;
    neighbour_list *neighbours; /* of each block: those that are live with it */
    taken_range *ranges;
    size_t pairs; /* looked at so far */
} planner;

static int64_t aligned(int64_t offset) {
    return (offset + ARENA_ALIGNMENT - 1) / ARENA_ALIGNMENT * ARENA_ALIGNMENT;
}

static void find_neighbours(planner *plan, pool *memory) {
    plan->neighbours = pool_alloc(memory, plan->count, sizeof *plan->neighbours);
    for (size_t i = 0; i < plan->count; i++) {
        const arena_block *a = &plan->blocks[i];
        neighbour_list *list = &plan->neighbours[i];
        for (size_t j = 0; j < plan->count && a->bytes > 0; j++) {
            const arena_block *b = &plan->blocks[j];
            if (i != j && b->bytes > 0 && a->first <= b->last && b->first <= a->last) {
                POOL_APPEND(memory, list->items, list->count, j);
            }
        }
    }
}

/* The offsets that a placed neighbour denies to a block. */
static taken_range range_of(const arena_block *block, const arena_block *other) {
    const int64_t at = (int64_t)other->offset;
    taken_range range = {at - (int64_t)block->bytes + 1, at + (int64_t)other->bytes, -1};
    const bool is_output = other->reuse.output == block;
    if (!is_output && block->reuse.output != other) {
        return range;
    }
    const arena_reuse *reuse = is_output ? &other->reuse : &block->reuse;
    const int64_t level = is_output ? at + (int64_t)reuse->start : at - (int64_t)reuse->start;
    if (reuse->in_place && level % ARENA_ALIGNMENT == 0) {
        range.spared = level;
    }
    if (reuse->lead != ARENA_NO_LEAD && is_output) {
        range.low = KARAT_MAX(range.low, level - (int64_t)reuse->lead + 1);
    } else if (reuse->lead != ARENA_NO_LEAD) {
        range.high = KARAT_MIN(range.high, level + (int64_t)reuse->lead);
    }
    return range;
}

static int by_low(const void *a, const void *b) {
    const int64_t x = ((const taken_range *)a)->low;
    const int64_t y = ((const taken_range *)b)->low;
    return (x > y) - (x < y);
}

static size_t lowest_free(planner *plan, size_t block) {
    const neighbour_list *list = &plan->neighbours[block];
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (plan->blocks[list->items[i]].offset != UNPLACED) {
            plan->ranges[count++] = range_of(&plan->blocks[block], &plan->blocks[list->items[i]]);
        }
    }
    plan->pairs += list->count + 1;
    qsort(plan->ranges, count, sizeof *plan->ranges, by_low);
    int64_t offset = 0;
    for (bool moved = true; moved; plan->pairs += count) {
        moved = false;
        for (size_t i = 0; i < count; i++) {
            const taken_range *range = &plan->ranges[i];
            if (offset >= range->low && offset < range->high && offset != range->spared) {
                const bool spared_ahead = range->spared > offset && range->spared < range->high;
                offset = spared_ahead ? range->spared : aligned(range->high);
                moved = true;
            }
        }
    }
    return (size_t)offset;
}

/* Returns the arena's size, and in `*top` a block that reaches it. */
static size_t place_in_order(planner *plan, const size_t *order, size_t *top) {
    for (size_t i = 0; i < plan->count; i++) {
        plan->blocks[i].offset = UNPLACED;
    }
    size_t size = 0;
    for (size_t i = 0; i < plan->count; i++) {
        arena_block *block = &plan->blocks[order[i]];
        block->offset = lowest_free(plan, order[i]);
        if (block->offset + block->bytes >= size) {
            size = block->offset + block->bytes;
            *top = order[i];
        }
    }
    return (size_t)aligned((int64_t)size);
}

static int compare(size_t a, size_t b) {
    return (a > b) - (a < b);
}

/* An output leads its input, so a chain of them is best placed from its end. */
static int latest_first(const void *a, const void *b, void *context) {
    const arena_block *blocks = context;
    const size_t i = *(const size_t *)a;
    const size_t j = *(const size_t *)b;
    const int by_end = compare(blocks[j].last, blocks[i].last);
    const int by_size = compare(blocks[j].bytes, blocks[i].bytes);
    return by_end ? by_end : by_size ? by_size : compare(i, j);
}

static int largest_first(const void *a, const void *b, void *context) {
    const arena_block *blocks = context;
    const int by_size = compare(blocks[*(const size_t *)b].bytes, blocks[*(const size_t *)a].bytes);
    return by_size ? by_size : latest_first(a, b, context);
}

static int longest_first(const void *a, const void *b, void *context) {
    const arena_block *x = (const arena_block *)context + *(const size_t *)a;
    const arena_block *y = (const arena_block *)context + *(const size_t *)b;
    const int by_life = compare(y->last - y->first, x->last - x->first);
    return by_life ? by_life : largest_first(a, b, context);
}

/* Moves a block to a random place in the order: one near `top`, where a gain can be had. */
static void vary(const planner *plan, size_t *order, size_t top, rng *random) {
    size_t block = top;
    for (size_t hops = rng_below(random, 6); hops > 0; hops--) {
        const neighbour_list *list = &plan->neighbours[block];
        block = list->count ? list->items[rng_below(random, list->count)] : block;
    }
    size_t from = 0;
    while (order[from] != block) {
        from++;
    }
    const size_t to = rng_below(random, plan->count);
    memmove(order + from, order + from + 1, (plan->count - 1 - from) * sizeof *order);
    memmove(order + to + 1, order + to, (plan->count - 1 - to) * sizeof *order);
    order[to] = block;
}

size_t arena_place(arena_block *blocks, size_t block_count) {
    static int (*const natural[])(const void *, const void *,
                                  void *) = {largest_first, latest_first, longest_first};
    if (block_count == 0) {
        return 0;
    }
    SCOPED pool memory = {0};
    planner plan = {.blocks = blocks, .count = block_count};
    plan.ranges = pool_alloc(&memory, block_count, sizeof *plan.ranges);
    find_neighbours(&plan, &memory);
    size_t *best = pool_alloc(&memory, block_count, sizeof *best);
    size_t *order = pool_alloc(&memory, block_count, sizeof *order);
    for (size_t i = 0; i < block_count; i++) {
        best[i] = i;
    }
    rng random = rng_for(0, "arena");
    size_t best_size = SIZE_MAX;
    size_t best_top = 0;
    for (size_t i = 0; i < COUNT_OF(natural) || (i < MOST_ORDERS && plan.pairs < MOST_PAIRS); i++) {
        memcpy(order, best, block_count * sizeof *order);
        if (i < COUNT_OF(natural)) {
            qsort_r(order, block_count, sizeof *order, natural[i], blocks);
        } else {
            vary(&plan, order, best_top, &random);
        }
        size_t top = 0;
        const size_t size = place_in_order(&plan, order, &top);
        /* An order that is only as good is taken too, so that the search can cross a plateau. */
        if (size <= best_size) {
            best_size = size;
            best_top = top;
            memcpy(best, order, block_count * sizeof *best);
        }
    }
    place_in_order(&plan, best, &best_top);
    return best_size;
}
