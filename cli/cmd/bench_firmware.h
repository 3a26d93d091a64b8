/* Compiles a model, builds it with arm-none-eabi-gcc and runs it under QEMU. */
#ifndef CLI_CMD_BENCH_FIRMWARE_H
#define CLI_CMD_BENCH_FIRMWARE_H

#include "compile/harness.h"
#include "compile/program.h"
#include "device/profiler.h"

typedef struct core {
    const char *name;
    const char *target; /* of `karat compile` */
    const char *board;  /* QEMU's */
    const char *flags[3];
} core;

/* NULL if there is none. */
const core *core_find(const char *name);

typedef struct measurement {
    program code;
    cycle_count *layers;
    cycle_count total; /* of the last step */
    size_t static_bytes;
    size_t code_bytes;
    size_t flash_bytes;
} measurement;

/* Gives `entry` its outputs and its result too. */
bool bench_firmware(harness_entry *entry, const core *where, double seconds, pool *memory,
                    measurement *result, problem *why);

#endif
