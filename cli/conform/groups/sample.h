/* What grouping keeps of a case that passed or failed. */
#ifndef CLI_CONFORM_GROUPS_SAMPLE_H
#define CLI_CONFORM_GROUPS_SAMPLE_H

#include "conform/diagnose/diagnose.h"
#include "conform/generate/features.h"
#include "format/name_map.h"
#include "target/target.h"

typedef struct sample {
    const op_def *op;
    call_feature *features; /* equal words are one pointer */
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

#endif
