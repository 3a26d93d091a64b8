/* Running a graph call by call, on whatever runs one call. */
#ifndef CLI_GRAPH_STEP_H
#define CLI_GRAPH_STEP_H

#include "graph/graph.h"

/* Gives the outputs of model->calls[index], in `memory`. All inputs of `call` have their data. */
typedef bool call_runner(void *context, size_t index, const op_call *call, pool *memory,
                         karat_tensor *outputs, problem *why);

/* The oracle, as a runner. It needs no context. */
call_runner graph_oracle;

/* The library in this process. The context is NULL, or a karat_setup with the limits to keep. */
call_runner graph_library;

/* Whether the library has accepted a call; otherwise the problem says why not. */
bool library_accepts(const op_call *call, karat_status status, problem *why);

/* Makes the plan of a call, in `memory`, within the limits that `setup` holds. */
bool graph_prepare(const op_call *call, karat_setup *setup, pool *memory, problem *why);

/* The data of each tensor as the first step begins. That of the state is a copy. */
const void **graph_start(const graph *model, pool *memory);

/* Gives the tensors that are fed their values at another step. */
void graph_feed_step(const graph *model, size_t step, const void **values);

/* One call of a step. */
bool graph_call_run(const graph *model, size_t index, const void **values, call_runner *run,
                    void *context, pool *memory, problem *why);

/* All but the folded ones. The state changes in place, and activations lie in `memory`. */
bool graph_step(const graph *model, const void **values, call_runner *run, void *context,
                pool *memory, problem *why);

#endif
