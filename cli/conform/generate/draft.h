/* Making one case from a choice of features, within what the request allows. */
#ifndef CLI_CONFORM_GENERATE_DRAFT_H
#define CLI_CONFORM_GENERATE_DRAFT_H

#include "conform/generate/scope.h"

/* All that decides a case's shapes and params. */
typedef struct choice {
    const scope_signature *scoped;
    holds loose; /* a recipe's `params` */
    holds exact; /* and one value of its `each` */
    value_kind values;
    int classes[MOST_FEATURES];
    uint64_t seed;
    size_t max_bytes; /* 0 for the scope's */
} choice;

typedef enum outline_status { OUTLINE_MADE, OUTLINE_REFUSED, OUTLINE_TOO_LARGE } outline_status;

/* Every feature in its first class. */
choice usual_choice(const scope_signature *scoped, uint64_t seed);

/* Moves a feature of the family, a zero point or a param to any class, once in `times` each. */
void vary_choice(const scope *allowed, choice *wanted, size_t times, rng *source);

/* Lays out a resolved call without data, and measures it. */
outline_status draft_outline(const scope *allowed, const choice *wanted, pool *memory, draft *made,
                             problem *why);

/* Fills an outline, several times if need be, until its output would show a fault. */
bool draft_fill(draft *made, test_case *filled, problem *why);

#endif
