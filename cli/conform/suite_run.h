/* Judging a whole suite on a target, several cases at once if it allows, reported in order. */
#ifndef CLI_CONFORM_SUITE_RUN_H
#define CLI_CONFORM_SUITE_RUN_H

#include "format/suite.h"
#include "report/reporter.h"

typedef struct suite_run {
    suite *cases;
    const char *only; /* the name of the one case to run, or NULL */
    target *where;
    bool reruns;            /* the target can run variants of a case, to explain a crash */
    const char *again_with; /* the options that choose the target, for a shell */
    reporter *reports;
    pool *memory;
    const char *first_failure; /* set by the run: a name, in `memory`, or NULL */
} suite_run;

/* False if the target or the console was lost before the end. */
bool run_suite(suite_run *run, problem *why);

#endif
