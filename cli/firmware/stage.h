/* Where the buffers of one run lie, and what watches over them. */
#ifndef CLI_FIRMWARE_STAGE_H
#define CLI_FIRMWARE_STAGE_H

#include "firmware/machine.h"
#include "link/runner.h"

/* Each tensor has up to three arrays; then come multipliers, shifts, the plan and scratch. */
enum { STAGE_BUFFERS = 3 * (OP_MAX_INPUTS + 1) + 4 };

typedef struct stage_buffer {
    karat_fence fence;
    int32_t owner; /* an input's number or KARAT_BUFFER_... */
    bool sent;     /* the CLI sends its contents */
} stage_buffer;

typedef struct stage {
    karat_arena arenas[MACHINE_ARENAS];
    stage_buffer buffers[STAGE_BUFFERS];
    size_t buffer_count;
    const void *walls[MACHINE_WALLS];
    size_t wall_count;
    bool misaligned;
    bool full; /* a buffer did not fit */
} stage;

void stage_open(stage *self, bool misaligned);

/* Room for a list of 32-bit parameters, which stage_receive fills. NULL for an empty one. */
const void *stage_list(stage *self, int32_t owner, size_t count);

/* The same for an input. The first few end at a wall, so that reading past their end faults. */
const void *stage_input(stage *self, int32_t owner, size_t bytes, size_t element_bytes);

/* Poisoned room for the library to write to. */
stage_buffer *stage_writable(stage *self, int32_t owner, size_t bytes, size_t element_bytes);

/* Reads the lists and inputs from the CLI, in the order in which they were placed. */
void stage_receive(stage *self);

/* machine_measure, with the walls up. */
measurement stage_perform(const stage *self, void (*function)(void *), void *argument);

/* Whether all guards and sealed buffers are as they were. If not, the reply says which is not. */
bool stage_intact(const stage *self, runner_reply *reply);

#endif
