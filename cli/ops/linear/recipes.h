/* What the files that make cases of the dense layer and the convolutions share. */
#ifndef CLI_OPS_LINEAR_RECIPES_H
#define CLI_OPS_LINEAR_RECIPES_H

#include "ops/recipes.h"

void fill_linear(draft *made);

/* The axis of the weights along which the output channels lie. */
static inline size_t weights_channel_axis(const op_call *call) {
    if (call->op->id == OP_FULLY_CONNECTED) {
        return call->params.transpose_weights ? 0 : 1;
    }
    return call->op->id == OP_DEPTHWISE_CONV2D ? 3 : 0;
}

/*
 * Moves one accumulator of each channel of a fixed-point call next to a step of the output: to the
 * last that rounds down, or the first that rounds up. It changes the bias, or else the weights.
 */
void steer_to_steps(draft *made);

/* Sets the bias so that each channel's first accumulator is small, however large its sum. */
void cancel_sums(draft *made);

#endif
