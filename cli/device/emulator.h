/* Firmware in a QEMU process, with its semihosting console at hand. */
#ifndef CLI_DEVICE_EMULATOR_H
#define CLI_DEVICE_EMULATOR_H

#include "device/channel.h"
#include "device/profiler.h"
#include "util/process.h"

typedef struct emulator {
    const char *board; /* QEMU's name: "mps2-an386" has a Cortex-M4, and "mps2-an500" an M7 */
    const char *firmware;

    /* Without one, time passes at 128 ns an instruction, so that the firmware can count them. */
    profiler *profile;
    uint32_t traced_from; /* the profiler need not see code below this address, which is faster */

    /* While it runs. */
    process qemu;
    channel console;
    int trace;
    int errors;
} emulator;

bool emulator_start(emulator *self, problem *why);

/* Gives the profiler all that has been traced. Waiting on the console does so too. */
void emulator_drain(emulator *self);

/* Ends it, if it runs. With `reason`, that gets the first line of QEMU's stderr. */
void emulator_stop(emulator *self, problem *reason);

/*
 * Starts the firmware and waits for it to exit, which must be with status 0 and within `seconds`.
 * `*printed` has a 0 behind it.
 */
bool emulator_run(emulator *self, double seconds, pool *memory, char **printed, size_t *bytes,
                  problem *why);

#endif
