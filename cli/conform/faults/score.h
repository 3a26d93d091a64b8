/* Which planted faults a set of cases would let through. */
#ifndef CLI_CONFORM_FAULTS_SCORE_H
#define CLI_CONFORM_FAULTS_SCORE_H

#include "conform/faults/fault.h"

/* One mistake in one kernel. An op's fixed-point form is a kernel of its own. */
typedef struct trial {
    const mistake *which;
    op_id op;
    bool fixed;
    bool planted;          /* a case had dtypes that the mistake applies to */
    const char *caught_by; /* the name of a case, or NULL */
} trial;

typedef struct scorecard {
    pool memory;
    trial *trials; /* by op, then form */
    size_t count;
    size_t cases[OP_COUNT];
} scorecard;

/* For one op, or with OP_COUNT for all. */
void scorecard_open(scorecard *card, op_id only);

/*
 * Tries each mistake that is not yet caught on a case with an expect, and returns how many it
 * catches. Give cheap cases first.
 */
size_t scorecard_add(scorecard *card, const test_case *subject);

/* Whether a mistake is missed, and not for want of size. With a call: one that it could catch. */
bool scorecard_lacks(const scorecard *card, const op_call *call);

/* Roughly the work of computing the output once. */
double call_cost(const op_call *call);

void scorecard_close(scorecard *card);

#endif
