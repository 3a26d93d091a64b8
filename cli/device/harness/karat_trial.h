/* The case under way: its buffers in the port's memory, its runs, and the checks after each. */
#ifndef KARAT_TRIAL_H
#define KARAT_TRIAL_H

#include "karat_description.h"
#include "karat_fence.h"
#include "karat_harness.h"

enum { KARAT_SCRATCHES = 4, KARAT_REGIONS = 2 };

/* Memory that is handed out from the front. */
typedef struct karat_region {
    unsigned char *next;
    size_t left;
} karat_region;

typedef struct karat_trial {
    karat_job job; /* first, so that the functions which are given a job find the rest */
    karat_result result;
    const karat_port *port;
    void (*report)(void); /* sends the result, if a fault ends the run */
    karat_adapter *adapter;
    uint32_t run;
    int returned; /* by the adapter */
    karat_region memory[KARAT_REGIONS];
    karat_operand *inputs;
    karat_fence description; /* unless it is stored */

    /* Those of the inputs, the output and the states, then the scratches of this run. */
    karat_fence *fences;
    karat_fence *results;
    karat_fence *scratches;
    size_t fence_count;

    /* What the host may ask for after a run: the results, or an input that was changed. */
    const karat_fence *shown;
    size_t shown_count;

    uint32_t hashes[2]; /* of the results of the first two runs */
    int measures_itself;

    /* In a probe: the bytes of one fence, in and around it, that are as in the misaligned run. */
    const karat_fence *varied;
    int32_t varied_from;
    int32_t varied_to;
} karat_trial;

extern karat_trial karat_current;

/* Frees all memory for a new case. */
void karat_trial_clear(karat_trial *trial, const karat_port *port, void (*report)(void));

/* Finds room for a buffer. If it returns 0, the result says why. */
int karat_trial_place(karat_trial *trial, karat_fence *fence, int buffer, size_t bytes);

/*
 * Reads a description, which must last, and finds room for the results and for as many as `placed`
 * inputs, which the caller then fills. The others get their `aligned` from the caller. If it
 * returns 0, the result says why.
 */
int karat_trial_open(karat_trial *trial, const uint32_t *description, size_t words, size_t placed);

/* Calls the adapter and sets the result. The run is any but a probe. */
void karat_trial_run(karat_trial *trial, uint32_t run);

/* Gives the result its text, or as much as fits. */
void karat_trial_say(karat_trial *trial, const char *text);

/* One run of a probe, with the first poison and no checks. Returns the results' hash. */
uint32_t karat_trial_try(karat_trial *trial, int misaligned);

#endif
