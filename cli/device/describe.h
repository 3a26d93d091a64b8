/* A call as the harness reads it: see harness/karat_protocol.h. */
#ifndef CLI_DEVICE_DESCRIBE_H
#define CLI_DEVICE_DESCRIBE_H

#include "model/case.h"

typedef struct description {
    uint32_t *words;
    size_t word_count;
    bool needs_version_2;
} description;

/* With its resolved params, for an adapter. */
description describe_for_adapter(const op_call *call, pool *memory);

/* The same without a clamp that has no effect: as release 1.0 gave an op that had no activation. */
description describe_unclamped(const op_call *call, pool *memory);

/* As runner/runner.h says. */
description describe_for_runner(const op_call *call, karat_isa max_isa, pool *memory);

/* A hash of the description and the inputs, by which a log names the case. */
uint64_t case_id(const op_call *call, const description *described);

#endif
