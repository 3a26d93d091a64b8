/* Finding what one op's failures share: predicates, conditions made of them, and clusters. */
#ifndef CLI_CONFORM_GROUPS_SEARCH_H
#define CLI_CONFORM_GROUPS_SEARCH_H

#include "conform/groups/groups.h"

/* A bit for each case. */
typedef uint64_t *case_set;

/* A derived predicate loses to one of the feature's own classes that does as well. */
#define DERIVED_COST 0.7

/* Something that can be said of a case, with the cases that it is true of. */
typedef struct predicate {
    const char *feature;
    const char *words; /* "no bias" */
    double surcharge;  /* on the cost of naming it in a condition, in nats */
    case_set cases;
} predicate;

typedef struct case_table {
    sample **samples;
    size_t sample_count;
    size_t set_words;
    pool *memory;
    case_set passes;
    case_set failures;
    predicate *predicates; /* no two are true of the same cases */
    size_t count;
} case_table;

case_table tabulate(sample **samples, size_t count, pool *memory);

case_set set_new(const case_table *table);
case_set set_union(const case_table *table, const uint64_t *a, const uint64_t *b);

/* How many cases are in both. */
size_t set_overlap(const case_table *table, const uint64_t *a, const uint64_t *b);

static inline size_t set_count(const case_table *table, const uint64_t *set) {
    return set_overlap(table, set, set);
}

static inline bool set_has(const uint64_t *set, size_t index) {
    return set[index / 64] >> index % 64 & 1;
}

static inline void set_add(case_set set, size_t index) {
    set[index / 64] |= UINT64_C(1) << index % 64;
}

enum { MOST_PREDICATES = 4 };

typedef struct condition {
    const predicate *predicates[MOST_PREDICATES]; /* all of them hold; in the table's order */
    size_t count;
    size_t failures; /* of the cases that it is true of */
    size_t passes;
    double gain; /* how much likelier it makes what was seen, less the cost of naming it, in nats */
} condition;

/* What it costs to name one predicate among them all. */
double predicate_cost(const case_table *table);

/* The share of these failures among themselves and the passes. */
double failure_rate(const case_table *table, const uint64_t *failures);

/* The best condition that `needed` of these failures meet, where this share of all cases fails. */
condition find_condition(const case_table *table, const uint64_t *failures, size_t needed,
                         double rate);

/* Sets `cases` to those that meet all its predicates but `left_out`, which may be none. */
void condition_cases(const case_table *table, const condition *wanted, size_t left_out,
                     case_set cases);

/* Failures that may be one bug. */
typedef struct cluster {
    case_set cases;
    condition shared;
    double gain; /* against the failure rate of the whole op, so that clusters' gains add up */
    const sample *first;
} cluster;

/* Returns their number. Every failure is in one. */
size_t find_clusters(const case_table *table, cluster **clusters);

#endif
