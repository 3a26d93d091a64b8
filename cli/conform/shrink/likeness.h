/* Whether a smaller case fails for the same bug, or has run into another. */
#ifndef CLI_CONFORM_SHRINK_LIKENESS_H
#define CLI_CONFORM_SHRINK_LIKENESS_H

#include "conform/judge.h"

typedef struct failed_case {
    test_case subject;
    verdict result;
} failed_case;

/* Whether two messages differ in their numbers at most. */
bool read_alike(const char *a, const char *b);

/* Whether the worst element of a mismatch is no more than a rounding away. */
bool is_slightly_off(const failed_case *failed);

/* Both break, or both give the same output wrong: by a rounding, or by more. */
bool fail_alike(const failed_case *a, const failed_case *b);

/* Whether an element of `next` should be what the worst of `before` should, and is what that is. */
bool repeats_wrong_value(const failed_case *before, const failed_case *next);

/* Whether all features of two calls are in the same classes, so that a kernel treats them alike. */
bool have_same_features(const op_call *a, const op_call *b);

#endif
