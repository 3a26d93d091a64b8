/* Params and sizes that are held at one value, or at one of a list: "stride=1,2", "groups=1". */
#ifndef CLI_CONFORM_GENERATE_HOLDS_H
#define CLI_CONFORM_GENERATE_HOLDS_H

#include "conform/generate/feature_set.h"

typedef struct hold {
    const char *name;
    const op_param *param; /* NULL for a size */
    size_t feature;        /* of a size */
    size_t count;
    struct held_value *values;
} hold;

typedef struct holds {
    hold *items;
    size_t count;
    bool loose; /* its sizes shrink to fit, and it gives way to the user's */
} holds;

/* Splits at the separators that stand outside brackets. NULL gives nothing. */
string_list split_outside_brackets(const char *text, const char *separators, pool *memory);

/* The op's params and sizes, without values. */
holds holds_possible(const feature_set *set, pool *memory);

/* Adds "KEY=VALUE" if the op has the key, in place of an earlier one. Fails on a bad value. */
bool holds_add(holds *list, const feature_set *set, const char *assignment, pool *memory,
               problem *why);

/* The same for a signature's or a recipe's `params`. False if the op has none of them. */
bool holds_add_all(holds *list, const feature_set *set, const char *params, pool *memory);

/* Gives the draft one value of each hold. */
void holds_apply(const holds *list, draft *made);

/* Whether a measured draft has one of the values of each hold. */
bool holds_are_kept(const holds *list, const draft *made);

bool holds_have(const holds *list, const char *name);

#endif
