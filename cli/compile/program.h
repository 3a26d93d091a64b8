/* A model as it runs on a board: its layers, and a place for each tensor. */
#ifndef CLI_COMPILE_PROGRAM_H
#define CLI_COMPILE_PROGRAM_H

#include "compile/layer.h"

typedef enum region { REGION_ARENA, REGION_STATE, REGION_FLASH } region;

/* A tensor is all of its `owner`, which may be itself, or a part that starts `start` bytes in. */
typedef struct place {
    size_t owner;
    size_t start;
    region where;
    size_t offset; /* in the arena or the state */
} place;

typedef struct program {
    graph model; /* after the passes */
    layer *layers;
    size_t layer_count;
    place *places;  /* by tensor */
    size_t *states; /* the tensors in the state */
    size_t state_count;
    size_t arena_bytes;
    size_t state_bytes;
} program;

/* `isa` is KARAT_ISA_ARMV7EM or KARAT_ISA_PORTABLE. The model stays as it is. */
bool program_make(const graph *model, karat_isa isa, pool *memory, program *made, problem *why);

/* Its steps, in their order. */

/* Makes an owner's part of each tensor that is just that. Returns which calls need not run. */
bool *program_find_views(program *made);

/* Gives each tensor and scratch an offset. It may be called again for other layers. */
void program_place(program *made);

#endif
