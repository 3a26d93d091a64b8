/* What a kernel might branch on, measured on any call. */
#ifndef CLI_CONFORM_GENERATE_FEATURES_H
#define CLI_CONFORM_GENERATE_FEATURES_H

#include "model/case.h"
#include <stdio.h>

enum { MOST_FEATURES = 38 };

/* A feature has a few classes, and a call is in one of them. */
typedef struct call_feature {
    const char *name;  /* "groups" */
    const char *words; /* the class: "groups > 1", "no bias" */
    int64_t value;     /* the size itself, or else the number of the class */
} call_feature;

/* The features that apply to a resolved call, always in the same order. Returns their number. */
size_t call_features(const op_call *call, pool *memory, call_feature list[MOST_FEATURES]);

/* A line for each of an op's features, with its classes. */
void print_features(FILE *stream, const op_def *op);

#endif
