/* A call as the harness reads it: see harness/karat_protocol.h. */
#ifndef CLI_DEVICE_DESCRIBE_H
#define CLI_DEVICE_DESCRIBE_H

#include "device/params.h"

typedef struct description {
    pool *memory;
    karat_tensor words; /* a list of int32 */
    bool needs_version_2;
} description;

description describe(const op_call *call, const adapter_params *params, pool *memory);

/* As runner/runner.h says. */
description describe_for_runner(const op_call *call, karat_isa max_isa, pool *memory);

/* A hash of the description and the inputs, by which a log names the case. */
uint64_t case_id(const op_call *call, description described);

#endif
