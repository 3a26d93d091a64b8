/* Planted faults: the mistakes that real kernels have, each made in a copy of the oracle. */
#ifndef CLI_CONFORM_FAULTS_FAULT_H
#define CLI_CONFORM_FAULTS_FAULT_H

#include "oracle/reference.h"

#define EVERY_OP (COMPUTES | MOVES_DATA | HAS_MASK)

/* Flags for a call's form, dtypes and rule. X and B are its first two inputs, Y its output. */
enum {
    ANY = 0,
    REAL = 1 << 0,
    FIXED = 1 << 1,
    INTEGER = 1 << 2,
    X_QUANTIZED = 1 << 3,
    X_FLOAT = 1 << 4,
    X_FLOAT32 = 1 << 5,
    X_INT8 = 1 << 6,
    X_UINT8 = 1 << 7,
    X_INT16 = 1 << 8,
    X_INT64 = 1 << 9,
    X_BIT = 1 << 10,
    B_QUANTIZED = 1 << 11,
    B_INT8 = 1 << 12,
    Y_QUANTIZED = 1 << 13,
    Y_INTEGER = 1 << 14,
    Y_FLOAT = 1 << 15,
    Y_FLOAT32 = 1 << 16,
    Y_INT8 = 1 << 17,
    Y_INT16 = 1 << 18,
    Y_INT64 = 1 << 19,
    Y_BIT = 1 << 20,
    WIDE = 1 << 21,         /* a 64-bit accumulator */
    ROUNDS_TWICE = 1 << 22, /* the rule in effect, in the fixed form */
    ROUNDS_ONCE = 1 << 23,  /* as both integer rules do at 64 bits */
    ROUNDS_FLOAT32 = 1 << 24,
    ROUNDS_FLOAT64 = 1 << 25,
    X_PER_CHANNEL = 1 << 26,
    Y_PER_CHANNEL = 1 << 27,
    FLOATS = X_FLOAT32 | Y_FLOAT32,
    FLOAT_RULES = ROUNDS_FLOAT32 | ROUNDS_FLOAT64,
};

/* How seldom kernels have the mistake: the bits of evidence that it takes to name it. */
enum { COMMON = 6, PLAIN = 8, RARE = 11 };

/* For fault.unscored: a hypothesis for diagnosis that no suite is asked to expose. */
#define NEVER_SCORED EVERY_OP

enum { MAX_VARIANTS = 8, SWEEP = 8 };

/* The loops that a kernel runs over its output. */
typedef enum loop { OVER_ELEMENTS, OVER_CHANNELS, OVER_COLUMNS, OVER_ROWS, OVER_PIXELS } loop;

typedef struct planted planted;

typedef struct fault {
    const char *mistake; /* reads on with "gives your output"; # stands for the variant */
    op_traits ops;       /* the op has any of these, ... */
    uint32_t needs;      /* ... the call all of these, ... */
    int rarity;
    op_traits except; /* ... and neither has any of these */
    uint32_t unless;
    op_traits scored; /* a suite must expose it only in ops with any of these; 0 for all */
    op_traits unscored;

    /* In a family's own list. */
    const struct fault_kind *kind;
    const op_id *only;

    bool once_per_op; /* it takes a large case, so one form of each op is enough */

    int variants[MAX_VARIANTS]; /* likeliest first, up to a 0; none means one variant, 0 */
    bool sweeps;              /* instead, every pair of numbers below SWEEP, for height and width */
    const char *const *words; /* for #, by variant; NULL gives the number */

    size_t (*loop_size)(const planted *kernel); /* if the variants are the widths of its blocks */

    /* Any of these make the mistake. */
    bool (*plant)(planted *kernel); /* changes the call or its parameters; false if to no effect */
    reference_steps after;          /* changes what that step of the oracle has worked out */
    bool (*skips)(const planted *kernel, size_t index); /* leaves that output unwritten */
    bool (*trips)(const planted *kernel);               /* crashes, or breaks a guard */

    /* What they act on, where one function serves several rows. */
    size_t input;
    loop over;
    size_t field; /* an offset in window_axis */
    const char *param;
} fault;

typedef struct fault_kind {
    const char *cause;
    const fault *faults;
    size_t count;
} fault_kind;

#define OPS(...) ((const op_id[]){__VA_ARGS__, OP_COUNT})

/* In place of a row's `ops`: the cause of a family's own fault, and the ops that can have it. */
#define OWN(cause, ...) .kind = &(cause), .only = OPS(__VA_ARGS__), .ops = EVERY_OP

/* Some mistakes in some ops. A list of these ends with one that has no title. */
typedef struct mistake_set {
    const char *title; /* or how it starts */
    const op_id *ops;
} mistake_set;

/* Either list may be NULL. */
typedef struct family_faults {
    const fault *faults;
    size_t count;
    const mistake_set *exemptions; /* the op's traits suggest them, but no case can expose them */
    const mistake_set *inherited;  /* a suite must expose them in a composite's first part */
} family_faults;

/* In ops/families.c, up to a NULL. */
extern const family_faults *const own_faults[];

/* One variant of a fault. */
typedef struct mistake {
    const char *cause;
    const fault *what;
    int variant;
    int rarity;
} mistake;

/* The oracle with a mistake in it. */
struct planted {
    reference oracle; /* first, so that a step can get from it to the rest */
    const fault *what;
    int variant;
    pool *memory;
};

/* Every mistake, always in the same order. Returns their number. */
size_t all_mistakes(pool *memory, mistake **mistakes);

/* Whether some kernel of this op can have the fault, and whether one for calls like this can. */
bool fault_concerns(const fault *what, op_id op);
bool fault_fits(const fault *what, const op_call *call);

/* Whether a suite for this op must expose it. */
bool mistake_is_scored(const mistake *which, op_id op);

/* The words as they start a sentence, and as they stand alone. */
const char *mistake_text(const mistake *which, pool *memory);
const char *mistake_title(const mistake *which, pool *memory);

/* Plants it in a copy of `sound`. False if the mistake is known to change nothing on this call. */
bool mistake_plant(const mistake *which, const reference *sound, pool *memory, planted *kernel);

/* False, with the value as it was, if the kernel leaves that element unwritten. */
bool planted_output(planted *kernel, size_t index, stored_value *value);

#endif
