/* What a spec says about its outputs. The case's call is resolved. */
#ifndef CLI_FORMAT_GOLDEN_DECODE_H
#define CLI_FORMAT_GOLDEN_DECODE_H

#include "format/node.h"
#include "model/case.h"

/* The `expect` and `tolerance` of one output. Either may be NULL. */
bool golden_decode(const node *expect, const node *limits, size_t index, pool *memory,
                   test_case *made, problem *why);

/* `state`: those two for each input that the call updates. */
bool state_decode(const node *at, pool *memory, test_case *made, problem *why);

/* `layer` or, given NULL, what the note of a case that release 1.0 imported says. */
bool layer_decode(const node *at, pool *memory, test_case *made, problem *why);

#endif
