/* Giving values, for one step or many, to a graph's inputs and to the outputs of its gaps. */
#ifndef CLI_GRAPH_FEED_H
#define CLI_GRAPH_FEED_H

#include "graph/graph.h"

/* As the command line gives them. What it does not give is drawn from the seed. */
typedef struct feed_request {
    string_list inputs; /* in the model's order */
    string_list given;  /* "7=t.npy": the output of operator 7, which is a gap */
    uint64_t seed;
} feed_request;

/* A tensor that holds S times the model's elements is S steps. It allocates in the graph's pool. */
bool graph_feed(graph *model, const feed_request *request, problem *why);

/* Feeds a model as an earlier reading of it was fed. The outputs of new gaps are drawn. */
bool graph_feed_like(graph *model, const graph *earlier, uint64_t seed, problem *why);

#endif
