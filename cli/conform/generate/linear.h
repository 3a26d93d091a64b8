/* What the dense layer, the convolutions and the pools share in the generator. */
#ifndef CLI_CONFORM_GENERATE_LINEAR_H
#define CLI_CONFORM_GENERATE_LINEAR_H

#include "conform/generate/recipe.h"

/*
 * Their sizes. HEIGHT and WIDTH count a window's places, and IN and OUT one group's channels. A
 * dense layer has WIDTH rows, and GROUPS is a depthwise convolution's multiplier.
 */
enum { BATCH, HEIGHT, WIDTH, IN, OUT, TALL, WIDE, GROUPS };

/* The cells along one axis of an image in which a window of `taps` has so many places. */
size_t image_extent(const draft *made, size_t axis, size_t places, size_t taps);

void lay_out_dense(draft *made);
void lay_out_convolution(draft *made);
void fill_linear(draft *made);

/* The axis of the weights along which the output channels lie. */
size_t weights_channel_axis(const op_call *call);

/*
 * Moves one accumulator of each channel of a fixed-point call next to a step of the output: to the
 * last that rounds down, or the first that rounds up. It changes the bias, or else the weights.
 */
void steer_to_steps(draft *made);

/* Sets the bias so that each channel's first accumulator is small, however large its sum. */
void cancel_sums(draft *made);

#endif
