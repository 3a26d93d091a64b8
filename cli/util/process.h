/* Other programs. Each gets its own process group, which ends when this program does. */
#ifndef CLI_UTIL_PROCESS_H
#define CLI_UTIL_PROCESS_H

#include "util/clock.h"
#include "util/problem.h"
#include <sys/types.h>

typedef struct process {
    pid_t id;     /* 0 unless it runs */
    int lifeline; /* while this descriptor is open, the group may live */
} process;

/*
 * Starts argv[0], found on PATH, with descriptors[i] as its descriptor i; -1 gives it /dev/null.
 * Open your own descriptors with O_CLOEXEC.
 */
bool process_start(const char *const *argv, const int *descriptors, size_t descriptor_count,
                   process *child, problem *why);

/*
 * Waits up to `seconds` for the child, then kills what is left of its group. False if it had not
 * ended by itself; otherwise `*status` is waitpid's. 0 seconds just stops it.
 */
bool process_finish(process *child, double seconds, int *status);

/* How many cores this program may run on. */
size_t usable_cores(void);

#endif
