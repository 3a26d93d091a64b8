/* Passes over a whole graph. Each leaves ordinary calls that give every output the same bits. */
#ifndef CLI_COMPILE_PASSES_H
#define CLI_COMPILE_PASSES_H

#include "graph/graph.h"

/* All of the passes below. They change no tensor's data in place, and use model->memory. */
void graph_optimize(graph *model);

/* A copy that the passes can change while the original stays as it is. */
graph graph_copy(const graph *model, pool *memory);

/* Runs the calls whose inputs are all constant. State that nothing writes is constant too. */
void pass_fold_constants(graph *model);

/* Lets the readers of a reshape read its input. */
void pass_fold_reshapes(graph *model);

/* Lets a convolution do the padding of a pad before it. */
void pass_fold_pads(graph *model);

/* Makes a depthwise layer with one input channel and a large window a convolution. */
void pass_depthwise_to_conv(graph *model);

/* Makes a dense layer with computed weights, and no bias or activation, a batch_matmul. */
void pass_dense_to_matmul(graph *model);

/* Takes out the channels of fixed-point layers that are constant, or that nothing reads. */
void pass_prune_channels(graph *model);

/* Takes out the calls on which no output and no state depends. */
void pass_drop_unused(graph *model);

#endif
