/* Choosing the cases of one op's suite, before they have data. */
#ifndef CLI_CONFORM_GENERATE_CASES_H
#define CLI_CONFORM_GENERATE_CASES_H

#include "conform/generate/draft.h"

typedef struct listed_case {
    choice wanted;
    const char *title; /* follows the signature's name */
    const char *note;  /* NULL for a list of its features */
} listed_case;

typedef struct case_list {
    const scope *allowed;
    pool *memory;
    listed_case *cases;
    size_t count;
    problem obstacle; /* why the first case that could not be made could not */
} case_list;

/* NULL if the request excludes that name. */
const char *listed_name(const scope *allowed, const listed_case *next, pool *memory);

/* Whether so many cases are all that the request wants. */
bool is_enough(const scope *allowed, size_t count);

/* Adds a case, with some features changed if its own are refused. False if that does not help. */
bool list_case(case_list *list, listed_case next, size_t tries);

/* Each of these adds cases, until there are enough. The last two are in sweep.c. */
void list_recipes(case_list *list);
void list_crossed(case_list *list);
void list_sweep(case_list *list);
void list_lines(case_list *list);

/* Any features, with the values of any recipe that suits the signature. */
choice random_choice(const scope *allowed, const scope_signature *scoped, rng *source,
                     pool *memory);

#endif
