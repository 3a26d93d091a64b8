/* Running one case on a target and giving the verdict. */
#ifndef CLI_CONFORM_JUDGE_H
#define CLI_CONFORM_JUDGE_H

#include "conform/diagnose/diagnose.h"
#include "model/compare.h"
#include "target/target.h"

typedef enum verdict_status {
    VERDICT_PASSED,
    VERDICT_FAILED,
    VERDICT_SKIPPED,
    VERDICT_MALFORMED,
} verdict_status;

typedef struct verdict {
    verdict_status status;
    outcome outcome;
    size_t output; /* the first that is wrong: 0, or a state */
    bool compared; /* that output was comparable, and `difference` is set */
    comparison difference;
    const char *message; /* unless it passed: one line on what happened */
    const char *remark;  /* what else the reader should know, or NULL */
    diagnosis diagnosis; /* after judge_explain */
} verdict;

/* Completes the case from the oracle if it has no expect. False if the target is lost. */
bool judge(target *where, test_case *subject, pool *memory, verdict *result, problem *why);

/* The same for a complete case and an outcome that is at hand. */
verdict judge_outcome(const target *where, const test_case *subject, const outcome *ran,
                      pool *memory);

/* Finds the cause of a failed verdict. */
void judge_explain(const test_case *subject, pool *memory, verdict *result);

/* The same for a case that broke, by running a variant of it, if the target can run any case. */
void judge_explain_crash(target *where, const test_case *subject, pool *memory, verdict *result);

/* Whether every element is within its tolerance, once that is wider by `slack`. */
bool passes_with_slack(const karat_tensor *got, const karat_tensor *want, const tolerance *limits,
                       double slack);

#endif
