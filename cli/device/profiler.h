/* Instructions and modelled Cortex-M4 cycles between marks in any firmware, from QEMU's log. */
#ifndef CLI_DEVICE_PROFILER_H
#define CLI_DEVICE_PROFILER_H

#include "device/elf.h"

typedef struct profiler profiler;

typedef struct cycle_count {
    int64_t instructions;
    int64_t cycles;
} cycle_count;

/*
 * `start` and `stop` name symbols that are branched to, such as empty functions, and may be the
 * same. A stretch is what runs after the first branch that follows `start`, until `stop` is
 * reached. The profiler goes on allocating from `memory`, which must stay where it is.
 */
bool profiler_open(const elf_file *firmware, const char *start, const char *stop, pool *memory,
                   profiler **opened, problem *why);

/* Forgets all that the last QEMU has logged. */
void profiler_restart(profiler *self);

/* The next piece of the log of `-d in_asm,exec,nochain`, cut anywhere. */
void profiler_feed(profiler *self, const char *text, size_t bytes);

/* The stretches that have ended since the last take. They last until the next feed. */
bool profiler_take(profiler *self, const cycle_count **stretches, size_t *count, problem *why);

#endif
