/* The runner is the harness on QEMU, with one adapter that calls Karat's library for every op. */
#ifndef CLI_DEVICE_RUNNER_RUNNER_H
#define CLI_DEVICE_RUNNER_RUNNER_H

#include "model/op.h"

/*
 * Its descriptions have no resolved params, but the named lists "params" (an op_params),
 * "multipliers", "shifts" and "max_isa". A tensor's axis is -1 unless it has per-channel scales.
 * The adapter returns a karat_status. Both sides must have the same ops:
 */
enum { RUNNER_VERSION = OP_COUNT << 16 | sizeof(op_params) };

#endif
