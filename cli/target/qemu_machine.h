/* One QEMU process with the runner in it. */
#ifndef CLI_TARGET_QEMU_MACHINE_H
#define CLI_TARGET_QEMU_MACHINE_H

#include "link/channel.h"
#include "target/cycles.h"
#include "target/target.h"
#include "util/process.h"

typedef struct qemu_machine {
    const char *board; /* QEMU's name for it */
    const char *runner;
    cycle_counter *cycles; /* or NULL, when QEMU counts instructions instead */

    /* While it runs. */
    process qemu;
    channel link;
    int trace;
    int errors;
} qemu_machine;

/* Chooses the board and finds the runner. */
bool qemu_machine_choose(qemu_machine *self, const target_options *options, pool *memory,
                         problem *why);

/* Starts QEMU, and waits for the runner's hello. */
bool qemu_machine_boot(qemu_machine *self, problem *why);

/* Gives the cycle counter all that has been traced. */
void qemu_machine_drain(qemu_machine *self);

/* Ends it, if it runs. With `last_words`, that gets the first line of QEMU's stderr. */
void qemu_machine_stop(qemu_machine *self, problem *last_words);

#endif
