/* The firmware in firmware/, which runs compiled models: for `karat bench` and for the tests. */
#ifndef CLI_COMPILE_HARNESS_H
#define CLI_COMPILE_HARNESS_H

#include "compile/firmware/result.h"
#include "graph/graph.h"

typedef struct harness_entry {
    const char *name; /* as compiled */
    const graph *model;
    size_t steps;
    const void *const *inputs; /* by tensor: the data of each input, for all steps */

    /* From harness_read. */
    karat_tensor *outputs; /* by step, and then by output */
    harness_result result;
} harness_entry;

/* Writes the firmware's sources into an existing folder. */
bool harness_save(const harness_entry *entries, size_t count, const char *path, problem *why);

/* Takes apart what the firmware has printed. */
bool harness_read(harness_entry *entries, size_t count, const char *printed, size_t bytes,
                  pool *memory, problem *why);

#endif
