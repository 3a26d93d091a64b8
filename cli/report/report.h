/* What `karat check` writes about a run: to the terminal, and as JSON, JUnit XML and HTML. */
#ifndef CLI_REPORT_REPORT_H
#define CLI_REPORT_REPORT_H

#include "conform/groups/groups.h"
#include "conform/judge.h"

/* What is kept of a case once its tensors are gone. Text after `kernel` may be NULL. */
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

/* All but the time, the figures, the command and the sample's features. */
case_record record_case(const test_case *subject, const verdict *result, pool *memory);

/* "passed", "skipped" or "failed", as a malformed case is too. */
const char *status_name(verdict_status status);

/* The indented lines under a case's heading. */
const char *record_details(const case_record *record, pool *memory);

/* The same for a case at hand, with this command to run it again. */
const char *failure_details(const test_case *subject, const verdict *result, const char *again,
                            pool *memory);

typedef struct report_totals {
    size_t passed;
    size_t failed;  /* the malformed ones too */
    size_t skipped; /* the known failures too */
    size_t malformed;
    size_t known;
} report_totals;

typedef struct run_report {
    case_record **cases;
    size_t count;
    report_totals totals;
    failure_groups groups;
    string_list findings; /* sentences on the run as a whole */
} run_report;

typedef void report_printer(FILE *stream, const run_report *report);

report_printer print_json_report, print_junit_report, print_html_report;

/* One case with its details, for a terminal. */
void print_case(FILE *stream, const case_record *record);

/* What the terminal gets at the end, before the totals. `listed`: it has had each case already. */
void print_summary(FILE *stream, const run_report *report, bool listed);

/* "29 failures of conv2d: every one has groups > 1 and no bias; 106 with ... pass" */
const char *group_heading(const failure_group *group, pool *memory);

/* SVG of where an output fails: along its last axis and, for an image, its height and width. */
void print_heat_maps(FILE *stream, const test_case *subject, size_t output,
                     const karat_tensor *got);

/* SVG of a math function's error in units of the last place, against its float input. */
void print_error_plot(FILE *stream, const test_case *subject, const karat_tensor *got);

/* Users' text in an element or a quoted attribute of XML or HTML. */
void print_markup_text(FILE *stream, const char *text);

/* Opens an element of "cases" with its name, op and kernel; and adds a member to it. */
void print_json_start(FILE *stream, size_t position, const char *name, const char *op,
                      const char *kernel);
void print_json_member(FILE *stream, const char *key, const char *text);

#endif
