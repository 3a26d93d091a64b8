/* Several steps of a graph as one, so that a layer loads its weights once for all of them. */
#ifndef CLI_GRAPH_BATCH_H
#define CLI_GRAPH_BATCH_H

#include "graph/graph.h"

/*
 * A graph with the same bits, whose every tensor but the constants holds `steps` of the model's,
 * one after another. False if the model has state, or a call that could mix the steps.
 */
bool graph_batch(const graph *model, size_t steps, pool *memory, graph *batched);

#endif
