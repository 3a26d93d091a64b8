/* Single specs, and their parts as a command line gives them. */
#ifndef CLI_FORMAT_SPEC_H
#define CLI_FORMAT_SPEC_H

#include "model/case.h"
#include "util/options.h"
#include <stdio.h>

/* Sets one of call->op's params from "KEY=VALUE", the value in YAML. */
bool param_assign(op_call *call, const char *assignment, pool *memory, problem *why);

/* Whether two calls of one op have the same value for this param. */
bool param_equal(const op_param *param, const op_call *a, const op_call *b);

/* A dtype's name or a usual spelling of it: "Float32", "f32". */
bool dtype_parse(const char *word, karat_dtype *dtype, problem *why);

/* Whether an operand is a path or "-". An op's name is not, even beside a file called `add`. */
bool names_spec(const char *word);

/*
 * The resolved case for `SPEC` or `OP`, the first operand, with the `NAME=TENSOR` operands, the
 * `KEY=VALUE` params and the output's YAML (or NULL) laid over it. A spec must hold one case, or
 * `filter` (or NULL) must pick one.
 */
bool case_from_arguments(const string_list *operands, const string_list *params, const char *output,
                         const char *filter, pool *memory, test_case *made, problem *why);

/* The params that are required or not at their default, as a mapping without its braces. */
const char *params_text(const op_call *call, bool json, pool *memory);

/* The call as one self-contained document, both JSON and YAML, without expect or tolerance. */
void spec_print_json(FILE *stream, const test_case *subject);

#endif
