/* Planted faults: the mistakes that real kernels have, each made by wrapping the oracle. */
#ifndef CLI_CONFORM_FAULTS_FAULT_H
#define CLI_CONFORM_FAULTS_FAULT_H

#include "oracle/reference.h"

typedef uint64_t op_set;

#define OP(id) ((op_set)1 << (id))
#define OPS(first, last) (OP((last) + 1) - OP(first))

#define ALL_OPS (OP(OP_COUNT) - 1)
#define SELECTS OPS(OP_WHERE, OP_WHERE_ZEROS)
#define ARITHMETIC OPS(OP_ADD, OP_MUL)
#define COMPARISONS OPS(OP_EQUAL, OP_GREATER_EQUAL)
#define ORDERINGS OPS(OP_LESS, OP_GREATER_EQUAL)
#define BINARY OPS(OP_ADD, OP_GREATER_EQUAL)
#define UNARY OPS(OP_NEG, OP_CONVERT)
#define FUNCTIONS OPS(OP_EXP, OP_POLYGAMMA)
#define GAMMAS OPS(OP_LGAMMA, OP_POLYGAMMA)
#define APPROXIMATED (FUNCTIONS | OP(OP_SQRT) | OP(OP_POW))
#define ELEMENTWISE OPS(OP_WHERE, OP_CONVERT)
#define LINEAR OPS(OP_FULLY_CONNECTED, OP_TRANSPOSE_CONV2D)
#define DOTS (OP(OP_FULLY_CONNECTED) | OP(OP_CONV2D))
#define CONVOLUTIONS OPS(OP_CONV2D, OP_TRANSPOSE_CONV2D)
#define DILATED OPS(OP_CONV2D, OP_DEPTHWISE_CONV2D)
#define POOLS OPS(OP_MAX_POOL2D, OP_AVG_POOL2D)
#define WINDOWED (CONVOLUTIONS | POOLS)
#define SOFTMAXES OPS(OP_SOFTMAX, OP_LOG_SOFTMAX)
#define REDUCTIONS OPS(OP_SUM, OP_MEAN)
#define SUMS (LINEAR | REDUCTIONS | OP(OP_AVG_POOL2D))
#define FOLDS (LINEAR | POOLS | SOFTMAXES | REDUCTIONS | OP(OP_NLL_LOSS))
#define LAYOUTS OPS(OP_CHANNEL_SHUFFLE, OP_CONCAT)
#define COMPUTING (ALL_OPS & ~(SELECTS | LAYOUTS))
#define ACTIVATED (ARITHMETIC | LINEAR | POOLS)
#define RESCALED (ARITHMETIC | LINEAR | OP(OP_LEAKY_RELU) | OP(OP_CONVERT) | OP(OP_MEAN))

static inline bool call_is_among(const op_call *call, op_set ops) {
    return (OP(call->op->id) & ops) != 0;
}

/* What a call's dtypes and rule are like. X and B are its first two inputs, Y its output. */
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
#define NEVER_SCORED ALL_OPS

enum { MAX_VARIANTS = 8, SWEEP = 8 };

typedef struct planted planted;

typedef struct fault {
    const char *mistake; /* reads on with "gives your output"; # stands for the variant */
    op_set ops;
    uint32_t needs; /* all of these traits */
    int rarity;
    uint32_t unless; /* and none of these */
    op_set unscored;
    const char *rule; /* the `requantize` that it amounts to, if any */
    bool once_per_op; /* it takes a large case, so one form of each op is enough */

    int variants[MAX_VARIANTS]; /* likeliest first, up to a 0; none means one variant, 0 */
    bool sweeps;              /* instead, every pair of numbers below SWEEP, for height and width */
    const char *const *words; /* for #, by variant; NULL gives the number */

    /* Any of these make the mistake. */
    bool (*plant)(planted *kernel); /* changes the call or its parameters; false if to no effect */
    reference_steps steps;          /* NULL keeps the oracle's */
    bool (*skips)(const planted *kernel, size_t index); /* leaves that output unwritten */
    bool (*trips)(const planted *kernel);               /* crashes, or breaks a guard */
} fault;

typedef struct fault_kind {
    const char *cause;
    const fault *faults;
    size_t count;
} fault_kind;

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

uint32_t call_traits(const op_call *call);

/* Whether a kernel for this op and these traits can have the fault. */
bool fault_applies(const fault *what, op_id op, uint32_t traits);

/* The words as they start a sentence, and as they stand alone. */
const char *mistake_text(const mistake *which, pool *memory);
const char *mistake_title(const mistake *which, pool *memory);

/* Wraps a copy of `sound`. False if the mistake is known to change nothing on this call. */
bool mistake_plant(const mistake *which, const reference *sound, pool *memory, planted *kernel);

/* False if the kernel leaves that element unwritten. */
bool planted_output(planted *kernel, size_t index, cell *value);

#endif
