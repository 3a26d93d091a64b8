/* Modelled cycles of the calls that the runner's stopwatch makes, from QEMU's log of blocks. */
#ifndef CLI_TARGET_CYCLES_H
#define CLI_TARGET_CYCLES_H

#include "util/pool.h"
#include <stdbool.h>
#include <stdint.h>

typedef struct cycle_counter cycle_counter;

typedef struct cycle_count {
    int64_t instructions;
    int64_t cycles;
} cycle_count;

/* It goes on allocating from `memory`, which must stay where it is. */
cycle_counter *cycle_counter_new(pool *memory);

/* Forgets the last QEMU's blocks. */
void cycle_counter_restart(cycle_counter *self);

/* The next piece of the log of `-d in_asm,exec,nochain`, cut anywhere. */
void cycle_counter_feed(cycle_counter *self, const char *text, size_t bytes);

/* The last two calls. False unless the log has shown two since the last take, with their code. */
bool cycle_counter_take(cycle_counter *self, cycle_count *earlier, cycle_count *later);

#endif
