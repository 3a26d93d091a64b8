/* Running a graph call by call, on whatever runs one call. */
#ifndef CLI_GRAPH_STEP_H
#define CLI_GRAPH_STEP_H

#include "graph/graph.h"

/* Gives the outputs of model->calls[index], in `memory`. All inputs of `call` have their data. */
typedef bool call_runner(void *context, size_t index, const op_call *call, pool *memory,
                         karat_tensor *outputs, problem *why);

/* The oracle, as a runner. It needs no context. */
call_runner graph_oracle;

/* The data of each tensor before the first step: constants, and a copy of the state. */
const void **graph_start(const graph *model, pool *memory);

/* One call of a step. */
bool graph_call_run(const graph *model, size_t index, const void **values, call_runner *run,
                    void *context, pool *memory, problem *why);

/*
 * One step, for which the caller has set the values of the inputs. The state changes in place; the
 * values of activations point into `memory`. Folded calls run too, but change nothing.
 */
bool graph_step(const graph *model, const void **values, call_runner *run, void *context,
                pool *memory, problem *why);

#endif
