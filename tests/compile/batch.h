/* Many models compiled into one folder, and run in one firmware, so that kernels are built once. */
#ifndef TESTS_COMPILE_BATCH_H
#define TESTS_COMPILE_BATCH_H

#include "compile/harness.h"

typedef struct machine {
    const char *target;   /* of `karat compile` */
    const char *compiler; /* with the flags of the core */
    const char *linker;   /* with the board's sources */
    const char *runner;   /* the firmware's path follows */
    const char *program;  /* that must be there */
} machine;

extern const machine m4_gcc, m4_soft_gcc, m4_clang, m4_soft_clang, m7_gcc, m7_clang, m0plus_gcc,
    m0plus_clang, rv32_gcc, host_gcc;

/* Starts as {0}. */
typedef struct batch {
    harness_entry *entries;
    size_t count;
    const karat_tensor **wanted; /* by entry, as harness_entry.outputs */
} batch;

/* With `wanted` NULL, it takes wanted_outputs. `inputs` is NULL for a model that has been fed. */
void batch_add(batch *self, const char *name, graph model, const void *const *inputs, size_t steps,
               const karat_tensor *wanted);

/* Builds the sources below `folders` with a user's flags, and runs that. Returns what it printed.
 */
const char *machine_run(const machine *where, const char *flags, const char *folders,
                        size_t *bytes);

/* Expects the wanted bits of every output, and whole fences. */
void batch_check(batch *self, const machine *where, const char *flags);

#endif
