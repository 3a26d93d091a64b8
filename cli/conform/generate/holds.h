/* Params and sizes that are held at one value, or at one of a list: "stride=1,2", "groups=1". */
#ifndef CLI_CONFORM_GENERATE_HOLDS_H
#define CLI_CONFORM_GENERATE_HOLDS_H

#include "conform/generate/feature_set.h"
#include "util/options.h"

typedef struct hold {
    const char *name;
    const op_param *param; /* NULL for a size */
    size_t feature;        /* of a size */
    bool loose;            /* it shrinks to fit, and gives way to the user's */
    size_t count;
    struct held_value *values;
} hold;

typedef struct holds {
    hold *items;
    size_t count;
} holds;

/* Splits at the separators that stand outside brackets. NULL gives nothing. */
string_list split_outside_brackets(const char *text, const char *separators, pool *memory);

/* The name of the op's param or size that "KEY=VALUE" sets, or NULL. */
const char *held_name(const feature_set *set, const char *assignment);

/* Adds a hold, in place of an earlier one of that name. Fails on a bad key or value. */
bool holds_add(holds *list, const feature_set *set, const char *assignment, bool loose,
               pool *memory, problem *why);

/* The same for a form's or a recipe's `params`. False if the op has none of them. */
bool holds_add_all(holds *list, const feature_set *set, const char *params, bool loose,
                   pool *memory);

/* Gives the draft one value of each hold that is loose, or of each that is not. */
void holds_apply(const holds *list, bool loose, draft *made);

/* Whether a call has one of the values of each hold that is not loose. */
bool holds_are_kept(const holds *list, const op_call *call, const measurement *found);

bool holds_have(const holds *list, const char *name);

#endif
