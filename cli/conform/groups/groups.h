/*
 * Sorting failures into groups, by the features that they share and passing cases lack. It knows
 * no op and no fault, so it describes a bug that nobody foresaw as well as any other.
 */
#ifndef CLI_CONFORM_GROUPS_GROUPS_H
#define CLI_CONFORM_GROUPS_GROUPS_H

#include "conform/diagnose/diagnose.h"
#include "conform/generate/features.h"
#include "format/name_map.h"
#include "target/target.h"

/* What grouping keeps of a case that passed or failed. */
typedef struct sample {
    const op_def *op;
    call_feature *features; /* equal names and words are one pointer */
    size_t feature_count;
    size_t bytes;
    bool failed;
    const char *symptom; /* of a failure; equal ones are one pointer */
    bool broke;          /* it gave no output, and the symptom says why */
    diagnosis diagnosis;
    size_t group; /* from 1; 0 for none */
} sample;

/* Fills in all but `failed` and `diagnosis`. `words` holds the text that samples share. */
void sample_call(sample *made, const op_call *call, const outcome *ran, name_map *words,
                 pool *memory);

typedef struct failure_group {
    sample **members; /* the smallest first */
    size_t count;
    string_list ops;
    const char *shared;   /* "groups > 1 and no bias"; "" if no feature sets them apart */
    size_t passes;        /* cases of these ops that have that too, and pass */
    const char *contrast; /* "106 with groups > 1 and a bias pass", or NULL */
    diagnosis diagnosis;  /* of the group as a whole */
    const char *causes;   /* what its cases show each alone: "bias 21, index 2" */
} failure_group;

typedef struct failure_groups {
    failure_group *items; /* the largest first */
    size_t count;
} failure_groups;

/* Also gives each failure its group's number, and the group's cause in place of a mere guess. */
failure_groups group_failures(sample *const *samples, size_t count, pool *memory);

/* Whether the same evidence accounts in full for every one of its failures. */
bool has_one_proof(const failure_group *group);

#endif
