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

/* The real value of a 1 in an output channel's accumulator. */
static inline double accumulator_unit(const op_call *call, size_t channel) {
    const karat_tensor *weights = &call->inputs[1];
    const float *scales = weights->quantization.scales;
    return (double)tensor_scale_at(&call->inputs[0], 0) *
           (scales != NULL ? scales[channel] : tensor_scale_at(weights, 0));
}

/*
 * Moves one accumulator of each channel of a fixed-point call next to a step of the output: to the
 * last that rounds down, or the first that rounds up. It changes the bias, or else the weights.
 */
void steer_to_steps(draft *made);

/* Sets the bias so that each channel's first accumulator is small, however large its sum. */
void cancel_sums(draft *made);

#endif
