/* Finding what the failures of one op share: terms, conditions made of them, and clusters. */
#ifndef CLI_CONFORM_GROUPS_SEARCH_H
#define CLI_CONFORM_GROUPS_SEARCH_H

#include "conform/groups/groups.h"

/* A bit for each case. */
typedef uint64_t *case_set;

/* A derived term loses to one of the feature's own classes that does as well. */
#define DERIVED_COST 0.7

/* Something that can be said of a case, with the cases that it is true of. */
typedef struct term {
    const char *feature;
    const char *words; /* "no bias" */
    double surcharge;  /* on the cost of naming it in a condition, in nats */
    case_set cases;
} term;

typedef struct term_table {
    sample **samples;
    size_t sample_count;
    size_t set_words;
    pool *memory;
    case_set passes;
    case_set failures;
    term *terms; /* no two are true of the same cases */
    size_t count;
} term_table;

term_table tabulate(sample **samples, size_t count, pool *memory);

case_set set_new(const term_table *table);
case_set set_union(const term_table *table, const uint64_t *a, const uint64_t *b);

/* How many cases are in both. */
size_t set_overlap(const term_table *table, const uint64_t *a, const uint64_t *b);

static inline size_t set_count(const term_table *table, const uint64_t *set) {
    return set_overlap(table, set, set);
}

static inline bool set_has(const uint64_t *set, size_t index) {
    return set[index / 64] >> index % 64 & 1;
}

static inline void set_add(case_set set, size_t index) {
    set[index / 64] |= UINT64_C(1) << index % 64;
}

enum { MOST_TERMS = 4 };

typedef struct condition {
    const term *terms[MOST_TERMS]; /* all of them hold; in the table's order */
    size_t count;
    size_t failures; /* of the cases that it is true of */
    size_t passes;
    double gain; /* how much likelier it makes what was seen, less the cost of its terms, in nats */
} condition;

/* What it costs to name one term among them all. */
double term_cost(const term_table *table);

/* The share of these failures among themselves and the passes. */
double failure_rate(const term_table *table, const uint64_t *failures);

/* The best condition that `needed` of these failures meet, where this share of all cases fails. */
condition find_condition(const term_table *table, const uint64_t *failures, size_t needed,
                         double rate);

/* Sets `cases` to those that meet the condition without its term `left_out`, which may be none. */
void condition_cases(const term_table *table, const condition *wanted, size_t left_out,
                     case_set cases);

/* Failures that may be one bug. */
typedef struct cluster {
    case_set cases;
    condition shared;
    double gain; /* against the failure rate of the whole op, so that clusters' gains add up */
    const sample *first;
} cluster;

/* Returns their number. Every failure is in one. */
size_t find_clusters(const term_table *table, cluster **clusters);

#endif
