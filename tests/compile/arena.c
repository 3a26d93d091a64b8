#include "compile/arena.h"
#include "support/shell.h"
#include "util/random.h"

static bool is_allowed(const arena_block *output, const arena_block *input) {
    const arena_reuse *reuse = &input->reuse;
    const size_t start = input->offset + reuse->start;
    return reuse->output == output &&
           ((reuse->in_place && output->offset == start) ||
            (reuse->lead != ARENA_NO_LEAD && output->offset + reuse->lead <= start));
}

static void expect_sound(const arena_block *blocks, size_t count, size_t size) {
    bool sound = true;
    for (size_t i = 0; i < count; i++) {
        const arena_block *a = &blocks[i];
        sound = sound && a->offset % ARENA_ALIGNMENT == 0 && a->offset + a->bytes <= size;
        for (size_t j = 0; j < i; j++) {
            const arena_block *b = &blocks[j];
            const bool apart = a->last < b->first || b->last < a->first || !a->bytes || !b->bytes ||
                               a->offset + a->bytes <= b->offset ||
                               b->offset + b->bytes <= a->offset;
            sound = sound && (apart || is_allowed(a, b));
        }
    }
    cr_assert(sound);
}

/* Block i is made from block i - 1. */
static size_t place_chain(const size_t *sizes, size_t count, bool in_place, size_t lead) {
    arena_block blocks[8];
    for (size_t i = 0; i < count; i++) {
        blocks[i] = (arena_block){sizes[i], i, i + 1, .reuse = {&blocks[i + 1], 0, in_place, lead}};
    }
    const size_t size = arena_place(blocks, count);
    expect_sound(blocks, count, size);
    return size;
}

Test(arena, a_chain_needs_its_largest_pair) {
    const size_t sizes[] = {400, 800, 160, 640, 560, 80};
    cr_assert_eq(place_chain(sizes, COUNT_OF(sizes), false, ARENA_NO_LEAD), 1200);
}

Test(arena, a_chain_in_place_needs_its_largest_block) {
    const size_t sizes[] = {400, 800, 160, 640};
    cr_assert_eq(place_chain(sizes, COUNT_OF(sizes), true, ARENA_NO_LEAD), 800);
}

Test(arena, each_output_leads_its_input) {
    const size_t sizes[] = {800, 800, 800, 800};
    cr_assert_eq(place_chain(sizes, COUNT_OF(sizes), false, 61), 800 + 3 * 64);
}

Test(arena, a_residual_lies_beside_the_chain_and_takes_the_sum) {
    arena_block blocks[4] = {{1000, 0, 3, .reuse = {&blocks[3], 0, true, ARENA_NO_LEAD}},
                             {1000, 1, 2, .reuse = {&blocks[2], 0, false, 80}},
                             {1000, 2, 3, .reuse = {&blocks[3], 0, true, ARENA_NO_LEAD}},
                             {1000, 3, .last = 4}};
    cr_assert_eq(arena_place(blocks, 4), 2080);
    expect_sound(blocks, 4, 2080);
}

Test(arena, random_lifetimes_are_kept_apart_in_little_room) {
    rng random = rng_for(1, "arena");
    size_t placed = 0;
    size_t least = 0;
    for (int round = 0; round < 60; round++) {
        arena_block blocks[24];
        size_t live[40] = {0};
        const size_t count = 1 + rng_below(&random, COUNT_OF(blocks));
        for (size_t i = 0; i < count; i++) {
            const size_t life = rng_below(&random, rng_one_in(&random, 4) ? 12 : 2) + 1;
            blocks[i] = (arena_block){rng_below(&random, 2000), i, .last = i + life};
            for (size_t time = i; time <= i + life; time++) {
                live[time] += blocks[i].bytes;
            }
            if (round % 2 && i > 0 && blocks[i - 1].last == i) {
                arena_reuse *reuse = &blocks[i - 1].reuse;
                *reuse = (arena_reuse){&blocks[i], 4 * rng_below(&random, 3), false, ARENA_NO_LEAD};
                reuse->in_place = rng_one_in(&random, 2);
                reuse->lead = rng_one_in(&random, 2) ? rng_below(&random, 500) : ARENA_NO_LEAD;
            }
        }
        const size_t size = arena_place(blocks, count);
        expect_sound(blocks, count, size);
        size_t most = 0;
        for (size_t time = 0; time < COUNT_OF(live); time++) {
            most = live[time] > most ? live[time] : most;
        }
        placed += round % 2 ? 0 : size;
        least += round % 2 ? 0 : most;
    }
    cr_assert_leq(placed, least + least / 50);
}
