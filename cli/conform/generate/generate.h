/* Inventing cases: features crossed with each other, recipes for known faults, and random ones. */
#ifndef CLI_CONFORM_GENERATE_GENERATE_H
#define CLI_CONFORM_GENERATE_GENERATE_H

#include "model/case.h"
#include "util/random.h"

/* All zeros asks for an op's share of `gen all`. */
typedef struct generate_request {
    uint64_t seed;
    size_t count;      /* for each op; 0 for as many as are constructed */
    bool thorough;     /* triples of features in place of pairs, and every size of a recipe */
    bool sweep;        /* every small geometry of a window, in place of all that */
    bool tflite_micro; /* only the calls that its interpreter can make */
    bool has_dtype;
    karat_dtype dtype;    /* of the data input */
    size_t max_bytes;     /* of one case's tensors; 0 for no limit */
    string_list params;   /* KEY=VALUE or KEY=VALUE,VALUE, held in every op that has the key */
    string_list excludes; /* classes of features joined by "and", or patterns for names */
} generate_request;

/* Takes a golden case, which lives until it returns. */
typedef bool case_sink(void *context, test_case *made, pool *memory, problem *why);

/* Narrows a request to the calls of the runtime that --profile names. NULL changes nothing. */
bool generate_set_profile(generate_request *request, const char *name, problem *why);

/* Fails on a param or an exclusion that is malformed, or that none of the ops has. */
bool generate_check_request(const generate_request *request, const op_id *ops, size_t op_count,
                            problem *why);

/*
 * Hands the op's cases to the sink, if there is one, the most telling first, and fails only if that
 * does. If `*made` is 0, the problem says what stood in the way.
 */
bool generate_cases(const generate_request *request, op_id op, case_sink *sink, void *context,
                    size_t *made, problem *why);

/* Any valid call of the op, with its expect: mixed dtypes, odd scales and empty tensors too. */
test_case generate_wild_case(op_id op, uint64_t seed, size_t max_bytes, pool *memory);

#endif
