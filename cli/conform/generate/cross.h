/* Covering arrays: few calls that hold every possible pair or triple of classes of features. */
#ifndef CLI_CONFORM_GENERATE_CROSS_H
#define CLI_CONFORM_GENERATE_CROSS_H

#include "conform/generate/draft.h"

/* One class each of up to three features, by their numbers in a `crossing`. */
typedef struct tuple {
    size_t size;
    size_t members[3]; /* ascending */
} tuple;

/* Which tuples the calls so far hold. */
typedef struct crossing {
    const scope *allowed;
    size_t strength;             /* the size of the largest tuples */
    int pinned[MOST_FEATURES];   /* classes that every call must have, or NOT_APPLICABLE */
    size_t first[MOST_FEATURES]; /* the number of each feature's first class */
    size_t *feature_of;          /* by number */
    size_t class_count;
    size_t max_bytes;
    bool *covered;
} crossing;

/* `pinned` may be NULL. */
crossing crossing_open(const scope *allowed, size_t strength, const int *pinned, pool *memory);

/* Notes the tuples of a call, if it has the pinned classes. */
void crossing_add(crossing *cross, const int classes[MOST_FEATURES]);

/* Steps through all tuples from a zeroed one, the smaller first. False after the last. */
bool next_tuple(const crossing *cross, tuple *at);

bool is_covered(const crossing *cross, const tuple *which);

/* Whether every tuple that it has inside it is covered. */
bool parts_are_covered(const crossing *cross, const tuple *which);

/* Looks for a call with the tuple, which is impossible if none is found. `source` may be NULL. */
bool find_call(const crossing *cross, const tuple *which, rng *source, choice *wanted,
               measurement *found);

/* Changes such a call, one feature at a time, to hold as many new tuples as it can. */
void improve_call(const crossing *cross, const tuple *which, rng *source, choice *wanted,
                  measurement *found);

/* The form in which a class of DTYPES is crossed, or SIZE_MAX. Usual ones come first. */
size_t crossed_form(const scope *allowed, int class, rng *source);

#endif
