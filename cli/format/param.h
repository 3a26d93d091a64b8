/* An op's params, read and written as the op table describes them. */
#ifndef CLI_FORMAT_PARAM_H
#define CLI_FORMAT_PARAM_H

#include "format/node.h"
#include "model/case.h"

/* A set of an op's params: bit i is call->op->params[i]. */
typedef unsigned param_set;

/* Sets those that a mapping holds, and adds them to `given`. */
bool params_decode(const node *map, pool *memory, op_call *call, param_set *given, problem *why);

/* param_assign, which also adds the param to `given`. */
bool param_decode_assignment(const char *assignment, pool *memory, op_call *call, param_set *given,
                             problem *why);

/* The value in YAML's flow style or, with its words in quotes, in JSON. */
const char *param_text(const op_param *param, const op_call *call, bool json, pool *memory);

/* What it takes, for people: "[h, w] or one number". */
const char *param_form(const op_param *param, pool *memory);

#endif
