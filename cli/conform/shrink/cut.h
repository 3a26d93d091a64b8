/* The ways to make a call smaller or simpler. They change a copy's fields, never shared data. */
#ifndef CLI_CONFORM_SHRINK_CUT_H
#define CLI_CONFORM_SHRINK_CUT_H

#include "model/case.h"

/* A call, and the coordinates of the output element that matters. */
typedef struct variant {
    op_call call;
    size_t focus[KARAT_MAX_RANK];
} variant;

enum { THE_OUTPUT = OP_MAX_INPUTS, MOST_DIMENSIONS = OP_MAX_INPUTS + 2 * KARAT_MAX_RANK };

/* How one axis of one tensor follows a dimension. */
typedef struct axis_link {
    size_t tensor; /* an input, or THE_OUTPUT */
    size_t axis;
    size_t step;    /* cells of the axis for each index of the dimension */
    bool ends_only; /* the axis loses cells at its two ends, not in each repeat of the dimension */
} axis_link;

/* Something that can be cut from either end: batches, channels, groups, rows, taps. */
typedef struct dimension {
    size_t size;
    axis_link links[OP_MAX_INPUTS + 1];
    size_t link_count;
    size_t param; /* the offset in op_params of an int32_t that holds the size, or 0 */
} dimension;

typedef struct listing {
    const op_call *call;
    dimension *list;
    size_t count;
} listing;

/* What a family adds to what the shrinker knows from traits. Any of these may be NULL. */
typedef struct shrinker {
    /* Adds the dimensions of a resolved call, in place of those that its traits give. */
    void (*list)(listing *found);

    /* Mends the params and inputs that name places on an axis that has just been cut. */
    void (*follow)(op_call *call, const axis_link *link, size_t front, size_t back, pool *memory);

    /* Simplifies a call that shares nothing, in one of `way_count` ways, if that applies. */
    void (*simplify)(op_call *call, size_t way);
    size_t way_count;
} shrinker;

/* By op_family, or NULL. ops/recipes.c defines it. */
extern const shrinker *const family_shrinkers[FAMILY_COUNT];

/* The op's shrinker, or one that adds nothing. */
const shrinker *shrinker_of(const op_call *call);

dimension *add_dimension(listing *found, size_t size);
dimension *add_input_axis(listing *found, size_t input, size_t axis);

/* The axis has `step` cells for each index: over and over, or only once and cut at its ends. */
void link_repeats(dimension *along, size_t tensor, size_t axis, size_t step);
void link_ends(dimension *along, size_t tensor, size_t axis, size_t step);

/* The first axes of the output, each with the inputs that are not broadcast along it. */
void list_broadcast(listing *found, size_t axes);

/* The batches, places, taps and left-over cells of a window. `image` is 0 or THE_OUTPUT. */
void list_window(listing *found, size_t image);

/* For a resolved call. Their number and order depend on the op and the ranks only. */
size_t list_dimensions(const op_call *call, dimension list[MOST_DIMENSIONS]);

/* The focus's index along the dimension, or SIZE_MAX if the output does not have it. */
size_t focus_along(const variant *subject, const dimension *along);

/* Drops indices from both ends. False if a tensor would have nothing left. */
bool cut(variant *subject, const dimension *along, size_t front, size_t back, pool *memory);

/* Applies one of the ways to simplify params and quantization. It may change nothing. */
size_t count_simplifications(const op_call *call);
void simplify(op_call *call, size_t which, pool *memory);

/* Sets a run of an input's elements to real 0. False if they are that already. */
bool clear_values(op_call *call, size_t input, size_t first, size_t count, pool *memory);

/*
 * Changes the bias of a resolved fixed-point layer, or gives it one, so that the focus has the
 * accumulator that it had `before`. False if that is not needed or not possible.
 */
bool fold_into_bias(variant *subject, const variant *before, pool *memory);

#endif
