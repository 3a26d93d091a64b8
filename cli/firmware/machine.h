/* QEMU's MPS2 boards: memory, traps, the timer, and bytes to and from the CLI. */
#ifndef CLI_FIRMWARE_MACHINE_H
#define CLI_FIRMWARE_MACHINE_H

#include "export/harness/karat_fence.h"

enum {
    MACHINE_ARENAS = 2,
    MACHINE_WALLS = 5,
    MACHINE_WALL_BYTES = 1024, /* QEMU's page: anything smaller slows it */
};

/* All free memory. */
void machine_arenas(karat_arena arenas[MACHINE_ARENAS]);

/* Makes any access to the wall at this aligned address fault. NULL takes the wall down. */
void machine_wall(size_t index, const void *address);

/* The runner ends when the CLI has gone. */
void machine_read(void *data, size_t bytes);
void machine_write(const void *data, size_t bytes);

/* Code that a cycle count must see, as it does the library's. */
#define MEASURED __attribute__((section(".measured")))

typedef struct measurement {
    uint64_t instructions; /* from the function's first to its return */
    uint32_t stack_bytes;
} measurement;

measurement machine_measure(void (*function)(void *), void *argument);

/* start.S calls these. */
void machine_start(void);
_Noreturn void machine_fault(const uint32_t *frame);
_Noreturn void runner_main(void);

#endif
