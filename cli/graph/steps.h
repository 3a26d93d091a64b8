/* Running a graph over many steps. */
#ifndef CLI_GRAPH_STEPS_H
#define CLI_GRAPH_STEPS_H

#include "graph/step.h"

typedef struct graph_feed {
    size_t steps;
    const void **data; /* for each tensor: NULL, or its values at one step after another */
    bool *is_given;    /* for each tensor: by the user, and not drawn from the seed */
} graph_feed;

/* Several steps add a leading axis, or lengthen the first if there is no room for one. */
karat_shape steps_shape(const karat_shape *shape, size_t steps);

/* Sets the values of the tensors that are fed. */
void graph_feed_step(const graph *model, const graph_feed *feed, size_t step, const void **values);

/* Room for each of the graph's outputs at every step. */
bool graph_outputs_make(const graph *model, size_t steps, pool *memory, karat_tensor **outputs,
                        problem *why);

/* Copies one step's outputs there. */
void graph_outputs_keep(const graph *model, const void **values, size_t step,
                        const karat_tensor *outputs);

/* Runs the first `steps`, but for the folded calls. `outputs` may be NULL. */
bool graph_run(const graph *model, const graph_feed *feed, size_t steps, const void **values,
               call_runner *run, void *context, const karat_tensor *outputs, problem *why);

#endif
