/* A file of the cases that are expected to fail: one name or glob on each line. */
#ifndef CLI_REPORT_KNOWN_FAILURES_H
#define CLI_REPORT_KNOWN_FAILURES_H

#include "conform/judge.h"

/* Starts as {0} but for the path. Without one it knows none. */
typedef struct known_failures {
    const char *path;
    struct known_entry *entries;
    size_t count;
} known_failures;

bool known_failures_read(known_failures *known, pool *memory, problem *why);

/* Notes how a case did. Returns whether it failed and was expected to. */
bool known_failures_note(known_failures *known, const char *name, verdict_status status);

/* Names the lines whose cases all pass and, if the `whole` suite ran, those that have no case. */
void known_failures_review(const known_failures *known, bool whole, pool *memory,
                           string_list *findings);

#endif
