/* The firmware in firmware/, which runs compiled models: for `karat bench` and for the tests. */
#ifndef CLI_COMPILE_HARNESS_H
#define CLI_COMPILE_HARNESS_H

#include "compile/firmware/board.h"
#include "compile/folder.h"

typedef struct harness_entry {
    const char *name;   /* as compiled */
    const graph *model; /* which has been fed */

    /* From harness_read. */
    karat_tensor *outputs; /* by step, and then by output */
    harness_result result;
} harness_entry;

/* Writes the firmware's sources into an existing folder. */
bool harness_save(const harness_entry *entries, size_t count, const char *path, problem *why);

/* Builds the model and those sources, which lie in one folder, with gcc and the flags of a core. */
bool harness_build(const folder *made, const char *flags, const char *path, const char *firmware,
                   problem *why);

/* Takes apart what the firmware has printed. */
bool harness_read(harness_entry *entries, size_t count, const char *printed, size_t bytes,
                  pool *memory, problem *why);

#endif
