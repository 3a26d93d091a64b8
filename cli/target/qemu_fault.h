/* A Cortex-M fault in words. */
#ifndef CLI_TARGET_QEMU_FAULT_H
#define CLI_TARGET_QEMU_FAULT_H

#include "link/runner.h"
#include "target/target.h"

/* Fails the case for a reply of RUNNER_FAULT. */
void qemu_fault_explain(const runner_reply *reply, bool misaligned, pool *memory, outcome *result);

#endif
