/* Where a case runs: in this process, under QEMU, in another program or on a board. */
#ifndef CLI_TARGET_TARGET_H
#define CLI_TARGET_TARGET_H

#include "model/case.h"

typedef enum outcome_status {
    OUTCOME_RAN,     /* there is an output */
    OUTCOME_SKIPPED, /* too large, or not supported there */
    OUTCOME_BROKE,   /* a crash, a hang, a missing output or a broken guard: the case fails */
    OUTCOME_REFUSED, /* the library refused the case's data: bad input */
} outcome_status;

typedef struct outcome {
    outcome_status status;
    union { /* someone else's may have any dtype and shape; state without data was not seen */
        karat_tensor outputs[OP_MAX_OUTPUTS];
        karat_tensor output; /* the first */
    };
    const char *kernel;  /* the code that ran, or NULL */
    const char *message; /* unless it ran: what happened */
    const char *cause;   /* if it broke and the target knows why: "memory", "unwritten" */
    const char *symptom; /* or NULL: the part of the message that one bug's cases would share */
} outcome;

static inline void outcome_set(outcome *result, outcome_status status, const char *message) {
    result->status = status;
    result->message = message;
}

/* What one run of a prepared case costs. A figure that the target cannot give is negative. */
typedef struct cost {
    double seconds;
    int64_t instructions;
    int64_t cycles;
    int64_t prepare_instructions;
    int64_t prepare_cycles;
    int64_t stack_bytes;
    int64_t scratch_bytes;
    int64_t prepared_bytes;
} cost;

#define COST_UNKNOWN ((cost){-1, -1, -1, -1, -1, -1, -1, -1})

/* As the command line gives them; 0 and NULL for what it does not. */
typedef struct target_options {
    const char *backend;
    const char *max_isa;
    const char *firmware; /* to boot under QEMU: a harness, or another build of the runner */
    const char *exec;
    const char *log;
    const char *serial;
    const char *outputs;
    uint64_t threads;
    uint64_t jobs;
    uint64_t baud;
    double timeout; /* seconds for one case */
    bool cycles;
    bool flush_subnormals; /* the kernels flush subnormals to zero */
} target_options;

typedef struct target target;

struct target {
    pool memory; /* holds the target itself */
    target_options options;
    size_t jobs;               /* how many threads may call `run` at once */
    bool is_foreign;           /* the kernels are someone else's */
    bool runs_any_case;        /* it is no record of an earlier run */
    const karat_setup *limits; /* NULL unless it is the library in this process */
    const char *flaw;          /* why no run on it can pass, as with a cut log; or NULL */

    /*
     * Results go into `memory`, and `*result` starts zeroed. A case that fails is an outcome: false
     * means that the target itself is lost, and no more can run. With `spent`, which only bench
     * passes, it also measures.
     */
    bool (*run)(target *self, const test_case *subject, pool *memory, outcome *result, cost *spent,
                problem *why);

    void *state;                /* of its kind */
    void (*stop)(target *self); /* NULL if it holds nothing but memory */
};

/* Picks the kind that the options ask for. */
bool target_open(const target_options *options, target **opened, problem *why);

/* NULL is ignored. */
void target_close(target *self);

/* The options for a shell, each after a space. */
const char *target_words(const target_options *where, pool *memory);

/* Each sets up a target of its kind, from the options in it. */
typedef bool target_opener(target *self, problem *why);

target_opener target_open_library; /* host and portable */
target_opener target_open_oracle;
target_opener target_open_board; /* --serial, --firmware and the Cortex-M backends */
target_opener target_open_exec;
target_opener target_open_log;
target_opener target_open_outputs;

/* Finds an instruction set among those up to `last`. No name is KARAT_ISA_BEST. */
bool isa_find(const char *what, const char *name, karat_isa last, karat_isa *isa, problem *why);

#endif
