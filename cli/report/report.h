/* What `karat check` writes about a run: to the terminal, and as JSON, JUnit XML and HTML. */
#ifndef CLI_REPORT_REPORT_H
#define CLI_REPORT_REPORT_H

#include "conform/groups/groups.h"
#include "report/record.h"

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

/* Opens an element of "cases" with its name, op and kernel; and adds a member to it. */
void print_json_start(FILE *stream, size_t position, const char *name, const char *op,
                      const char *kernel);
void print_json_member(FILE *stream, const char *key, const char *text);

#endif
