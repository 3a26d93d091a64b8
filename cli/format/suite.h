/* Reading cases from specs and folders of them, one at a time. */
#ifndef CLI_FORMAT_SUITE_H
#define CLI_FORMAT_SUITE_H

#include "model/case.h"
#include "util/options.h"

typedef struct suite suite;

/* What a command line lays over a spec. All zeros is nothing. */
typedef struct spec_overrides {
    string_list inputs; /* NAME=TENSOR */
    string_list params; /* KEY=VALUE */
    const char *output; /* YAML */
} spec_overrides;

/* Which cases to read. All zeros takes every one. */
typedef struct suite_selection {
    string_list filters;      /* a name is taken if it contains one, or matches it as a glob */
    string_list excludes;     /* and left out if it does so for one of these */
    const char *only;         /* the exact name of the one case to take, or NULL */
    const char *shard;        /* "I/N": every Nth of those, starting with the Ith */
    spec_overrides overrides; /* for each case that is taken */
} suite_selection;

typedef enum suite_step {
    SUITE_CASE,      /* a resolved case */
    SUITE_MALFORMED, /* the problem names file and line; the case has a name; more may follow */
    SUITE_END,
} suite_step;

/* Fails if a path is missing or holds no spec, or the shard is none. `selection` may be NULL. */
bool suite_open(const string_list *paths, const suite_selection *selection, suite **opened,
                problem *why);

/* All that the case points to goes into `memory`. One that does not fit there is malformed. */
suite_step suite_next(suite *cases, pool *memory, test_case *next, problem *why);

/* Whether a name contains one of the patterns, or matches it as a glob. */
bool name_matches(const string_list *patterns, const char *name);

/* Has suite_next give the cases that the selection leaves out too, and say which it takes. */
void suite_give_all(suite *cases);
bool suite_took_last(const suite *cases);

/* How much of the specs has been read, from 0 to 1. */
double suite_progress(const suite *cases);

/* NULL is ignored. */
void suite_close(suite *cases);

#endif
