/* What diagnosis knows about a failure, and the ways in which it looks for a cause. */
#ifndef CLI_CONFORM_DIAGNOSE_SCENE_H
#define CLI_CONFORM_DIAGNOSE_SCENE_H

#include "conform/diagnose/diagnose.h"
#include "conform/faults/kinds.h"

/* One output element, as the oracle sees it. Values are stored ones. */
typedef struct clue {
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
} clue;

typedef struct scene {
    const op_call *call;
    const karat_tensor *got;
    const karat_tensor *want;
    tolerance limits;
    reference sound;
    pool *memory;
    bool is_float;       /* the output */
    bool is_truth;       /* its dtype is bool or bit */
    const char *suspect; /* `got` in words */

    size_t count;
    size_t *wrong; /* the indices, in order */
    size_t wrong_count;

    /* Every element of a small output; of a large one, wrong and right ones evenly spread. */
    clue *clues;
    size_t clue_count;
} scene;

void scene_find_wrong(scene *facts);
void scene_gather_clues(scene *facts);

/* Equal, or both NaN. */
bool same_number(double a, double b);

/* Whether a value is what memory holds when a test harness has zeroed or poisoned it. */
bool looks_blank(const scene *facts, size_t index);

/* Sets the diagnosis, and returns true. */
__attribute__((format(printf, 4, 5))) bool conclude(const scene *facts, diagnosis *result,
                                                    const char *cause, const char *format, ...);

/* Each returns false if it has nothing to say. */
typedef bool detective(const scene *facts, diagnosis *result);

/* A planted fault gives the output: exactly, or but for the last rounding. */
detective by_planted_fault;
detective by_planted_fault_roughly;

/* Which elements are wrong. */
detective by_blank_region;
detective by_special_inputs;
detective by_clamped_elements;
detective by_border;
detective by_tail;
detective by_last_elements;
detective by_position_limit;
detective by_reach;
detective by_large_sums;
detective by_one_channel;
detective by_first_window;
detective by_input_range;

/* How they are wrong. */
detective by_near_ties;
detective by_wrapped_values;
detective by_false_limit;
detective by_offsets;
detective by_stray_bias;
detective by_lost_carries;
detective by_channel_fits;
detective by_misplaced_values;
detective by_other_side;
detective by_small_errors;

#endif
