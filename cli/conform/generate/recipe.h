/* A case is a recipe (what it is after) made in a form (its dtypes) by its op's family. */
#ifndef CLI_CONFORM_GENERATE_RECIPE_H
#define CLI_CONFORM_GENERATE_RECIPE_H

#include "conform/generate/generate.h"

/* A form takes the recipes up to its depth; a narrowed suite goes deeper. */
typedef enum depth { UNLISTED, GLANCE, SIDE, MAIN, FULL } depth;

/* A set of ops. The empty set stands for all. */
#define ONLY(op) ((uint64_t)1 << (op))

enum {
    EXOTIC = 1 << 0,      /* more than a usual kernel of x's dtype takes: --dtype leaves it out */
    RAW_X = 1 << 1,       /* int8, uint8 and int16 are quantized unless these say otherwise */
    RAW_Y = 1 << 2,       /* (`other` goes with x) */
    OFFSETS = 1 << 3,     /* zero points on int16 and on int8 weights */
    NARROW_BIAS = 1 << 4, /* int32 beside int16 */
    MULTIPLIERS = 1 << 5, /* given as params */
    CHANNELED_X = 1 << 6, /* one scale for each index of an axis */
    CHANNELED_Y = 1 << 7,
};

typedef struct form {
    const char *name; /* NULL ends a list */
    karat_dtype x;
    karat_dtype other; /* of b, the weights, the mask or the target */
    karat_dtype y;
    depth depth;
    uint64_t ops;
    unsigned traits;
    karat_requantize rule; /* a form with a rule of its own takes only the recipes on rounding */
} form;

/* From TIES on, a recipe may be dealt over parts. From SPECIAL on, its values are listed. */
typedef enum values {
    SPREAD,    /* over the op's usual range */
    LOW_ZERO,  /* none below 0, so that the zero point is the lowest value */
    HIGH_ZERO, /* none above 0 */
    CHANNELS,  /* scales that differ widely from one channel to the next */
    ONE_SCALE, /* the same scale for all channels, or for all tensors */
    AMPLIFIED, /* small, so that the multiplier is above 1 */
    EXTREME,   /* long runs near the ends of the range */
    CANCELLED, /* the same, with a bias that takes nearly all of the sum away */
    TIES,      /* results exactly halfway between two outputs */
    HALVES,    /* the same with a multiplier of 1/2, which needs no shift */
    NEAR_TIES, /* results as close to halfway as the scales allow */
    FINE_TIES, /* the same with huge accumulators, where the multiplier's last bit counts */
    SPECIAL,   /* NaN, infinities, zeros and subnormals */
    BINADES,   /* every exponent */
    SWEEP,     /* evenly over all of the range in which the result changes */
    LANDMARKS, /* at and beside roots, poles and the borders of range reductions */
} values;

/* The kinds of x that a recipe suits. None stands for all. */
enum { FLOATS = 1, QUANTIZED = 2, INTEGERS = 4 };

/*
 * A recipe's size is exact if above 0, and the family's usual one if 0. ABOUT(n) is n or a little
 * more, and shrinks to fit --max-bytes. TAIL makes one case for each size around the multiples of
 * 2 to 64; ALSO_TAIL takes another of those, and shrinks.
 */
#define ABOUT(size) (-(size))
enum { SIZE_COUNT = 8, TAIL = INT32_MAX, ALSO_TAIL = INT32_MIN };

typedef struct recipe {
    const char *name; /* NULL ends a list */
    const char *note; /* starts with the fault's name and a colon */
    depth depth;
    const char *shapes; /* of the inputs, a letter for each of `sizes`: "abc,1c" */
    int32_t sizes[SIZE_COUNT];
    const char *params; /* "stride=2 padding=same" */
    values values;
    unsigned kinds;
    uint64_t ops;
    size_t tails; /* how many sizes TAIL takes at the recipe's own depth; deeper, all */
    size_t slack; /* cells that an image has beyond, or for `same` short of, whole strides */
    bool no_bias;
} recipe;

/* A case in the making. */
typedef struct draft {
    const generate_request *request;
    const recipe *recipe;
    const form *form;
    pool *memory;
    rng source;
    op_call call;
    size_t sizes[SIZE_COUNT];
    size_t tail; /* which of the sizes TAIL stands for */
    size_t part; /* a recipe whose values do not fit in one case is dealt over several */
    size_t parts;
    bool random;     /* its params and sizes are drawn too */
    bool overridden; /* the request changed a param of the recipe */
} draft;

typedef struct family {
    const form *forms;
    const recipe *recipes;
    const char *shapes;
    int32_t sizes[SIZE_COUNT];

    /* Sets the inputs' shapes from `sizes`, and the params that hang on them. May be run again. */
    void (*lay_out)(draft *made);

    /* Gives the inputs their data, and every tensor its quantization. */
    void (*fill)(draft *made);
} family;

extern const family where_family, arithmetic_family, binary_family, comparison_family, math_family,
    rectifier_family, convert_family, dense_family, convolution_family, pool_family, softmax_family,
    loss_family, reduce_family, layout_family;

const family *family_of(op_id op);

#endif
