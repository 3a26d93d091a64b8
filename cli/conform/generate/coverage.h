/* How many of the possible pairs and triples of features some calls of one op hold. */
#ifndef CLI_CONFORM_GENERATE_COVERAGE_H
#define CLI_CONFORM_GENERATE_COVERAGE_H

#include "conform/generate/generate.h"

typedef struct coverage coverage;

typedef struct coverage_report {
    size_t covered[2]; /* pairs, triples */
    size_t possible[2];
    string_list left_out; /* "groups > 1 and no bias": the shortest first, none inside another */
} coverage_report;

/* What is possible keeps to the request. NULL if that leaves the op no call. */
coverage *coverage_open(const generate_request *request, op_id op, pool *memory);

void coverage_add(coverage *counted, const op_call *call);

/* For the dtypes that the calls had. It can be asked for once. */
coverage_report coverage_finish(coverage *counted, pool *memory);

#endif
