/* The calls of one op that a request allows. */
#ifndef CLI_CONFORM_GENERATE_SCOPE_H
#define CLI_CONFORM_GENERATE_SCOPE_H

#include "conform/generate/generate.h"
#include "conform/generate/holds.h"

/* One of the op's signatures, and what the request makes of it. */
typedef struct scope_signature {
    signature signature;
    holds held; /* its params */
    bool wanted;
    bool first_of_dtype; /* among those that are wanted */
} scope_signature;

typedef struct scope {
    const generate_request *request;
    const feature_set *set;
    holds held;                             /* by the user */
    scope_signature *signatures;            /* one for each of the set's */
    const scope_signature *first_signature; /* that is wanted */
    int (*excluded)[MOST_FEATURES];         /* each a class, or NOT_APPLICABLE, for every feature */
    size_t excluded_count;
    size_t max_bytes;
} scope;

/* Fails on a malformed param, and if no signature is wanted. */
bool scope_open(scope *allowed, const generate_request *request, op_id op, pool *memory,
                problem *why);

/* The dtype that --dtype knows a signature by: that of x, unless its weights are int4. */
karat_dtype signature_dtype(const signature *dtypes);

/* Whether a measured draft keeps to the user's params, profile and exclusions. */
bool scope_allows(const scope *allowed, const draft *made);

/* Whether the classes include all of `wanted`, in which NOT_APPLICABLE stands for any. */
bool has_classes(const int classes[MOST_FEATURES], const int wanted[MOST_FEATURES]);

/* Sets every class to NOT_APPLICABLE. */
void clear_classes(int classes[MOST_FEATURES]);

#endif
