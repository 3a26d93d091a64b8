/* One step of a graph as golden cases, one for each call. */
#ifndef CLI_GRAPH_LAYERS_H
#define CLI_GRAPH_LAYERS_H

#include "graph/graph.h"

/* Case i is call i. Its name is "MODEL/03_conv2d", after the operator's index. */
bool graph_layers(const graph *model, const char *name, size_t step, test_case **cases,
                  problem *why);

#endif
