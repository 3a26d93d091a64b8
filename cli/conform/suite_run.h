/* Judging a whole suite on a target, several cases at once if it allows. */
#ifndef CLI_CONFORM_SUITE_RUN_H
#define CLI_CONFORM_SUITE_RUN_H

#include "conform/judge.h"
#include "format/suite.h"

typedef struct judged_case {
    test_case subject; /* of a malformed case only the name can be relied on */
    verdict result;
    double seconds;
    double progress; /* through the suite, from 0 to 1 */
} judged_case;

typedef struct suite_run {
    suite *cases;
    target *where;

    /* Is given the cases one at a time, in the suite's order. False ends the run. */
    bool (*take)(void *context, const judged_case *next, problem *why);
    void *context;
} suite_run;

/* False if the run ended early, as it does when the target is lost. */
bool run_suite(const suite_run *run, problem *why);

/*
 * The same for the layers of a model, by the outputs that a user dumped from their own run of it.
 * Each is judged on the inputs that this run gave it, so a wrong layer does not fail those after
 * it. `findings` gets sentences on the run as a whole.
 */
bool run_layers(const suite_run *run, pool *memory, string_list *findings, problem *why);

#endif
