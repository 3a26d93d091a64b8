/* The things that can be said of one op's cases, each with the set of cases that it is true of. */
#ifndef CLI_CONFORM_GROUPS_TERMS_H
#define CLI_CONFORM_GROUPS_TERMS_H

#include "conform/groups/sample.h"

/* A bit for each case. */
typedef uint64_t *case_set;

typedef struct term {
    const char *feature;
    const char *words; /* "no bias" */
    bool is_class;     /* one of the feature's own classes, and not derived from them */
    case_set cases;
    bool is_dtype;
} term;

typedef struct term_table {
    sample **samples;
    size_t sample_count;
    size_t set_words;
    case_set passes;
    term *terms; /* no two are true of the same cases */
    size_t count;
} term_table;

term_table tabulate(sample **samples, size_t count, pool *memory);

case_set set_new(const term_table *table, pool *memory);

static inline bool set_has(const uint64_t *set, size_t index) {
    return set[index / 64] >> index % 64 & 1;
}

static inline void set_add(case_set set, size_t index) {
    set[index / 64] |= UINT64_C(1) << index % 64;
}

void set_unite(const term_table *table, case_set set, const uint64_t *added);

/* How many cases are in both. */
size_t set_overlap(const term_table *table, const uint64_t *a, const uint64_t *b);

#endif
