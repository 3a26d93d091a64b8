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

/* A choice that gives a valid call. */
typedef struct crossed_call {
    choice wanted;
    measurement measured;
    size_t worth; /* 0 if there is none */
} crossed_call;

/*
 * Adds a call with the tuple, unless that is covered already or impossible. With a `source`, the
 * call holds as many other new tuples as it can.
 */
crossed_call cover_tuple(crossing *cross, const tuple *which, rng *source);

/* The signature in which a class of DTYPES is crossed, or NULL. Usual ones come first. */
const scope_signature *crossed_signature(const scope *allowed, int class, rng *source);

#endif
