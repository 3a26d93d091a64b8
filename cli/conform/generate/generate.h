/* Inventing cases: constructed to expose known faults, or drawn at random. */
#ifndef CLI_CONFORM_GENERATE_GENERATE_H
#define CLI_CONFORM_GENERATE_GENERATE_H

#include "model/case.h"
#include "util/options.h"
#include "util/random.h"

/* All zeros asks for an op's share of the default suite. */
typedef struct generate_request {
    uint64_t seed;
    size_t count; /* for each op; 0 for as many as are constructed */
    bool thorough;
    bool has_dtype;
    karat_dtype dtype;  /* of the data input */
    size_t max_bytes;   /* of one case's tensors; 0 for no limit */
    string_list params; /* KEY=VALUE, held in every case of an op that has the key */
} generate_request;

/* Takes a golden case, which lives until it returns. */
typedef bool case_sink(void *context, test_case *made, pool *memory, problem *why);

/* Fails if none of the ops has one of the request's params, or if a value is malformed. */
bool generate_check_params(const generate_request *request, const op_id *ops, size_t op_count,
                           problem *why);

/*
 * Hands the op's cases to the sink, the most telling first, and fails only if that does. If
 * `*made` is 0, the problem says what stood in the way.
 */
bool generate_cases(const generate_request *request, op_id op, case_sink *sink, void *context,
                    size_t *made, problem *why);

/* Any valid call of the op, with its expect: mixed dtypes, odd scales and empty tensors too. */
test_case generate_wild_case(op_id op, uint64_t seed, size_t max_bytes, pool *memory);

#endif
