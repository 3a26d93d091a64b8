/* What the reports keep of a case once its tensors are gone. */
#ifndef CLI_REPORT_RECORD_H
#define CLI_REPORT_RECORD_H

#include "conform/groups/groups.h"
#include "conform/suite_run.h"

/* Any text may be NULL where it does not apply, but the first three. */
typedef struct case_record {
    sample sample; /* first, so that a group's member is a record */
    const char *name;
    const char *op;
    const char *kernel;
    verdict_status status;
    bool known; /* it failed as expected, and counts as skipped */
    bool has_digest;
    uint64_t digest;
    double seconds;
    const char *message;
    const char *remark;
    const char *figures; /* HTML */

    /* Of a failure. */
    const char *call;  /* "x int8 [1, 4], weights int8 [4, 2] -> int8 [1, 2]; activation: relu" */
    const char *first; /* "[0, 6]: got -17, want -15" */
    const char *worst;
    const char *again;        /* the command that runs it alone */
    const char *json_members; /* each after a comma */
} case_record;

/* All but the figures, the command and the sample's features. */
case_record record_case(const test_case *subject, const verdict *result, pool *memory);

/* The indented lines under a failure's heading, for a terminal. */
void print_details(FILE *stream, const case_record *record);

/* The same for a case at hand, with this command to run it again. */
const char *failure_details(const test_case *subject, const verdict *result, const char *again,
                            pool *memory);

#endif
