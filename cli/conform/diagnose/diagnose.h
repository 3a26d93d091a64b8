/* Finding the cause of a mismatch by testing hypotheses. */
#ifndef CLI_CONFORM_DIAGNOSE_DIAGNOSE_H
#define CLI_CONFORM_DIAGNOSE_DIAGNOSE_H

#include "model/case.h"
#include <string.h>

typedef struct diagnosis {
    const char *cause;    /* "padding", ... or "unexplained"; static */
    const char *evidence; /* one or two whole sentences; "" if there is none */
    bool exact;           /* a planted fault gives the whole output */
} diagnosis;

#define NO_DIAGNOSIS ((diagnosis){"unexplained", "", false})

static inline bool is_explained(const diagnosis *found) {
    return strcmp(found->cause, NO_DIAGNOSIS.cause) != 0;
}

/* For a case with an expect, and a comparable output that fails it. Thread-safe. */
diagnosis diagnose(const test_case *subject, size_t output, const karat_tensor *got, pool *memory);

#endif
