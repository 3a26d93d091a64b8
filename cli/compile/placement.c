/* Lifetimes for the memory planner. Time 0 is before the first layer, and layer i runs at i + 1. */
#include "compile/arena.h"
#include "compile/program.h"
#include <stdlib.h>

#define NO_BLOCK SIZE_MAX

typedef struct lifetimes {
    program *made;
    size_t *block_of; /* by owner */
    size_t *scratch;  /* by layer */
    arena_block *blocks;
    size_t block_count;
    pool *memory;
} lifetimes;

static size_t add_block(lifetimes *all, size_t bytes, size_t time) {
    POOL_APPEND(all->memory, all->blocks, all->block_count,
                ((arena_block){bytes, time, .last = time}));
    return all->block_count - 1;
}

/* Times come in their order. */
static void touch(lifetimes *all, const size_t *tensors, size_t count, size_t time) {
    program *made = all->made;
    for (size_t i = 0; i < count; i++) {
        const size_t owner = made->places[tensors[i]].owner;
        const size_t bytes = karat_tensor_bytes(&made->model.tensors[owner].value);
        const region where = made->places[owner].where;
        if (all->block_of[owner] != NO_BLOCK) {
            all->blocks[all->block_of[owner]].last = time;
        } else if (where == REGION_ARENA) {
            all->block_of[owner] = add_block(all, bytes, time);
        } else if (where == REGION_STATE &&
                   count_among(owner, made->states, made->state_count) == 0) {
            POOL_APPEND(made->model.memory, made->states, made->state_count, owner);
            made->places[owner].offset = made->state_bytes;
            made->state_bytes += bytes + -bytes % ARENA_ALIGNMENT;
        }
    }
}

/* Every input that lies in the same block must allow what the reuse does. */
static void offer_reuse(lifetimes *all, const layer *step, size_t input, size_t time) {
    const place *places = all->made->places;
    const place *from = &places[step->inputs[input]];
    const size_t output = step->node->outputs[0];
    if (from->where != REGION_ARENA || places[output].where != REGION_ARENA ||
        all->blocks[all->block_of[from->owner]].last != time) {
        return;
    }
    arena_reuse *reuse = &all->blocks[all->block_of[from->owner]].reuse;
    if (!reuse->output) {
        *reuse = (arena_reuse){&all->blocks[all->block_of[output]], from->start, true, step->lead};
    }
    reuse->in_place = reuse->in_place && from->start == reuse->start && input < 32 &&
                      (step->in_place >> input & 1);
    reuse->lead = input == 0 ? reuse->lead : ARENA_NO_LEAD;
}

static int by_offset(const void *a, const void *b) {
    const size_t x = ((const arena_block *)a)->offset;
    const size_t y = ((const arena_block *)b)->offset;
    return (x > y) - (x < y);
}

/* The bytes that some live block covers. The blocks are sorted. */
static size_t live_bytes(const lifetimes *all, size_t time) {
    size_t live = 0;
    size_t reached = 0;
    for (size_t i = 0; i < all->block_count; i++) {
        const arena_block *block = &all->blocks[i];
        const size_t end = block->offset + block->bytes;
        if (block->first <= time && time <= block->last && end > reached) {
            live += end - KARAT_MAX(block->offset, reached);
            reached = end;
        }
    }
    return live;
}

static void record_offsets(lifetimes *all) {
    program *made = all->made;
    for (size_t i = 0; i < made->model.tensor_count; i++) {
        place *at = &made->places[i];
        const size_t block = all->block_of[at->owner];
        at->offset = at->start + (block != NO_BLOCK ? all->blocks[block].offset
                                                    : made->places[at->owner].offset);
    }
    for (size_t i = 0; i < made->layer_count; i++) {
        made->layers[i].scratch_offset = all->blocks[all->scratch[i]].offset;
    }
    if (all->block_count > 0) {
        qsort(all->blocks, all->block_count, sizeof *all->blocks, by_offset);
    }
    for (size_t i = 0; i < made->layer_count; i++) {
        made->layers[i].live_bytes = live_bytes(all, i + 1);
    }
}

void program_place(program *made) {
    const graph *model = &made->model;
    SCOPED pool memory = {0};
    lifetimes all = {.made = made, .memory = &memory};
    all.block_of = pool_alloc(&memory, model->tensor_count, sizeof *all.block_of);
    all.scratch = pool_alloc(&memory, made->layer_count, sizeof *all.scratch);
    for (size_t i = 0; i < model->tensor_count; i++) {
        all.block_of[i] = NO_BLOCK;
    }
    touch(&all, model->inputs, model->input_count, 0);
    for (size_t i = 0; i < made->layer_count; i++) {
        const layer *step = &made->layers[i];
        touch(&all, step->inputs, step->input_count, i + 1);
        touch(&all, step->node->outputs, call_output_count(&step->node->call), i + 1);
        all.scratch[i] = add_block(&all, step->scratch_bytes, i + 1);
    }
    touch(&all, model->outputs, model->output_count, made->layer_count + 1);
    for (size_t i = 0; i < made->layer_count; i++) {
        for (size_t k = 0; k < made->layers[i].input_count; k++) {
            offer_reuse(&all, &made->layers[i], k, i + 1);
        }
    }
    made->arena_bytes = arena_place(all.blocks, all.block_count);
    record_offsets(&all);
}
