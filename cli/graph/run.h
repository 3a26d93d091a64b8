/* Running all the steps that a graph is fed. */
#ifndef CLI_GRAPH_RUN_H
#define CLI_GRAPH_RUN_H

#include "graph/step.h"

/* Room for each of the graph's outputs at every step. */
bool graph_outputs_make(const graph *model, karat_tensor **outputs, problem *why);

/*
 * Runs each call on `runner`. On graph_library, whose context must then be given, each call is
 * prepared once, and steps that share no state go to threads of their own.
 */
bool graph_run(const graph *model, call_runner *runner, void *context, const karat_tensor *outputs,
               problem *why);

/* The best time of one such step, the prepares left out. */
bool graph_time(const graph *model, call_runner *runner, void *context, double *seconds,
                problem *why);

#endif
