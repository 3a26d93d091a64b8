/* One case on its adapter: buffers laid out in the port's memory, two runs, and the checks. */
#ifndef KARAT_TRIAL_H
#define KARAT_TRIAL_H

#include "karat_adapter.h"
#include "karat_fence.h"
#include "karat_frame.h"
#include "karat_harness.h"
#include "karat_protocol.h"

enum { KARAT_SCRATCHES = 4 };

typedef struct karat_trial {
    karat_job job; /* first, so that karat_scratch finds the rest */
    karat_result result;
    karat_adapter *adapter;
    karat_arena arena; /* what is left for scratch */
    karat_arena scratch_arena;
    size_t memory_bytes;
    karat_operand *inputs;
    karat_fence *input_fences; /* data is NULL for an input that stays where it is stored */
    karat_fence output;
    karat_fence scratches[KARAT_SCRATCHES];
    size_t scratch_count;
} karat_trial;

/* Frees all of the port's memory for a new case. */
void karat_trial_clear(karat_trial *trial, const karat_port *port);

/* Aligned memory that lasts for the case. If it gives NULL, the result says why. */
void *karat_trial_take(karat_trial *trial, size_t bytes);

/*
 * Reads a description, which must last, and finds room for the output and for as many as `placed`
 * inputs, which the caller then fills. If it returns 0, the result says why.
 */
int karat_trial_open(karat_trial *trial, const uint32_t *description, size_t words, size_t placed);

/* Calls the adapter and sets the result: first with `misaligned` 0 and then, if it ran, with 1. */
void karat_trial_run(karat_trial *trial, int misaligned);

void karat_send(const karat_port *port, int kind, uint32_t tag, uint32_t value, const void *data,
                size_t bytes);

#endif
