/*
 * How a family of ops tells the generator to make its cases, in ops/FAMILY/recipes.c.
 *
 * A family lists the features that a kernel might branch on. It lays out a call for any choice of
 * them, and measures them on any call. The generator goes by what is measured, so a choice that
 * contradicts itself needs no care: lay out something, valid or not.
 */
#ifndef CLI_CONFORM_GENERATE_RECIPE_H
#define CLI_CONFORM_GENERATE_RECIPE_H

#include "conform/generate/features.h"
#include "oracle/resolved.h"
#include "util/random.h"

enum {
    UNUSUAL = 1 << 0,    /* more than a usual kernel of x's dtype takes: --dtype leaves it out */
    UNSCALED_X = 1 << 1, /* int8, uint8 and int16 are quantized unless these say otherwise */
    UNSCALED_Y = 1 << 2,
    OFFSETS = 1 << 3,     /* zero points on int16 and on weights */
    NARROW_BIAS = 1 << 4, /* int32 beside int16 */
    MULTIPLIERS = 1 << 5, /* given as params */
    CHANNELED_X = 1 << 6, /* one scale for each index of an axis */
    CHANNELED_Y = 1 << 7,
    ALIKE = 1 << 8, /* the data inputs and the output have one quantization */
};

/*
 * The dtypes and the arithmetic of a case. Its name starts the case's name. A signature that is
 * named after a dtype, or "int8_to_int16" after two, needs no entry unless there is more to say.
 */
typedef struct signature {
    const char *name; /* NULL ends a list */
    karat_dtype x;
    karat_dtype other; /* of b, the weights, the mask or the target */
    karat_dtype y;
    unsigned flags;
    const char *params; /* as for -p, with spaces between; an op that has none of them lacks it */
    const char *ops;    /* the ops for which its name means this; NULL for all */
    float y_scale;      /* if not 0, the output is quantized by these two */
    int32_t y_zero_point;
    int class; /* set by the generator: signatures with the same dtypes share one */
} signature;

/*
 * Sizes are drawn from low to high, but a class also holds the larger ones. Of several that hold a
 * size, it is in the one with the largest modulus, and then the largest `low`.
 */
typedef struct size_class {
    const char *words; /* they follow the feature's name; NULL ends a list */
    size_t low;
    size_t high;
    size_t modulus; /* if not 0, only sizes with this remainder */
    size_t remainder;
} size_class;

/*
 * A size or a kind, whose first class is the usual one. The generator adds features for the dtypes,
 * the zero points and every param that is a word or a truth value.
 */
typedef struct feature {
    const char *name; /* -p holds a size by this name */
    const size_class *sizes;
    const char *kinds[8];  /* if it is no size: words that can follow "every case has" */
    bool guards_fast_path; /* fast paths need its first class, so the rest is crossed there again */
    bool uncrossed;        /* it is only measured, and chosen as 0 unless it is held */
} feature;

enum { MOST_OWN_FEATURES = 24, NOT_APPLICABLE = -1 };

/* Both hold NOT_APPLICABLE for a feature that the call does not have. */
typedef struct measurement {
    int64_t values[MOST_FEATURES];
    int classes[MOST_FEATURES];
} measurement;

typedef enum value_kind {
    SPREAD,    /* over the op's usual range */
    NEGATIVE,  /* none above 0 */
    CHANNELS,  /* scales that differ widely from one channel to the next */
    ONE_SCALE, /* the same scale for all tensors */
    AMPLIFIED, /* small, so that the multiplier is above 1 */
    EXTREME,   /* long runs near the ends of the range */
    CANCELLED, /* the same, with a bias that takes nearly all of the sum away */

    /* From here on, a case that must shrink to fit becomes several parts. */
    TIES,      /* results exactly halfway between two outputs */
    HALVES,    /* the same with a multiplier of 1/2, which needs no shift */
    NEAR_TIES, /* results as close to halfway as the scales allow */
    FINE_TIES, /* the same with huge accumulators, where the multiplier's last bit counts */

    /* From here on, the values come from a list, and are not drawn again for a better output. */
    SPECIAL,   /* NaN, infinities, zeros and subnormals */
    BINADES,   /* every exponent */
    EVEN,      /* evenly over all of the range in which the result changes */
    LANDMARKS, /* at and beside roots, poles and the borders of range reductions */
} value_kind;

enum { FOR_FLOATS = 1, FOR_QUANTIZED = 2, FOR_INTEGERS = 4 };

/* A case that crossing does not give, because it needs particular values or a particular size. */
typedef struct recipe {
    const char *name; /* NULL ends a list */
    const char *note; /* starts with the fault's name and a colon */
    value_kind values;
    unsigned suits;     /* the kinds of x; 0 for all */
    const char *params; /* as a signature's, sizes too; these shrink to fit --max-bytes */
    const char *each;   /* "length=257,129": a case for each; `gen all` takes the first that fits */
    const char *with;   /* the words of one class; other features are in their first */
    const char *ops;
} recipe;

/* A case in the making. */
typedef struct draft {
    op_call call;
    const signature *signature;
    value_kind values;
    size_t chosen[MOST_FEATURES]; /* by feature: the size, or the number of the kind */
    rng source;
    pool *memory;
    size_t addend; /* set by the family: an input that is added to the result, or 0 */
    size_t part;
    size_t parts;
    double room; /* from 1 down to 0, as the case shrinks to fit */
    const struct generator *generator;
    const struct holds *held[4]; /* each overrides those before it */
    measurement measured;
} draft;

typedef struct generator {
    const signature *signatures; /* looked at before those that all families share; may be NULL */
    const char *other_dtype;     /* in a signature that has no entry; NULL for x's */
    const char *y_dtype;         /* the same */
    const recipe *recipes[2];

    /* Arrays of MOST_OWN_FEATURES, laid over each other. Entries without a name are absent. */
    const feature *features[3];

    /* Sets values[i] for each feature i that applies to a resolved call. */
    void (*measure)(const op_call *call, int64_t *values);

    /* Sets the inputs' dtypes and shapes, and the params that are not held, from `chosen`. */
    void (*lay_out)(draft *made);

    /* Gives the inputs their data, and every tensor its quantization. May be run again. */
    void (*fill)(draft *made);

    bool keeps_quantization; /* every signature is ALIKE */

    /* Whether TFLite Micro takes the shapes and params of a call; NULL if it takes all. */
    bool (*in_tflite_micro)(const op_call *call);
} generator;

typedef struct op_generator {
    op_id op;
    const generator *generator; /* NULL ends a list */
    const char *signatures;     /* their names, with spaces between */
    const char *tflite_micro;   /* the names of those that it has; NULL for none */
} op_generator;

/* The op's row in its family's list. A test sees that it has one. ops/recipes.c defines this. */
const op_generator *generator_of(const op_def *op);

/* Whether the user, the signature or the recipe sets this param or size. */
bool draft_holds(const draft *made, const char *name);

/* From low to high, but nearer to low in a case that is short of room. */
size_t draw_size(draft *made, size_t low, size_t high);

#endif
