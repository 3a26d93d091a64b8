/* A case from a spec's document. */
#ifndef CLI_FORMAT_SPEC_DECODE_H
#define CLI_FORMAT_SPEC_DECODE_H

#include "format/node.h"
#include "format/suite.h"

/* The document's `name`, or NULL if it has none that is fit for one. */
const char *spec_name(const node *root);

/*
 * Fills in all of the case but its name, path and line, and resolves it. A call that has been
 * overridden loses the spec's `expect` and `tolerance`, which were for another.
 */
bool spec_decode(const node *root, const spec_overrides *overrides, pool *memory, test_case *made,
                 problem *why);

/* Decodes a document's `inputs`, which may be NULL, and the overriding ones. */
bool inputs_decode(const node *root, const node *inputs, const string_list *overrides, pool *memory,
                   op_call *call, problem *why);

#endif
