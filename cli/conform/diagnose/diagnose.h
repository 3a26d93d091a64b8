/* Finding the cause of a mismatch by testing hypotheses. */
#ifndef CLI_CONFORM_DIAGNOSE_DIAGNOSE_H
#define CLI_CONFORM_DIAGNOSE_DIAGNOSE_H

#include "model/case.h"

typedef struct diagnosis {
    const char *cause;    /* "padding", ... or "unexplained"; static */
    const char *evidence; /* one or two whole sentences; "" if there is none */
    bool exact;           /* a planted fault gives the whole output */
} diagnosis;

/* For a case with an expect, and a comparable output that fails it. Thread-safe. */
diagnosis diagnose_output(const test_case *subject, size_t output, const karat_tensor *got,
                          pool *memory);

static inline diagnosis diagnose(const test_case *subject, const karat_tensor *got, pool *memory) {
    return diagnose_output(subject, 0, got, memory);
}

#endif
