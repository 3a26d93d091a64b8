/* Running a graph on the library in this process. */
#ifndef CLI_GRAPH_HOST_H
#define CLI_GRAPH_HOST_H

#include "graph/steps.h"

/* Makes the plan of a call, in `memory`, within the limits that `setup` holds. */
bool graph_prepare(const op_call *call, karat_setup *setup, pool *memory, problem *why);

/* Prepares and runs one call. The context is NULL, or a karat_setup with the limits to keep. */
call_runner graph_library;

/*
 * Prepares each call once, then runs every step. Steps that share no state go to threads of their
 * own, which need not wait for each other after every layer.
 */
bool graph_run_on_host(const graph *model, const graph_feed *feed, karat_setup limits,
                       const karat_tensor *outputs, problem *why);

/* The best time of one step, the prepares left out. */
bool graph_time_on_host(const graph *model, const graph_feed *feed, karat_setup limits,
                        double *seconds, problem *why);

#endif
