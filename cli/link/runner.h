/*
 * What the CLI and the runner under QEMU say to each other, over the runner's stdin and stdout.
 *
 *     runner: hello
 *     CLI:    request, then input_count + 1 tensors (the output is last)
 *     runner: reply; unless it says RUNNER_READY, the case is over
 *     CLI:    each tensor's scales, zero points and, for an input, data; multipliers; shifts
 *     runner: reply; after RUNNER_RAN, the output
 *
 * The structs have the same little-endian bytes on both sides.
 */
#ifndef CLI_LINK_RUNNER_H
#define CLI_LINK_RUNNER_H

#include "model/op.h"

enum {
    RUNNER_MAGIC = 0x5452414B, /* "KART" */
    RUNNER_PROTOCOL = 1,

    /* runner.ld puts the stopwatch here, and behind it all code but the runner's own. */
    RUNNER_STOPWATCH = 0x8000,
    RUNNER_LIBRARY = 0x8100,
    RUNNER_FLASH_END = 0x400000,
};

typedef struct runner_hello {
    uint32_t magic;
    uint32_t protocol;
    uint32_t op_count;
    uint32_t params_bytes;
} runner_hello;

#define RUNNER_HELLO ((runner_hello){RUNNER_MAGIC, RUNNER_PROTOCOL, OP_COUNT, sizeof(op_params)})

typedef struct runner_request {
    op_params params;
    uint32_t op;
    uint32_t input_count;
    uint32_t multiplier_count;
    uint32_t shift_count;
    karat_isa max_isa;
    uint32_t misaligned; /* the second run, which has the second poison too */
} runner_request;

typedef struct runner_tensor {
    karat_dtype dtype;
    uint32_t rank;
    uint32_t sizes[KARAT_MAX_RANK];
    float scale;
    int32_t zero_point;
    int32_t axis;
    uint32_t per_channel; /* which a count of 0 cannot say: an axis may be empty */
    uint32_t scale_count;
    uint32_t zero_point_count;
} runner_tensor;

enum {
    RUNNER_READY,
    RUNNER_RAN,
    RUNNER_TOO_LARGE,
    RUNNER_REFUSED, /* `detail` is the karat_status */
    RUNNER_DAMAGED, /* `detail` is the damage to `buffer`: see karat_fence.h */
    RUNNER_FAULT,   /* `detail` is the CFSR; the runner then ends */
};

typedef struct runner_reply {
    uint64_t prepare_instructions; /* these two mean nothing unless QEMU counts */
    uint64_t run_instructions;
    uint32_t status;
    uint32_t detail;
    int32_t buffer;
    uint32_t fault_pc;
    uint32_t fault_address;
    uint32_t plan_bytes;
    uint32_t scratch_bytes;
    uint32_t stack_bytes;
    char kernel[64];
} runner_reply;

#endif
