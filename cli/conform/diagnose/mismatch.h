/* What diagnosis knows about a failure, and the ways in which it looks for a cause. */
#ifndef CLI_CONFORM_DIAGNOSE_MISMATCH_H
#define CLI_CONFORM_DIAGNOSE_MISMATCH_H

#include "conform/diagnose/diagnose.h"
#include "conform/faults/kinds.h"

/* One output element, as the oracle sees it. Values are stored ones. */
typedef struct observation {
    size_t index;
    bool wrong;
    double stands_for; /* so many elements, where only a sample is studied */
    double got;
    double want;
    double exact;            /* neither rounded nor clamped */
    double zero_point;       /* the output's */
    double bias;             /* its share of `exact` */
    double gain;             /* what `exact` gains with each unit of the accumulator, ... */
    double weights;          /* ... with a unit more in every term of x, ... */
    double weights_on_image; /* ... in those that are not padding, ... */
    double inputs;           /* ... and in every weight */
    double slack;            /* how far past half a step the rule itself may round */
    double magnitude;        /* of all the terms together, on the scale of `exact` */
    double peak;             /* the largest partial sum or pair of products, unscaled */
    double input;            /* the first term */
    size_t reach;            /* the highest place that it reads or writes */
    size_t start;            /* where its weights start */
    bool special;            /* NaN, infinity, a subnormal, a zero or a pole is involved */
    unsigned padded_sides;   /* that its window meets: bits for top, bottom, left, right */
    bool at_edge;            /* it meets the padding or the image's outermost cells */
} observation;

typedef struct mismatch {
    const op_call *call;  /* with the output in question first */
    const op_call *whole; /* as the case has it */
    const karat_tensor *got;
    const karat_tensor *want;
    tolerance limits;
    reference sound;
    pool *memory;
    bool is_float;        /* the output */
    const char *got_name; /* `got` in words */

    size_t count;
    size_t *wrong; /* the indices, in order */
    size_t wrong_count;

    /* Every element of a small output; of a large one, wrong and right ones evenly spread. */
    observation *observed;
    observation *observed_end;
    bool is_sample;

    diagnosis found;
} mismatch;

/* Fills in the observations, once the wrong elements are known. */
void mismatch_observe(mismatch *facts);

/* Equal, or both NaN. */
bool same_number(double a, double b);

/* Whether a value is what memory holds when a test harness has zeroed or poisoned it. */
bool looks_blank(const mismatch *facts, size_t index);

/* Sets what is found, and returns true. */
__attribute__((format(printf, 3, 4))) bool conclude(mismatch *facts, const char *cause,
                                                    const char *format, ...);

/* Each returns false if it has nothing to say. */
typedef bool hypothesis(mismatch *facts);

/* A planted fault gives the output: exactly, or but for the last rounding. */
hypothesis by_planted_fault;
hypothesis by_planted_fault_roughly;

/* Part of it holds what memory held before. */
hypothesis by_blank_output;
hypothesis by_blank_region;
hypothesis by_blank_end;

/* Which elements are wrong. */
hypothesis by_special_inputs;
hypothesis by_clamped_elements;
hypothesis by_border;
hypothesis by_tail;
hypothesis by_last_elements;
hypothesis by_position_limit;
hypothesis by_reach;
hypothesis by_large_sums;
hypothesis by_one_channel;
hypothesis by_first_window;
hypothesis by_input_range;

/* The errors fit a part of the computation. */
hypothesis by_offsets;
hypothesis by_stray_bias;
hypothesis by_lost_carries;
hypothesis by_channel_fits;

/* What the wrong values are. */
hypothesis by_near_ties;
hypothesis by_wrapped_values;
hypothesis by_false_limit;
hypothesis by_misplaced_values;
hypothesis by_other_side;
hypothesis by_small_errors;

#endif
