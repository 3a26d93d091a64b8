/* An op's params, read and written as the op table describes them. */
#ifndef CLI_FORMAT_PARAM_H
#define CLI_FORMAT_PARAM_H

#include "format/node.h"
#include "model/case.h"

/* Sets those of a spec's `params`, which may be NULL, and of the KEY=VALUE overrides. */
bool params_decode(const node *root, const node *map, const string_list *overrides, pool *memory,
                   op_call *call, problem *why);

/* The value in YAML's flow style or, with its words in quotes, in JSON. */
const char *param_text(const op_param *param, const op_call *call, bool json, pool *memory);

/* What it takes, for people: "[h, w] or one number". */
const char *param_syntax(const op_param *param, pool *memory);

#endif
