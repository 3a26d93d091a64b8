/* Searching for the few terms that together tell failures from passes. */
#ifndef CLI_CONFORM_GROUPS_CONDITIONS_H
#define CLI_CONFORM_GROUPS_CONDITIONS_H

#include "conform/groups/terms.h"

enum { MOST_TERMS = 4 };

typedef struct condition {
    const term *terms[MOST_TERMS]; /* all of them hold; in the table's order */
    size_t count;
    size_t failures; /* of the cases that it is true of */
    size_t passes;
    double gain; /* how much likelier it makes what was seen, less the cost of its terms, in nats */
} condition;

/* The share of these failures among themselves and the passes. */
double failure_rate(const term_table *table, const uint64_t *failures);

/* The one that best predicts some of these failures. Without any gain it may be chance. */
condition find_condition(const term_table *table, const uint64_t *failures);

/* The best of those that all of these failures meet, where this share of all cases fails. */
condition describe_failures(const term_table *table, const uint64_t *failures, double rate);

/* Sets `cases` to those that meet the condition without its term `left_out`, which may be none. */
void condition_cases(const term_table *table, const condition *wanted, size_t left_out,
                     case_set cases);

#endif
