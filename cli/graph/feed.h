/* Giving values, for one step or many, to a graph's inputs and to the outputs of its gaps. */
#ifndef CLI_GRAPH_FEED_H
#define CLI_GRAPH_FEED_H

#include "graph/steps.h"
#include "util/options.h"

/* As the command line gives them. What it does not give is drawn from the seed. */
typedef struct feed_request {
    string_list inputs; /* in the model's order */
    string_list given;  /* "7=t.npy": the output of operator 7, which is a gap */
    uint64_t seed;
} feed_request;

/* A tensor that holds S times the model's elements is S steps. It allocates in the graph's pool. */
bool graph_feed_read(const graph *model, const feed_request *request, graph_feed *feed,
                     problem *why);

/* Makes a feed of `from` one of `to`, which is another reading of the same model. */
bool graph_feed_carry(const graph *from, const graph *to, uint64_t seed, graph_feed *feed,
                      problem *why);

#endif
