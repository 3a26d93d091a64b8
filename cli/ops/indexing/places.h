/* What the definition of the indexing ops shares with their faults, recipes and shrinking. */
#ifndef CLI_OPS_INDEXING_PLACES_H
#define CLI_OPS_INDEXING_PLACES_H

#include "model/op.h"

/* A gather's output has x's axes before `axis`, those of indices from `batch` to `end`, and x's
 * after the `depth` that are picked along. */
typedef struct gather_axes {
    size_t batch;
    size_t end;
    size_t axis;
    size_t depth;
} gather_axes;

gather_axes gather_axes_of(const op_call *call);

static inline bool call_gathers(const op_call *call) {
    return call->op->id == OP_GATHER || call->op->id == OP_GATHER_ND;
}

#endif
