/* What a harness found (broken guards, poison, faults, runs that differ), as an outcome. */
#ifndef CLI_TARGET_HARNESS_OUTCOME_H
#define CLI_TARGET_HARNESS_OUTCOME_H

#include "device/elf.h"
#include "device/session.h"
#include "target/target.h"

/*
 * A second run is the misaligned one, and then a third is the probe or all zeros. `by_runner`
 * tells Karat's own kernels from an adapter's. Firmware that is not at hand is all zeros.
 */
void harness_outcome(const test_case *subject, const harness_run *runs, size_t run_count,
                     bool by_runner, const elf_file *firmware, pool *memory, outcome *result);

#endif
