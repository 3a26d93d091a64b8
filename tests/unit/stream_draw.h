/* Random calls of the ops in stream_call.h. */
#ifndef TESTS_UNIT_STREAM_DRAW_H
#define TESTS_UNIT_STREAM_DRAW_H

#include "unit/stream_call.h"
#include "util/random.h"

/* A call with about `most` elements at most. It may be invalid. Its arrays are guarded. */
stream_call stream_draw(rng *source, stream_op op, size_t most);

/* Frees the arrays of every call drawn so far. */
void stream_forget(void);

#endif
