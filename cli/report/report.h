/* What `karat check` writes about its cases: to the terminal, and as JSON, JUnit XML and HTML. */
#ifndef CLI_REPORT_REPORT_H
#define CLI_REPORT_REPORT_H

#include "conform/judge.h"
#include <stdio.h>

typedef struct report_entry {
    const test_case *subject; /* of a malformed case only the name can be relied on */
    const verdict *result;
    const char *details; /* unless it passed: lines on where and why, each ending in a line feed */
    double seconds;
    size_t position; /* from 0 */
    size_t failures_before;
} report_entry;

typedef struct report_totals {
    size_t passed;
    size_t failed; /* the malformed ones too */
    size_t skipped;
    size_t malformed;
} report_totals;

/* Entries are printed as they come; `finish` then writes the whole file around their text. */
typedef struct report_format {
    void (*entry)(FILE *stream, const report_entry *entry, pool *memory);
    void (*finish)(FILE *stream, const char *entries, const report_totals *totals);
} report_format;

extern const report_format json_report;
extern const report_format junit_report;
extern const report_format html_report;

/* The first and worst elements, the cause, and the command `again`, of a failed case. */
const char *failure_details(const test_case *subject, const verdict *result, const char *again,
                            pool *memory);

/* The op's name, or "" for a case too malformed to have one. */
const char *entry_op(const report_entry *entry);

/* Opens an element of "cases" with its name, op and kernel; and adds a member to it. */
void print_json_case(FILE *stream, const report_entry *entry);
void print_json_member(FILE *stream, const char *key, const char *text);

/* Text for XML or HTML, in an element or a quoted attribute. */
void print_markup_text(FILE *stream, const char *text);

/* Text for a terminal, with control characters other than line feeds made harmless. */
void print_terminal_text(FILE *stream, const char *text);

#endif
