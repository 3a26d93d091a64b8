/* The cases of one op's suite, before they have data. */
#ifndef CLI_CONFORM_GENERATE_PLAN_H
#define CLI_CONFORM_GENERATE_PLAN_H

#include "conform/generate/draft.h"

typedef struct planned {
    choice wanted;
    const char *title; /* follows the form's name */
    const char *note;  /* NULL for a list of its features */
} planned;

typedef struct plan {
    const scope *allowed;
    pool *memory;
    planned *cases;
    size_t count;
    problem obstacle; /* why the first case that could not be made could not */
} plan;

/* NULL if the request excludes that name. */
const char *planned_name(const scope *allowed, const planned *next, pool *memory);

/* Adds a case that is known to be valid, unless it is excluded. */
void plan_keep(plan *list, const planned *next);

/* Adds a case, with some features changed if its own are refused. False if that does not help. */
bool plan_add(plan *list, planned next, size_t tries);

bool plan_is_full(const plan *list);

/* Each of these adds cases, until the plan is full. */
void plan_recipes(plan *list);
void plan_crossed(plan *list);
void plan_sweep(plan *list);

/* The part of a sweep in which image and window are one row, or one column. */
void plan_lines(plan *list, size_t form_index);

/* Any features, with the values of any recipe that suits the form. */
choice random_choice(const scope *allowed, size_t form_index, rng *source, pool *memory);

#endif
