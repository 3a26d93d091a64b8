/* Passes over a whole graph. Each leaves ordinary calls that give every output the same bits. */
#ifndef CLI_COMPILE_PASSES_H
#define CLI_COMPILE_PASSES_H

#include "graph/graph.h"

/* All of the passes. They change no tensor's data in place, and use model->memory. */
void graph_optimize(graph *model);

/* The last: takes out the channels of fixed-point layers that are constant or unread. */
void pass_prune_channels(graph *model);

#endif
