/* Cutting a failing case down to a small one that fails in the same way. */
#ifndef CLI_CONFORM_SHRINK_SHRINK_H
#define CLI_CONFORM_SHRINK_SHRINK_H

#include "conform/judge.h"

typedef struct shrunk {
    test_case subject; /* golden, and still failing */
    verdict failure;
    size_t runs;
} shrunk;

/* How many values a call's inputs and output hold together. */
size_t count_values(const op_call *call);

/*
 * `failure` is the case's verdict, explained. Fails if the target is lost, or if the case stops
 * failing once the oracle gives its expect, as the oracle must for every smaller one.
 */
bool shrink(target *where, const test_case *subject, const verdict *failure, pool *memory,
            shrunk *result, problem *why);

#endif
